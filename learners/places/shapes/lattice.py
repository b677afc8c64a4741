"""Puts pieces on whole-numbered cells, so that tiles, metres and pixels are alike."""

from functools import reduce
from itertools import product

import numpy as np
from scipy.spatial.distance import cdist

from ..patterns import TOLERANCE

FURTHEST = {2: 64, 3: 24}  # cells from the latest piece; what lies beyond is other work


def _steps(dimensions: int, length: int) -> np.ndarray:
    """Those with this squared length. Each one's opposite is as far from the other end."""
    steps = np.array(list(product(range(-2, 3), repeat=3)))
    return steps[((steps**2).sum(axis=1) == length) & ((steps[:, 2] == 0) | (dimensions == 3))]


SIDES = {each: _steps(each, 1) for each in (2, 3)}
# Straight, slanting and double steps. Some come twice, so that there are as many of each.
STEPS = {
    each: np.array([np.resize(_steps(each, n), _steps(each, 2).shape) for n in (1, 2, 4)])
    for each in (2, 3)
}


class Lattice:
    """Its unit is the pieces' spacing. Work that lies askew gets cells that lie askew too."""

    def __init__(self, pieces: np.ndarray) -> None:
        self._origin, self._basis = pieces[-1], np.eye(3)
        gaps = cdist(pieces, pieces, "chebyshev")
        gaps[gaps < 1e-6] = np.inf
        if not np.isfinite(gaps).any():
            return
        least = gaps.min()
        for unit in (least, least / 2, least / 3, least / 4):
            self._basis = np.eye(3) / unit
            if self.cells(pieces)[1].max() < 1e-3:
                return
        # Laid by eye, then. The steps between neighbours give the unit and, four-fold, the angle.
        steps = pieces - pieces[gaps.argmin(axis=1)]
        angle = np.angle(((steps[:, 0] + 1j * steps[:, 1]) ** 4).sum()) / 4
        cos, sin = np.cos(angle), np.sin(angle)
        turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        self._basis = turn / np.median(np.linalg.norm(steps, axis=1))
        exact = np.asarray((pieces - self._origin) @ self._basis, float)
        unit = np.median(np.diff(np.sort(exact[:, np.ptp(exact, axis=0).argmax()])))
        if 0.7 < unit < 1.4:  # a row, whose mean step is surer than its least
            self._basis /= np.ptp(exact, axis=0).max() / (len(exact) - 1)

    @property
    def unit(self) -> float:
        return 1 / self._basis[2, 2]

    def cells(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each place's cell, and how far off that it lies, where 1 is too far to count."""
        # BLAS may round a lone place differently.
        exact = np.einsum("pa,ab->pb", places - self._origin, self._basis).clip(-1e6, 1e6)
        cells = np.rint(exact)
        return cells.astype(int), reduce(np.maximum, abs(exact - cells).T) / (1.5 * TOLERANCE)


class Grid:
    """Which piece is on each cell. A cell is one number, so that a step is an addition.

    The table wraps round, and is wide enough that nothing within `reach` meets itself.
    """

    def __init__(self, cells: np.ndarray, dimensions: int) -> None:
        self.cells, self.low, self.high = cells, cells.min(axis=0), cells.max(axis=0)
        extent = self.high - self.low
        self.reach = np.where(np.arange(3) < dimensions, np.minimum(extent.max(), 12) + 4, 0)
        sides = 2 * extent + 2 * self.reach + 1
        self.strides = np.array([1, sides[0], sides[0] * sides[1]])
        self.size = 1 << int(sides.prod()).bit_length()
        self._table = np.zeros(self.size, np.int16)
        self.keys = cells @ self.strides
        self._table[self.wrapped(self.keys)] = np.arange(1, len(cells) + 1)

    def wrapped(self, keys: np.ndarray) -> np.ndarray:
        """As positions in a table of its `size`."""
        return keys & (self.size - 1)

    def at(self, keys: np.ndarray) -> np.ndarray:
        """The number of the piece on each cell, from 1 for the oldest, or 0."""
        return self._table.take(self.wrapped(keys))

    def reaches(self, cells: np.ndarray) -> np.ndarray:
        x, y, z = ((cells >= self.low - self.reach) & (cells <= self.high + self.reach)).T
        return x & y & z
