"""What the game has said of places: where each action is legal, and the facts of tiles."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ...engine.contract import Place, Region
from .messages import PlaceChanges

MAX_PLACES = 100_000
# Two places are the same to this many digits, as an engine's floats may be of 32 bits.
_DIGITS = 3


def tile_of(place: Sequence[float], dimensions: int) -> Place:
    return Place(*[math.floor(part + 0.5) for part in (*place, 0, 0)[:dimensions]])


def _key(place: Sequence[float]) -> tuple[float, ...]:
    return tuple([round(part, _DIGITS) for part in place])


class Listing:
    """The places where one action is legal, best first."""

    def __init__(self, places: Iterable[Place] = ()) -> None:
        self._places = _within_limit({_key(place): place for place in places})

    def changed(self, changes: PlaceChanges) -> Listing:
        listing = Listing()
        listing._places = places = dict(self._places)
        for place in changes.remove or ():
            places.pop(_key(place), None)
        places |= {_key(place): place for place in changes.add or ()}
        _within_limit(places)
        return listing

    def inside(self, region: Region | None) -> Iterable[Place]:
        if region is None:
            return self._places.values()
        places: Iterable[Place] = self._places.values()
        for axis, (low, high) in enumerate(zip(region.low, region.high, strict=True)):
            places = [place for place in places if low <= place[axis] < high]
        return sorted(places, key=lambda place: math.dist(place, region.point))

    def __contains__(self, place: Sequence[float]) -> bool:
        return place in self._places or _key(place) in self._places


class Targets(tuple[int | str, ...]):
    """The ids of the entities that one action can be aimed at. Each view has its own of them."""


def _within_limit(places: dict[Any, Place]) -> dict[Any, Place]:
    if len(places) > MAX_PLACES:
        raise ValueError(f"this is more than the limit of {MAX_PLACES:,} places")
    return places


def updated(old: Listing | Targets | str | None, given: Any) -> Listing | str:
    """A listing, or one of the words "anywhere" and "ask"."""
    if isinstance(given, PlaceChanges):
        return (old if isinstance(old, Listing) else Listing()).changed(given)
    return given if isinstance(given, str) else Listing(given)
