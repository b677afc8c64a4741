"""What one actor can find out about places. A place query asks nothing else of the game."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from .contract import Body, Game, Place, Region
from .contract.places import sighted
from .expressions.runtime import MAX_ITEMS, too_long
from .points import Points

_HALF_A_TILE = 0.5
Corner = tuple[float, ...]


def _unknown(*places: Any) -> None:
    """With no body, or in a game that does not say."""


class Ground:
    """The map runs from `low` up to but not including `high`.

    The body's own methods are called directly, as a query calls them for every candidate.
    """

    def __init__(self, game: Game, low: Corner, high: Corner, body: Body | None = None) -> None:
        from .tiles import tiles_of  # numpy, which checking a tree does without

        self.tiles = tiles_of(tuple(low), tuple(high))
        self._game, self.body, self.low, self.high = game, body, low, high
        # The methods that the game declares and this body does not have.
        self.lacks: list[str] = []
        self.tile = self._supplied("tile", game.tile is not None)
        self.sees = self._supplied("sees", game.sight)
        self.walk = self._supplied("walk", game.walking)
        self.has_tile_facts = game.tile is not None and hasattr(body, "tile_facts")
        self.tile_facts = self._supplied("tile_facts", self.has_tile_facts)
        self.has_body = body is not None
        self.has_own_can = hasattr(body, "can")
        self.can: Callable[[str, Place], bool] = getattr(body, "can", self._is_offered)

    def legal(self, action: str, most: int | None = None) -> list[Place]:
        """All of an action's places, best first, or the `most` best. Raises `OverflowError`."""
        places = self._listed(action, most)
        return places if _are_plain(places) else [Place(*each) for each in sighted(places)]

    def offered(self, action: str, most: int | None = None) -> list[Place]:
        """The same, with a `Sighting` for each entity."""
        return list(sighted(self._listed(action, most)))

    def _listed(self, action: str, most: int | None) -> list[Any]:
        declared = self._game.actions.get(action)
        if self.body is None or declared is None or not declared.place:
            return []
        places: Any = self.body.places(action, None)
        if most or not isinstance(places, Points):
            places = list(itertools.islice(places, most or MAX_ITEMS + 1))
        if len(places) > MAX_ITEMS:
            raise too_long()
        return places

    def ring(self, centre: Sequence[float], inner: float, outer: float) -> list[Place]:
        return self.tiles.ring(self.tiles.fitted(centre), inner, outer)

    def line(self, a: Sequence[float], b: Sequence[float]) -> list[Place]:
        return self.tiles.line(self.tiles.fitted(a), self.tiles.fitted(b))

    def has(self, place: Sequence[float]) -> bool:
        return all(map(operator.le, self.low, place)) and all(map(operator.lt, place, self.high))

    def _is_offered(self, action: str, place: Sequence[float]) -> bool:
        if self.body is None or not self.has(_tile(place)):
            return False
        region = Region.around(place, _HALF_A_TILE)
        offered = itertools.islice(self.body.places(action, region), MAX_ITEMS)
        return any(each in region for each in sighted(offered))

    def _supplied(self, method: str, is_declared: bool) -> Callable[..., Any]:
        if not is_declared or self.body is None:
            return _unknown
        if not hasattr(self.body, method):
            self.lacks.append(method)
            return _unknown
        return getattr(self.body, method)


def _are_plain(places: list[Any]) -> bool:
    return isinstance(places, Points) or set(map(type, places)) <= {Place}


def _tile(place: Sequence[float]) -> Place:
    return Place(*(math.floor(part + _HALF_A_TILE) for part in place))
