"""Points and boxes, in two or three dimensions and in the game's own units."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


class Place(tuple[float, ...]):
    """A point. It is equal to the plain tuple of its coordinates, and unpacks like one."""

    __slots__ = ()

    def __new__(cls, *coordinates: float) -> Place:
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
