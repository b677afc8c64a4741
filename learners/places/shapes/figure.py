"""Measures how a free cell sits with the pieces laid so far. No measure names a shape."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from .lattice import Grid
from .symmetries import Symmetries

RUN = 8  # how far along a row it looks
Cues = Iterator[np.ndarray | list[Any]]


def _steps(dimensions: int, *lengths: int) -> np.ndarray:
    """Those with one of these squared lengths. Each one's opposite is as far from the other end."""
    steps = np.array(list(product(range(-2, 3), repeat=3)))
    return steps[
        np.isin((steps**2).sum(axis=1), lengths) & ((steps[:, 2] == 0) | (dimensions == 3))
    ]


STEPS = {each: (_steps(each, 1), _steps(each, 2), _steps(each, 4)) for each in (2, 3)}


class Figure:
    """`cells` are oldest first. `is_own` tells the player's from a helper's, which are taken to
    be right. `misses` are the cells that the player has objected to."""

    def __init__(
        self, cells: np.ndarray, is_own: np.ndarray, misses: np.ndarray, dimensions: int
    ) -> None:
        self.cells, self._misses, self._dimensions = cells, misses, dimensions
        self.grid = grid = Grid(cells, dimensions)
        self._own = own = cells[is_own] if is_own.any() else cells
        # These go by a piece's number, so they start with an entry for no piece.
        is_own = np.append(False, is_own)
        self._age = np.log1p(is_own[::-1].cumsum()[::-1] - is_own) / 3
        self._age[0] = 1.5
        self._helped = np.append(0, ~is_own[1:]) / 3
        self._steps = [steps @ grid.strides for steps in STEPS[dimensions]]
        self._around = np.concatenate(self._steps)
        around = grid.at(self._around[:, None] + grid.keys)
        self._usual = (around > 0).mean(axis=1)[:, None]
        sides = len(self._steps[0])
        is_after = (around > 0) & (around <= np.arange(len(cells)))
        is_in_row = (is_after[:sides] & is_after[-sides:]).any(axis=0)
        surprise = 1.4 - 0.6 * is_after[:sides].any(axis=0) - 0.5 * is_in_row
        self.symmetries = Symmetries(cells, grid, dimensions, np.asarray(surprise))
        self._longest = self._runs(self._steps[0], grid.keys)[0].max(axis=1) + 1
        strides = abs(np.diff(own, axis=0)).sum(axis=1) if len(own) > 1 else np.ones(1)
        neighbours = (around[:sides] > 0).sum(axis=0)
        extent = np.sort((grid.high - grid.low)[:2])
        self._whole = [
            np.log(len(cells)) / 3,
            min(len(cells), 12) / 12,
            (strides == 1).mean(),
            (strides[-4:] == 1).mean(),
            (strides[-8:] > 3).mean(),
            np.log1p(strides[-1]) / 2,
            neighbours.mean() / 3,
            (neighbours == 0).mean(),
            (neighbours > 2).mean(),
            len(cells) / (grid.high - grid.low + 1).prod(),
            *np.log1p([*extent, grid.high[2] - grid.low[2], len(misses)]) / 2,
            np.log1p(is_own[::-1].argmax()) / 2,
        ]

    def cues(self, cells: np.ndarray) -> np.ndarray:
        """A row for each measure, and a column for each cell."""
        gaps = cdist(self.cells, cells, "sqeuclidean").astype(np.float32)
        keys = cells @ self.grid.strides
        rows = [
            np.repeat(np.array(self._whole)[:, None], len(cells), axis=1),
            *self.symmetries.cues(cells, 1 / (1 + gaps * gaps / 4)),
            *self._neighbours(keys),
            *self._rows(keys),
            *self._lines(cells),
            *self._box(cells),
            *self._distances(cells, gaps),
        ]
        return np.concatenate(rows, dtype=np.float32)

    def _neighbours(self, keys: np.ndarray) -> Cues:
        """What is round it, how long ago that was laid, and whether pieces usually sit so."""
        around = self.grid.at(self._around[:, None] + keys)
        start = 0
        for steps in self._steps:
            found, usual = (each[start : start + len(steps)] for each in (around, self._usual))
            start += len(steps)
            has = found > 0
            count, (second, newest) = has.sum(axis=0), np.sort(found, axis=0)[-2:]
            yield [count / 2, count > 0, (has & has[::-1]).any(axis=0), usual.max() + 0 * count]
            yield [self._age[newest], self._age[second], self._helped[found].sum(axis=0)]
            yield [np.where(has, usual, 1).min(axis=0), (has * usual).max(axis=0)]
        sides = self._steps[0]
        has = around[: len(sides)] > 0
        corners = self.grid.at((sides[:, None] + sides)[:, :, None] + keys) > 0
        is_square = has[:, None] & has & ~np.eye(len(sides), dtype=bool)[:, :, None]
        is_square &= (sides[:, None] != -sides)[:, :, None]
        yield [(is_square & each).sum(axis=(0, 1)) / 2 for each in (corners, ~corners)]
        if self._dimensions == 3:
            yield self.grid.at(np.array([[-1], [1]]) * self.grid.strides[2] + keys) > 0

    def _runs(self, steps: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How many pieces stand in a row from each cell along each step, and which they are."""
        found = self.grid.at((np.arange(1, RUN + 1)[:, None] * steps)[:, :, None] + keys)
        for before, layer in pairwise(found):  # `accumulate` is far slower along this axis
            layer *= before > 0
        return (found > 0).sum(axis=0, dtype=np.int8).astype(int), found

    def _rows(self, keys: np.ndarray) -> Cues:
        """The best row that ends at it, straight, slanting, or by the player's latest step."""
        each, own = np.arange(len(keys)), self._own[-3:] @ self.grid.strides
        latest = np.array([own[0], own[-2:][0]]) - own[-1]
        for steps in (self._steps[0], self._steps[1], np.append(self._steps[2], latest)):
            runs, found = self._runs(steps, keys)
            best = (runs + found[0] / 200).argmax(axis=0)
            run, row = runs[best, each], found[:, best, each]
            yield [np.log1p(run) / 2, run > 2, self._age[row[0]], (row[0] > row[1]) & (run > 1)]
            yield [self._helped[row].sum(axis=0), self._helped[row[0]], (runs > 1).sum(axis=0) / 2]
            if steps is self._steps[0]:
                yield [run >= self._longest[best], run >= self._longest.max()]
                yield [run == self._longest[-1 - (best + 1) % (len(steps) // 2)]]
        yield self._runs(latest, keys)[1][0] == len(self.cells)

    def _lines(self, cells: np.ndarray) -> Cues:
        """The lines and planes through it: how full they are, and whether it lies within them."""
        count = self._dimensions
        offsets = self.cells.T[:count, :, None].astype(np.int16) - cells.T[:count, None].astype(
            np.int16
        )
        is_level = offsets == 0
        in_line = (is_level.sum(axis=0, dtype=np.int8) == count - 1) & ~is_level
        along, members = offsets * in_line, in_line.sum(axis=1, dtype=np.int16)
        low, high = along.min(axis=1), along.max(axis=1)
        is_between, fullness = (low < 0) & (high > 0), members / (high - low + 1)
        planes = is_level.sum(axis=1, dtype=np.int16) / len(self.cells)
        for measure in (
            np.log1p(members, dtype=float) / 2,
            fullness,
            is_between * fullness,
            planes,
        ):
            yield np.sort(measure[:2], axis=0)
            yield measure[2:]
        yield [(planes > 0).all(axis=0)]
        # Checkerboards and stripes keep to cells that are alike in being odd or even.
        pieces, asked = (
            np.vstack([each.sum(axis=1), each.T[:2]]) & 1 for each in (self.cells, cells)
        )
        odd = pieces.sum(axis=1, keepdims=True)
        unlike = np.where(asked, len(self.cells) - odd, odd) / (len(self.cells) + 2)
        yield [unlike[0], unlike[1:].max(axis=0)]

    def _box(self, cells: np.ndarray) -> Cues:
        """The box round the work: whether it is hollow, and its image in each of its own faces."""
        count, grid = self._dimensions, self.grid
        low, high = grid.low[:count], grid.high[:count]
        at, own = cells[:, :count], self._own[:, :count]
        outside = np.maximum(np.maximum(low - at, at - high), 0)
        beyond = np.maximum(np.maximum(own.min(axis=0) - at, at - own.max(axis=0)), 0)
        is_wide = high - low > 1

        def depth(places: np.ndarray) -> np.ndarray:
            return (((places <= low) | (places >= high)) & is_wide).sum(axis=1)

        ways = np.ones(1)
        for side, wide in zip(high - low + 1, is_wide, strict=True):
            ways = np.convolve(ways, [side - 2, 2] if wide else [side, 0])
        filled = np.bincount(depth(self.cells[:, :count]), minlength=count + 1) / (ways + 1)
        away, faces = outside.sum(axis=1), depth(at)
        yield [away > 0, np.log1p(away), np.log1p(beyond.sum(axis=1)), faces / 2, filled[faces]]
        yield [((outside > 0) & (high == low)).sum(axis=1), (outside * ~is_wide).any(axis=1)]
        extent = high - low
        yield [((outside > 0) * (outside + extent - extent.max())).sum(axis=1).clip(-6, 6) / 4]
        keys = cells @ grid.strides
        for sums in ([low + high], [2 * low, 2 * high], [2 * low - 1, 2 * high + 1]):
            images = (np.array(sums)[:, None] - 2 * at) * grid.strides[:count] + keys[:, None]
            found = grid.at(images).max(axis=0)
            yield [self._age[found[:, :2].max(axis=1)], (found[:, :2] > 0).sum(axis=1)]
        if count == 3:
            height = at[:, 2]
            yield [height > high[2], height == high[2], height == low[2], height < low[2]]
            yield [np.log1p(abs(height - low[2])) / 2, (height - own[-1, 2]).clip(-2, 2) / 2]

    def _distances(self, cells: np.ndarray, gaps: np.ndarray) -> Cues:
        last = ((cells - self._own[-1]) ** 2).sum(axis=1)
        own = cdist(self._own, cells, "sqeuclidean").min(axis=0)
        yield np.log1p([gaps.min(axis=0), gaps[-4:].min(axis=0), last, own]) / 3
        missed = cdist(self._misses, cells, "sqeuclidean")
        yield [(missed == 1).sum(axis=0), (1 / (1 + missed / 2)).sum(axis=0)]
        level = self._misses.T[:, :, None] == cells.T[:, None]
        yield [level[: self._dimensions].any(axis=1).sum(axis=0) / 2]
        # The circle that fits best carries a curve on.
        flat = self._own[:, :2] - (middle := self._own[:, :2].mean(axis=0))
        squares = (flat**2).sum(axis=1)
        centre = np.linalg.solve(flat.T @ flat + 0.1 * np.eye(2), flat.T @ squares / 2)
        radii = np.linalg.norm(flat - centre, axis=1)
        off = abs(np.linalg.norm(cells[:, :2] - middle - centre, axis=1) - radii.mean())
        roundness = np.exp(-4 * radii.var()) * min(len(flat), 10) / 10
        yield [roundness + 0 * off, roundness * np.exp(-3 * off**2)]
