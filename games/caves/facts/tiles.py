"""What the party's chart says of one tile."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from ..kinds import ThingKind
from ..world.escapes import blows_reaching

if TYPE_CHECKING:
    from ..world.expedition import Expedition

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class TileFacts:
    """Distances are absent when the party knows of no such thing."""

    __slots__ = ("_chart", "_expedition", "_tile")

    def __init__(self, expedition: Expedition, tile: tuple[int, int]) -> None:
        self._expedition, self._chart, self._tile = expedition, expedition.chart, tile

    @property
    def holds(self) -> Literal["rock", "floor", ThingKind] | None:
        """What stood there when it was last seen; absent if it never was."""
        if sighting := self._chart.things.get(self._tile):
            return sighting.kind
        return "floor" if self._tile in self._chart.floor else "rock" if self.explored else None

    @property
    def explored(self) -> bool:
        """The party has seen it."""
        return self._tile not in self._chart.unseen

    @property
    def lit(self) -> bool:
        """Someone, or a building, can see it now."""
        return self._tile in self._chart.lit

    @property
    def darkness(self) -> float:
        """The share of the square that a torch would reach from there that is still unseen."""
        return self._chart.darkness(self._tile, self._expedition.balance.people.sight)

    @property
    def choke(self) -> bool:
        """It is one of the tiles across a choke point."""
        return self._tile in self._chart.choke_tiles

    @property
    def cover(self) -> float:
        """The share of the eight tiles round it that are not known to be bare floor."""
        (x, y), floor, things = self._tile, self._chart.floor, self._chart.things
        around = [(x + dx, y + dy) for dx, dy in _AROUND]
        return sum(tile not in floor or tile in things for tile in around) / len(around)

    @property
    def danger(self) -> int:
        """How many zombies have raised their arms within reach of it."""
        return len(blows_reaching(self._expedition, self._tile))

    @property
    def zombie_distance(self) -> float | None:
        """Tiles to the nearest zombie in sight, as the crow flies."""
        return self._least([zombie.at for zombie in self._chart.zombies])

    @property
    def zombie_walk(self) -> float | None:
        """Tiles that the nearest zombie in sight would walk to get there, by known ways."""
        chases = self._expedition.chases()
        return chases and chases.distance(self._tile)

    @property
    def choke_distance(self) -> float | None:
        """Tiles to the nearest known choke point."""
        return self._least(self._chart.choke_tiles)

    @property
    def spawner_distance(self) -> float | None:
        """Tiles to the nearest known spawner."""
        return self._least(self._chart.by_kind["spawner"])

    @property
    def tower_distance(self) -> float | None:
        """Tiles to the nearest tower."""
        return self._least(self._chart.by_kind["tower"])

    def _least(self, points: Iterable[tuple[float, float]]) -> float | None:
        here = self._tile
        return min([math.dist(here, point) for point in points], default=None)
