"""What one actor can find out about places. A place query asks nothing else of the game."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from .contract import Body, Game, Place, Region
from .contract.places import sighted
from .expressions.runtime import MAX_ITEMS, too_long

_HALF_A_TILE = 0.5
Corner = tuple[float, ...]


def _unknown(*places: Any) -> None:
    """With no body, or in a game that does not say."""


class Ground:
    """The map runs from `low` up to but not including `high`.

    The body's own methods are called directly, as a query calls them for every candidate.
    """

    def __init__(self, game: Game, low: Corner, high: Corner, body: Body | None = None) -> None:
        self._game, self._body, self.low, self.high = game, body, low, high
        # The methods that the game declares and this body does not have.
        self.lacks: list[str] = []
        self.tile = self._supplied("tile", game.tile is not None)
        self.sees = self._supplied("sees", game.sight)
        self.walk = self._supplied("walk", game.walking)
        self.has_body = body is not None
        self.has_own_can = hasattr(body, "can")
        self.can: Callable[[str, Place], bool] = getattr(body, "can", self._is_offered)

    def legal(self, action: str, most: int | None = None) -> list[Place]:
        """All of an action's places, best first, or the `most` best. Raises `OverflowError`."""
        return [
            each if type(each) is Place else Place(*each) for each in self.offered(action, most)
        ]

    def offered(self, action: str, most: int | None = None) -> list[Place]:
        """The same, with a `Sighting` for each entity."""
        declared = self._game.actions.get(action)
        if self._body is None or declared is None or not declared.place:
            return []
        offered = itertools.islice(self._body.places(action, None), most or MAX_ITEMS + 1)
        places = list(sighted(offered))
        if len(places) > MAX_ITEMS:
            raise too_long()
        return places

    def ring(self, centre: Sequence[float], inner: float, outer: float) -> list[Place]:
        return list(_ring(self._fitted(centre), inner, outer, self.low, self.high))

    def line(self, a: Sequence[float], b: Sequence[float]) -> list[Place]:
        return list(_line(self._fitted(a), self._fitted(b), self.low, self.high))

    def has(self, place: Sequence[float]) -> bool:
        return all(a <= part < b for a, part, b in zip(self.low, place, self.high, strict=False))

    def _fitted(self, place: Sequence[float]) -> Corner:
        return (*place, 0, 0)[: len(self.low)]

    def _is_offered(self, action: str, place: Sequence[float]) -> bool:
        if self._body is None or not self.has(_tile(place)):
            return False
        region = Region.around(place, _HALF_A_TILE)
        offered = itertools.islice(self._body.places(action, region), MAX_ITEMS)
        return any(each in region for each in sighted(offered))

    def _supplied(self, method: str, is_declared: bool) -> Callable[..., Any]:
        if not is_declared or self._body is None:
            return _unknown
        if not hasattr(self._body, method):
            self.lacks.append(method)
            return _unknown
        return getattr(self._body, method)


def _tile(place: Sequence[float]) -> Place:
    return Place(*(math.floor(part + _HALF_A_TILE) for part in place))


@functools.lru_cache(maxsize=2048)
def _line(a: Corner, b: Corner, low: Corner, high: Corner) -> tuple[Place, ...]:
    """The map's whole-numbered places from one end to the other."""
    ends = list(zip(_tile(a), _tile(b), strict=True))
    length = int(max(abs(q - p) for p, q in ends))
    if length >= MAX_ITEMS:
        raise too_long()
    steps, axes = range(length + 1), []
    for (p, q), least, most in zip(ends, low, high, strict=True):
        axis = [math.floor(p + (q - p) * step / (length or 1) + _HALF_A_TILE) for step in steps]
        axes.append([part if least <= part < most else None for part in axis])
    on_map = (tile for tile in zip(*axes, strict=True) if None not in tile)
    return tuple([tuple.__new__(Place, tile) for tile in on_map])


@functools.lru_cache(maxsize=64)
def _ring(
    centre: Corner, inner: float, outer: float, low: Corner, high: Corner
) -> tuple[Place, ...]:
    """The map's whole-numbered places, nearest first."""
    axes = [
        range(
            math.ceil(max(a, middle - outer)),
            math.ceil(min(b, math.floor(min(b, middle + outer)) + 1)),
        )
        for a, middle, b in zip(low, centre, high, strict=True)
    ]
    # A ball fills over half of its box, so one in a box this large is too large itself.
    if math.prod(map(len, axes)) > 4 * MAX_ITEMS:
        raise too_long()
    box = list(itertools.product(*axes))
    by_distance = sorted(zip(map(math.dist, box, itertools.repeat(centre)), box, strict=True))
    tiles = tuple(
        [tuple.__new__(Place, tile) for far, tile in by_distance if inner <= far <= outer]
    )
    if len(tiles) > MAX_ITEMS:
        raise too_long()
    return tiles
