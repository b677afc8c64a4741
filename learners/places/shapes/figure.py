"""Measures how a free cell sits with the pieces laid so far. No measure names a shape.

What depends on the pieces alone is worked out once, so that a cell's measures are mostly lookups.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from .lattice import SIDES, STEPS, Grid
from .outline import Outline
from .symmetries import Symmetries

RUN = 8  # how far along a row it looks
Cues = Iterator[Any]


class Figure:
    """`cells` are oldest first. `is_own` tells the player's from a helper's, which are taken to
    be right. `misses` are the cells that the player has objected to."""

    def __init__(
        self, cells: np.ndarray, is_own: np.ndarray, misses: np.ndarray, dimensions: int
    ) -> None:
        self.cells, self._misses, self.dimensions = cells, misses, dimensions
        self.grid = grid = Grid(cells, dimensions)
        self._is_own = is_own if is_own.any() else ~is_own
        self._own = own = cells[self._is_own]
        # It goes by a piece's number, so it starts with an entry for no piece.
        newness = np.append(0, 1.5 - np.log1p(is_own.sum() - is_own.cumsum()) / 3)
        self._steps = steps = (STEPS[dimensions] @ grid.strides)[:, :, None]
        rows = grid.at(np.arange(1, RUN)[:, None, None, None] * steps + grid.keys)
        self._told = _told(rows, newness)
        self._firsts = (len(cells) + 1) * np.arange(steps.size).reshape(steps.shape)
        is_after = (rows[0] > 0) & (rows[0] <= np.arange(len(cells)))
        is_in_row = (is_after[0] & is_after[2]).any(axis=0)
        surprise = 1.4 - 0.6 * is_after[0].any(axis=0) - 0.5 * is_in_row
        self.symmetries = Symmetries(cells, grid, dimensions, np.asarray(surprise))
        self._outline = Outline(cells, own, grid, dimensions, newness)

        strides = abs(own[1:] - own[:-1]).sum(axis=1).tolist() or [1]
        neighbours = (rows[0, 0, : len(SIDES[dimensions])] > 0).sum(axis=0).tolist()
        *extent, height = (grid.high - grid.low).tolist()
        count = len(cells)
        whole = [
            np.log(count) / 3,
            strides.count(1) / len(strides),
            sum(each > 3 for each in strides[-8:]) / len(strides[-8:]),
            sum(neighbours) / count / 3,
            neighbours.count(0) / count,
            sum(each > 2 for each in neighbours) / count,
            count / (extent[0] + 1) / (extent[1] + 1) / (height + 1),
            *np.log1p([*sorted(extent), height, len(misses), strides[-1]]) / 2,
            np.log1p(is_own[::-1].argmax()) / 2,
            *(rows[0] > 0).sum(axis=2).max(axis=1) / count,
        ]
        self._whole = np.array(whole)[:, None]

    def gaps(self, cells: np.ndarray) -> np.ndarray:
        """Squared distances, with a row for each piece."""
        return cdist(self.cells, cells, "sqeuclidean")

    def cues(self, cells: np.ndarray, gaps: np.ndarray, images: np.ndarray) -> np.ndarray:
        """A row for each measure, and a column for each cell."""
        keys = cells @ self.grid.strides
        around = self.grid.at(self._steps + keys)
        beside = around[0, : len(SIDES[self.dimensions])] > 0
        rows = [
            self._whole.repeat(len(cells), axis=1),
            *self.symmetries.cues(images, beside, 1 / (1 + gaps * gaps / 4)),
            *self._neighbours(around),
            *self._outline.cues(cells.T.copy(), keys),
            *self._distances(cells, gaps),
        ]
        return np.concatenate(rows, dtype=np.float32)

    def _neighbours(self, around: np.ndarray) -> Cues:
        told = self._told.take(around + self._firsts, axis=0).max(axis=1)
        yield told.transpose(0, 2, 1).reshape(-1, told.shape[1])
        has = around > 0
        yield has.sum(axis=1) / (len(has[0]) / 2)
        yield (has & has[:, ::-1]).any(axis=1)
        if self.dimensions == 3:
            yield has[0, 2:4]  # what is under it, and over it

    def _distances(self, cells: np.ndarray, gaps: np.ndarray) -> Cues:
        own = gaps[self._is_own]
        yield np.log1p([gaps.min(axis=0), gaps[-4:].min(axis=0), own[-1], own.min(axis=0)]) / 3
        missed = cdist(self._misses, cells, "sqeuclidean")
        yield (1 / (1 + missed / 2)).sum(axis=0, keepdims=True)
        level = self._misses.T[: self.dimensions, :, None] == cells.T[: self.dimensions, None]
        yield level.any(axis=1).sum(axis=0, keepdims=True) / 2


def _told(rows: np.ndarray, newness: np.ndarray) -> np.ndarray:
    """What each piece tells a cell that reaches it by each step: how usual that step is, how new
    the piece is, and about the row that goes on from it. `rows` holds what lies beyond each."""
    has, count = rows > 0, len(newness) - 1
    run = 1 + np.logical_and.accumulate(has).sum(axis=0)
    longest, usual = run.max(axis=2, keepdims=True), has[0].sum(axis=2, keepdims=True) / count
    is_onward = has[0] & (rows[0] <= np.arange(count))
    is_longest = run >= longest, run >= longest.max(axis=1, keepdims=True)
    measures = usual, 1 - usual, newness[1:], np.log1p(run) / 2, is_onward, *is_longest
    told = np.zeros((*run.shape[:2], count + 1, len(measures)), np.float32)
    for at, each in enumerate(measures):
        told[:, :, 1:, at] = each
    return told.reshape(-1, len(measures))
