"""Points and boxes, in two or three dimensions and in the game's own units."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self


class Place(tuple[float, ...]):
    """A point. It is equal to the plain tuple of its coordinates, and unpacks like one."""

    __slots__ = ()

    def __new__(cls, *coordinates: float) -> Self:
        return tuple.__new__(cls, coordinates)

    def __getnewargs__(self) -> tuple[float, ...]:  # pyright: ignore[reportIncompatibleMethodOverride]
        return tuple(self)

    @property
    def x(self) -> float:
        return self[0]

    @property
    def y(self) -> float:
        return self[1]

    @property
    def z(self) -> float:
        return self[2] if len(self) > 2 else 0


class Sighting(Place):
    """An entity that a body has offered, and where it was then. It is never kept beyond a query."""

    entity: Any

    def __eq__(self, other: object) -> bool:
        is_another = isinstance(other, Sighting) and other.entity != self.entity
        return not is_another and tuple.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Place.__hash__


@dataclass(frozen=True, slots=True)
class Region:
    """A box from `low` up to but not including `high`, and the `point` wanted most."""

    low: Place
    high: Place
    point: Place

    @classmethod
    def around(cls, point: Sequence[float], reach: float) -> Region:
        return cls(
            Place(*(value - reach for value in point)),
            Place(*(math.nextafter(value + reach, math.inf) for value in point)),
            Place(*point),
        )

    def __contains__(self, place: Sequence[float]) -> bool:
        return all(
            low <= value < high
            for low, value, high in zip(self.low, place, self.high, strict=False)
        )

    def tiles(self) -> list[Place]:
        """The whole-numbered places inside, nearest to `point` first."""
        axes = (
            range(math.ceil(low), math.ceil(high))
            for low, high in zip(self.low, self.high, strict=True)
        )
        tiles = sorted(itertools.product(*axes), key=lambda tile: math.dist(tile, self.point))
        return [Place(*tile) for tile in tiles]


def place_of(target: object) -> Place | None:
    """Where a place or an entity is now; None if it is absent or gone, or has a NaN."""
    where: Any = getattr(target, "place", target)
    if where is None:
        return None
    for part in where:
        if part != part:
            return None
    return where if isinstance(where, Place) else Place(*where)


def sighted(offered: Iterable[Any]) -> Iterator[Place]:
    """What a body's `places` gave, as places. An entity that has gone is left out."""
    for each in offered:
        if type(each) is Place:
            yield each
        elif not hasattr(each, "place"):
            yield Place(*each)
        elif each.place is not None:
            sighting = Sighting(*each.place)
            sighting.entity = each
            yield sighting


def target_of(place: Any) -> Any:
    """The entity that was offered there, for a job to follow, or else the place itself."""
    return place.entity if type(place) is Sighting else place
