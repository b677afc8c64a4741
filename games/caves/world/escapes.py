"""Danger, and the way out of it, as the party's chart shows them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...kit.grid import Tile
    from .expedition import Expedition
    from .people import Person, Point

_SHORT_RUN = 8
_SAFE_ENOUGH = 8
_WORTH_RUNNING = 2
_UNDER_A_TOWER = 2
# What things are worth, in tiles between oneself and the zombies.
_TOWER, _TILE_RUN = 2, -0.15


def blows_reaching(expedition: Expedition, point: Point) -> list[int]:
    """The ticks on which they land. It goes by raised arms, which anyone can see, and not by
    whom each zombie has picked."""
    reach = expedition.balance.horde.blow_reach
    return [
        zombie.lands_at
        for zombie in expedition.chart.zombies
        if zombie.lands_at is not None and math.dist(zombie.at, point) <= reach
    ]


def refuge(expedition: Expedition, person: Person) -> Tile | None:
    """A short run away, and clearly further from the zombies."""
    zombies = [each.at for each in expedition.zombies_within(2 * _SHORT_RUN, person.at)]
    if not zombies:
        return None
    least, towers = _gap(person.at, zombies) + _WORTH_RUNNING, expedition.chart.by_kind["tower"]
    worth: dict[Tile, float] = {}
    ways = expedition.chart.paths.to(person.tile)
    for tile in expedition.chart.grid.around(person.tile, _SHORT_RUN):
        # Every other tile is near enough, at half the cost.
        walk = None if sum(tile) % 2 else ways.distance(tile)
        if walk is not None and walk <= _SHORT_RUN and (gap := _gap(tile, zombies)) >= least:
            worth[tile] = min(gap, _SAFE_ENOUGH) + _TOWER * (_gap(tile, towers) <= _UNDER_A_TOWER)
            worth[tile] += _TILE_RUN * (walk + math.dist(tile, expedition.centre.at))
    return max(worth, key=worth.__getitem__, default=None)


def _gap(point: Point, others: Iterable[Point]) -> float:
    return min((math.dist(point, other) for other in others), default=math.inf)
