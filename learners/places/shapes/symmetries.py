"""The shifts, mirrors and turns that take the work onto itself, found by the votes of its pieces.

Rows, stripes, checkerboards and copies are shifts. Outlines and mirror images are the others.
"""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from .lattice import Grid

VOTERS = 20  # the latest pieces
KEPT = 8  # of each family
FADING = 0.8  # what a piece counts for, beside the one after it


def _motions(dimensions: int) -> tuple[np.ndarray, np.ndarray]:
    """Those that keep what is upright so, or turn it over, and whether each is a shift (0), a
    mirror (1) or a turn (2)."""
    found = []
    for (x, y), signs in product(permutations(range(2)), product((1, -1), repeat=2)):
        found.append(np.eye(3, dtype=int)[[x, y, 2]] * np.array([*signs, 1])[:, None])
    if dimensions == 3:
        found.append(np.diag([1, 1, -1]))
    motions = np.array(found)
    return motions, np.where(np.linalg.det(motions) < 0, 1, 2) * (np.arange(len(found)) > 0)


MOTIONS = {dimensions: _motions(dimensions) for dimensions in (2, 3)}


class Symmetries:
    """`KEPT` maps of each family. Each takes a cell to the one that it would be a copy of.

    `evidence` goes with the pieces. One that only lengthens a row counts for little.
    """

    def __init__(
        self, cells: np.ndarray, grid: Grid, dimensions: int, evidence: np.ndarray
    ) -> None:
        self._grid, count = grid, len(cells)
        numbers = np.arange(1, count + 1)
        fading = FADING ** (count - numbers)
        self._strides, self._shifts = _elected(cells, grid, dimensions, evidence * (0.3 + fading))
        self.sources = sources = self.originals(cells)
        is_copy, is_fixed = (sources > 0) & (sources < numbers), sources == numbers
        # In single precision, a sum would depend on how many cells were asked about.
        self._has_twin = ((sources > 0) & ~is_fixed).astype(float)
        self._is_alone = (sources == 0).astype(float)
        is_unbroken = ~np.logical_or.accumulate(~(is_copy | is_fixed)[:, ::-1], axis=1)[:, ::-1]
        # Which way a map moves a piece tells the two sides of a mirror apart.
        moves = np.sign(self._strides @ cells.T + self._shifts - grid.keys)
        fewest = np.minimum(*(((moves == side) * self._is_alone).sum(axis=1) for side in (1, -1)))
        copies = is_copy @ evidence
        self._strengths = np.array(
            [
                is_copy @ fading / 4,
                np.log1p((is_copy & is_unbroken) @ evidence),
                (sources > 0).sum(axis=1) / (count + 2),
                np.log1p(copies) / 2,
                np.log1p(copies) / (1 + fewest),
            ],
            np.float32,
        )[:, :, None]
        self.credit = (self._strengths[1] + self._strengths[4])[:, 0]

    def originals(self, cells: np.ndarray) -> np.ndarray:
        """For each map and cell, the number of the piece that it would be a copy of, or 0."""
        return self._grid.at(self._strides @ cells.T + self._shifts)

    def cues(self, cells: np.ndarray, nearness: np.ndarray) -> Iterator[np.ndarray]:
        """For each family, how strong the best map is that has a cell filled, and the best that
        has it empty. `nearness` has a row for each piece."""
        originals = self.originals(cells)
        is_hit = (originals > 0).astype(np.float32)
        twins, alone = self._has_twin @ nearness, self._is_alone @ nearness
        local = twins / (twins + 2 * alone + 0.5)
        last = self.sources[:, -1:]
        is_in_order = (abs(originals - last) == 1) & (last > 0)
        strengths = np.empty((8, *local.shape))
        strengths[:5] = self._strengths
        strengths[5:] = local, local * self._strengths[1], local * self._strengths[3]
        strengths = strengths.reshape(8, 3, KEPT, -1)
        hits = is_hit.reshape(3, KEPT, -1)
        filled = np.multiply(strengths, hits, dtype=np.float32)
        yield filled.max(axis=2).reshape(24, -1)
        yield (
            np.multiply(strengths, 1 - hits, out=filled, dtype=np.float32)
            .max(axis=2)
            .reshape(24, -1)
        )
        yield (is_hit * is_in_order * self._strengths[0]).reshape(3, KEPT, -1).max(axis=1)
        weights = np.exp(4 * (strengths[0] + strengths[6] + strengths[7]))
        yield (weights * hits).sum(axis=1) / weights.sum(axis=1)
        # The best of each family, whichever way it speaks.
        best = self.credit.reshape(3, KEPT).argmax(axis=1)
        for each in (1, 4):
            yield (strengths[each] * (2 * hits - 1))[np.arange(3), best]
        yield ((weights * hits).sum(axis=(0, 1)) / weights.sum(axis=(0, 1)))[None]


def _elected(
    cells: np.ndarray, grid: Grid, dimensions: int, say: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of pieces votes for the maps that take the later one to the earlier."""
    motions, families = MOTIONS[dimensions]
    strides = motions.transpose(0, 2, 1) @ grid.strides
    moved, first = strides @ cells.T, max(0, len(cells) - VOTERS)
    later, earlier = np.nonzero(np.tri(len(cells), k=-1, dtype=bool)[first:])
    later += first
    shifts = grid.keys[earlier] - moved[:, later]
    # A true mirror also takes the earlier to the later.
    counts = (families != 1)[:, None] | (moved[:, earlier] + shifts == grid.keys[later])
    votes = (shifts * 16 + np.arange(len(motions))[:, None])[counts]
    says = np.broadcast_to(say[later] + 0.01 / (later - earlier), counts.shape)[counts]
    maps, inverse = np.unique(votes, return_inverse=True)
    maps = maps[np.argsort(-np.bincount(inverse, says), kind="stable")]
    family = families[maps & 15]
    maps = np.concatenate([np.resize(maps[family == each][:KEPT], KEPT) for each in range(3)])
    return strides[maps & 15], (maps >> 4)[:, None]
