"""Measures a cell against the work as a whole: its lines, its box and its curve."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .lattice import Grid

# A line's key has room beside it for a place along the line, on either side of 0.
_ROOM = 1 << 10


class Outline:
    """Cells are asked about with a row for each axis."""

    def __init__(
        self, cells: np.ndarray, own: np.ndarray, grid: Grid, dimensions: int, newness: np.ndarray
    ) -> None:
        self._grid, self._count, self._newness = grid, len(cells), newness
        self._strides, axes = grid.strides[:dimensions, None], cells.T[:dimensions]
        self._low, self._high = low, high = (
            grid.low[:dimensions, None],
            grid.high[:dimensions, None],
        )
        self._own = own.min(axis=0)[:dimensions, None], own.max(axis=0)[:dimensions, None]
        self._last = own[-1]
        self._extent = high - low
        self._is_wide = self._extent > 1
        self._lined = np.sort((self._lines(axes, grid.keys) + axes).ravel())
        self._odd = _parities(axes).sum(axis=1, keepdims=True)
        self._mirrors = np.array([low + high, 2 * low, 2 * high, 2 * low - 1, 2 * high + 1])

        ways = np.ones(1)
        for side, wide in zip(self._extent.ravel() + 1, self._is_wide.ravel(), strict=True):
            ways = np.convolve(ways, [side - 2, 2] if wide else [side, 0])
        self._filled = np.bincount(self._faces(axes), minlength=dimensions + 1) / (ways + 1)

        flat = own[:, :2] - (middle := own[:, :2].sum(axis=0) / len(own))
        centre = np.linalg.solve(flat.T @ flat + 0.1 * np.eye(2), (flat**2).sum(axis=1) @ flat / 2)
        radii = np.hypot(*(flat - centre).T)
        self._centre, self._radius = (middle + centre)[:, None], radii.sum() / len(radii)
        unevenness = (radii - self._radius) @ (radii - self._radius) / len(radii)
        self._roundness = np.exp(-4 * unevenness) * min(len(flat), 10) / 10

    def cues(self, axes: np.ndarray, keys: np.ndarray) -> Iterator[np.ndarray | list[Any]]:
        axes = axes[: len(self._low)]
        yield from self._in_lines(axes, keys)
        yield from self._in_box(axes, keys)
        # The circle that fits best carries a curve on.
        off = np.hypot(*(axes[:2] - self._centre)) - self._radius
        yield [np.full(len(keys), self._roundness), self._roundness * np.exp(-3 * off**2)]

    def _lines(self, axes: np.ndarray, keys: np.ndarray) -> np.ndarray:
        """The key of the line through each cell along each axis."""
        return ((keys - axes * self._strides) * 3 + np.arange(len(axes))[:, None]) * 2 * _ROOM

    def _in_lines(self, axes: np.ndarray, keys: np.ndarray) -> Iterator[np.ndarray | list[Any]]:
        """How full the lines through it are, were it to join them."""
        lines, lined = self._lines(axes, keys), self._lined
        first, end = lined.searchsorted([lines - _ROOM, lines + _ROOM])
        members, here = end - first, lines + axes
        low, high = lined.take([first, end - 1], mode="clip")
        fullness = members / (np.maximum(high, here) - np.minimum(low, here) + 1)
        between = fullness * ((low < here) & (here < high))
        measures = np.array([np.log1p(members) / 2, fullness, between, members / self._count])
        yield np.maximum(measures[:, 0], measures[:, 1])
        yield np.minimum(measures[:, 0], measures[:, 1])
        # Checkerboards and stripes keep to cells that are alike in being odd or even.
        unlike = np.where(_parities(axes), self._count - self._odd, self._odd) / (self._count + 2)
        yield [unlike[0], np.maximum(unlike[1], unlike[2])]
        if len(axes) == 3:
            yield measures[:, 2]
            level = axes[:, None] == self._grid.cells.T[:, :, None]
            planes = level.sum(axis=1) / self._count
            yield [planes[:2].max(axis=0), planes[:2].min(axis=0), planes[2]]

    def _faces(self, axes: np.ndarray) -> np.ndarray:
        return (((axes <= self._low) | (axes >= self._high)) & self._is_wide).sum(axis=0)

    def _in_box(self, axes: np.ndarray, keys: np.ndarray) -> Iterator[np.ndarray | list[Any]]:
        """The box round the work: whether it is hollow, and its image in each of its own faces."""
        low, high, extent = self._low, self._high, self._extent
        outside = np.maximum(np.maximum(low - axes, axes - high), 0)
        beyond = np.maximum(np.maximum(self._own[0] - axes, axes - self._own[1]), 0).sum(axis=0)
        is_out, away, faces = outside > 0, outside.sum(axis=0), self._faces(axes)
        yield [away > 0, np.log1p(away), np.log1p(beyond), faces / 2, self._filled[faces]]
        yield [(is_out & (extent == 0)).sum(axis=0), (is_out & ~self._is_wide).any(axis=0)]
        longer = (is_out * (outside + (extent - extent.max()))).sum(axis=0, keepdims=True)
        yield np.minimum(np.maximum(longer, -6), 6) / 4
        found = self._grid.at((self._mirrors - 2 * axes) * self._strides + keys)[:, :2]
        found = np.array([found[0], np.maximum(found[1], found[2]), np.maximum(found[3], found[4])])
        yield self._newness[found.max(axis=1)]
        yield (found > 0).sum(axis=1)
        if len(axes) == 3:
            height = axes[2]
            yield [height > high[2], height == high[2], height == low[2], height < low[2]]
            yield [np.log1p(abs(height - low[2])) / 2, (height - self._last[2]).clip(-2, 2) / 2]


def _parities(axes: np.ndarray) -> np.ndarray:
    return np.array([axes.sum(axis=0), axes[0], axes[1]]) & 1
