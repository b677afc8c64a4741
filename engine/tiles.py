"""The whole-numbered places of a map, and the shapes that are made of them.

Many places are an array with a row for each axis. A shape is made for many centres at once, and
given as its tiles together with the number of the shape that each belongs to.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .contract import Place
from .expressions.elementwise import Basics, functions
from .expressions.runtime import MAX_ITEMS, MAX_WORK, too_long
from .points import Points

FOR_MANY = functions(Basics(np.minimum, np.maximum, np.sqrt, np.float_power, np.where, np.any))
Corner = tuple[float, ...]
Shapes = tuple[np.ndarray, np.ndarray]
_HALF_A_TILE = 0.5
# A map with more tiles is vast, and has no list of them all made ahead of time.
_MOST_KEPT = 20_000


class Tiles:
    """Those from `low` up to but not including `high`."""

    def __init__(self, low: Corner, high: Corner) -> None:
        self._low, self._high = (np.ceil(np.array(each, float))[:, None] for each in (low, high))
        self._sides = (self._high - self._low).ravel()
        self.is_vast = math.prod(self._sides.tolist()) > _MOST_KEPT
        self.ring = functools.lru_cache(maxsize=128)(self._ring)
        self.line = functools.lru_cache(maxsize=512)(self._line)
        array = _box(np.zeros_like(self._sides) if self.is_vast else self._sides) + self._low
        self.every = Points(_places(array), array)
        self._objects = np.fromiter(self.every, object, len(self.every))

    def numbers(self, tiles: np.ndarray) -> np.ndarray:
        """Where each stands in `every`."""
        return (self._strides @ (tiles - self._low)).astype(int)

    def listed(self, tiles: np.ndarray) -> Points:
        if tiles.shape[1] > MAX_ITEMS:
            raise too_long()
        if self.is_vast:
            return Points(_places(tiles), tiles)
        return Points(self._objects[self.numbers(tiles)].tolist(), tiles)

    def rings(self, centres: np.ndarray, inner: float, outer: float) -> Shapes:
        """Each is nearest first."""
        starts = np.maximum(self._low, np.ceil(centres - outer))
        stops = np.minimum(self._high, np.floor(centres + outer) + 1)
        sides = (stops - starts).max(axis=1, initial=0)
        # A ball fills over half of its box, so one in a box this large is too large itself.
        if (size := math.prod(sides.tolist())) > 4 * MAX_ITEMS or size * starts.shape[1] > MAX_WORK:
            raise too_long()
        boxes = starts[:, :, None] + _box(sides)[:, None, :]
        far = FOR_MANY["distance"](boxes, centres[:, :, None])
        is_inside = (inner <= far) & (far <= outer) & (boxes < stops[:, :, None]).all(axis=0)
        order = far.argsort(axis=1, kind="stable") + size * np.arange(len(far))[:, None]
        picked = order[is_inside.ravel()[order.astype(int)]].astype(int)
        return boxes.reshape(len(boxes), -1).take(picked, axis=1), picked // max(1, int(size))

    def lines(self, starts: np.ndarray, ends: np.ndarray) -> Shapes:
        """Each is from one end to the other."""
        starts, ends = np.floor(starts + _HALF_A_TILE), np.floor(ends + _HALF_A_TILE)
        lengths = abs(ends - starts).max(axis=0)
        if lengths.max() >= MAX_ITEMS or lengths.sum() > MAX_WORK:
            raise too_long()
        counts = lengths.astype(int) + 1
        owners = np.arange(len(counts)).repeat(counts)
        steps = np.arange(len(owners)) - (counts.cumsum() - counts).repeat(counts)
        along = (ends - starts).repeat(counts, 1) * steps / np.maximum(lengths, 1).repeat(counts)
        tiles = np.floor(starts.repeat(counts, 1) + along + _HALF_A_TILE)
        is_on_map = ((self._low <= tiles) & (tiles < self._high)).all(axis=0)
        return tiles.compress(is_on_map, axis=1), owners[is_on_map]

    def fitted(self, place: Sequence[Any]) -> tuple[Any, ...]:
        """With as many axes as the map."""
        return (*place, 0, 0)[: len(self._sides)]

    def _ring(self, centre: Corner, inner: float, outer: float) -> Points:
        return self.listed(self.rings(_one(centre), inner, outer)[0])

    def _line(self, a: Corner, b: Corner) -> Points:
        return self.listed(self.lines(_one(a), _one(b))[0])

    @functools.cached_property
    def _strides(self) -> np.ndarray:
        return np.array([self._sides[axis + 1 :].prod() for axis in range(len(self._sides))])


tiles_of = functools.lru_cache(maxsize=4)(Tiles)


def _one(place: Corner) -> np.ndarray:
    if not math.isfinite(sum(place)):
        raise OverflowError("a place at no finite distance")
    return np.array(place, float)[:, None]


def _box(sides: np.ndarray) -> np.ndarray:
    return _indices(tuple(map(int, sides.tolist())))


@functools.lru_cache(maxsize=32)
def _indices(sides: tuple[int, ...]) -> np.ndarray:
    return np.indices(sides, float).reshape(len(sides), -1)


def _places(tiles: np.ndarray) -> list[Place]:
    return [tuple.__new__(Place, each) for each in tiles.astype(int).T.tolist()]
