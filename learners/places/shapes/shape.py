"""The work of one or more actions as a single shape, worked out once and then asked about."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from ...data.states import Point
from ..survey import in_space
from .figure import Figure
from .lattice import FURTHEST, Lattice
from .marks import KEPT, Mark
from .network import Network

SLIP = 0.04  # how often a piece is not of the kind that a true pattern gives it
PLAIN_ODDS = 0.3  # of there being no pattern to the kinds, against any one pattern


class Shape:
    def __init__(self, marks: Sequence[Mark], misses: Sequence[Point]) -> None:
        self._dimensions = count = len(marks[0].place)
        places = in_space([mark.place for mark in marks], count)[-KEPT:]
        self._lattice = Lattice(places)
        self.unit = self._lattice.unit
        cells = self._lattice.cells(places)[0]
        is_near = abs(cells).max(axis=1) <= FURTHEST[count]
        self.marks = [mark for mark, near in zip(marks[-KEPT:], is_near, strict=True) if near]
        self._is_own = np.array([mark.id is not None for mark in self.marks])
        self._sureness = np.array([mark.chance for mark in self.marks])
        missed = self._lattice.cells(in_space(misses, count))[0]
        self.figure = Figure(cells[is_near], self._is_own, missed, max(2, count))
        self._filled: dict[int, float] = {}

    def cells(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each place's cell, and how much it counts as being there: 0 if it is no part of this."""
        cells, off = self._lattice.cells(places)
        return cells, (1 - off**4).clip(0) * self.figure.grid.reaches(cells)

    def chances(self, action: str, places: np.ndarray, network: Network) -> np.ndarray:
        cells, chances = self.cells(places)
        if len(asked := np.flatnonzero(chances)):
            cells = cells[asked]
            gaps = cdist(cells, self.figure.cells, "sqeuclidean")
            # The network takes a helper's pieces to be right, so what rests on them is no surer.
            is_under = gaps <= gaps.min(axis=1, keepdims=True)
            footing = (is_under * self._sureness).sum(axis=1) / is_under.sum(axis=1)
            # Where pieces stand far apart, a place close beside one is on its cell.
            is_free = gaps.all(axis=1)
            fills = self._fills(cells, network) * is_free
            chances[asked] *= fills * self._of_kind(action, cells, gaps) * footing
        return chances

    def _fills(self, cells: np.ndarray, network: Network) -> np.ndarray:
        """The chance that each cell is filled in the end. Each is worked out once."""
        keys = (cells @ self.figure.grid.strides).tolist()
        new = {key: at for at, key in enumerate(keys) if key not in self._filled}
        if new:
            found = network.chances(self.figure.cues(cells[list(new.values())]))
            self._filled.update(zip(new, found.tolist(), strict=True))
        return np.array([self._filled[key] for key in keys])

    def _of_kind(self, action: str, cells: np.ndarray, gaps: np.ndarray) -> np.ndarray | float:
        """If a cell is filled, the chance that it is by this action. Each symmetry says that it is
        like its original, and is believed as far as that has held for the player's pieces."""
        names = [mark.action for mark in self.marks]
        if set(names) == {action}:
            return 1.0
        symmetries = self.figure.symmetries
        kinds = np.array([-1, *map(names.index, names)])
        shares = (np.bincount(kinds[1:]) / len(names))[kinds[1:]]
        sources = symmetries.sources
        is_copy = (sources > 0) & (sources != np.arange(1, len(names) + 1)) & self._is_own
        odds = np.where(kinds[sources] == kinds[1:], (1 - SLIP) / shares, SLIP / (1.01 - shares))
        belief = np.exp(((np.log(odds) * is_copy).sum(axis=1) + symmetries.credit).clip(-30, 30))[
            :, None
        ]
        is_it = np.array([False, *(name == action for name in names)])
        originals = symmetries.originals(cells)
        nearness = 1 / (1 + gaps) ** 2
        plain = PLAIN_ODDS * (nearness * is_it[1:]).sum(axis=1) / nearness.sum(axis=1)
        # `sum` would add up a lone cell's column in another order.
        votes, voters = (belief * [is_it[originals], originals > 0]).cumsum(axis=1)[:, -1]
        return SLIP / 2 + (1 - SLIP) * (votes + plain) / (voters + PLAIN_ODDS)
