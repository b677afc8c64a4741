"""Ways out of trouble, from a step to a long run. All are worked out from the party's chart."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...kit.grid import Tile, tile_of

if TYPE_CHECKING:
    from .expedition import Expedition
    from .people import Person, Point

_STEP, _SHORT_RUN, _LONG_RUN = 3, 8, 16
# A sidestep leaves this much to spare, as a zombie may be a moment from its next tile.
_MARGIN = 0.15
_SAFE_ENOUGH = 8
_WORTH_RUNNING = 2
_UNDER_A_TOWER = 2
# Beyond this, a spawner's brood neither roams nor smells anyone.
_CLEAR_OF_A_SPAWNER = 14
# What things are worth, in tiles between oneself and the zombies.
_TOWER, _TILE_OF_LEAD, _TILE_FROM_A_SPAWNER = 2, 1.5, 0.7
_TILE_STEPPED, _TILE_RUN, _TILE_STRAYED = -0.5, -0.15, -0.2


def blows_reaching(expedition: Expedition, point: Point) -> list[int]:
    """The ticks on which they land. It goes by raised arms, which anyone can see, and not by
    whom each zombie has picked."""
    reach = expedition.balance.horde.blow_reach
    return [
        zombie.lands_at
        for zombie in expedition.chart.zombies
        if zombie.lands_at is not None and math.dist(zombie.at, point) <= reach
    ]


def sidestep(expedition: Expedition, person: Person) -> Tile | None:
    """A step or two away, and out of every zombie's reach."""
    zombies = _zombies(expedition, person, 2 * _STEP)
    if not zombies:
        return None
    worth = {
        tile: gap + _TILE_STEPPED * math.dist(tile, person.at)
        for tile, _ in _walks(expedition, person, _STEP)
        if (gap := _gap(tile, zombies)) > expedition.balance.horde.blow_reach + _MARGIN
    }
    return _best(worth)


def refuge(expedition: Expedition, person: Person) -> Tile | None:
    """A short run away, and clearly further from the zombies."""
    zombies = _zombies(expedition, person, 2 * _SHORT_RUN)
    if not zombies:
        return None
    least, towers = _gap(person.at, zombies) + _WORTH_RUNNING, expedition.chart.by_kind["tower"]
    worth: dict[Tile, float] = {}
    for tile, walk in _walks(expedition, person, _SHORT_RUN):
        if (gap := _gap(tile, zombies)) >= least:
            worth[tile] = min(gap, _SAFE_ENOUGH) + _TOWER * (_gap(tile, towers) <= _UNDER_A_TOWER)
            worth[tile] += _TILE_RUN * (walk + math.dist(tile, expedition.centre.at))
    return _best(worth)


def haven(expedition: Expedition, person: Person) -> Tile | None:
    """Up to a long run away, where the zombies will be slowest to follow.

    It counts their walk and not the crow's flight, or a dead end close by would look safe.
    """
    chart, zombies = expedition.chart, _zombies(expedition, person, _LONG_RUN)
    if not zombies:
        return None
    chases = chart.paths.to(*sorted(set(map(tile_of, zombies))))
    worth: dict[Tile, float] = {}
    for tile, walk in _walks(expedition, person, _LONG_RUN):
        if walk >= _STEP and (chase := chases.distance(tile)) is not None:
            worth[tile] = (
                chase
                # A lead below zero means a way that passes through them.
                + _TILE_OF_LEAD * min(chase - walk, _WORTH_RUNNING)
                + _TILE_FROM_A_SPAWNER
                * min(_gap(tile, chart.by_kind["spawner"]), _CLEAR_OF_A_SPAWNER)
                + _TILE_STRAYED * math.dist(tile, expedition.centre.at)
            )
    return _best(worth)


def _zombies(expedition: Expedition, person: Person, within: float) -> list[Point]:
    return [zombie.at for zombie in expedition.zombies_within(within, person.at)]


def _walks(expedition: Expedition, person: Person, longest: int) -> Iterator[tuple[Tile, float]]:
    """For a run, every other tile is near enough, at half the cost."""
    ways = expedition.chart.paths.to(person.tile)
    for tile in expedition.chart.grid.around(person.tile, longest):
        walk = None if longest > _STEP and sum(tile) % 2 else ways.distance(tile)
        if walk is not None and walk <= longest:
            yield tile, walk


def _gap(point: Point, others: Iterable[Point]) -> float:
    return min((math.dist(point, other) for other in others), default=math.inf)


def _best(worth: dict[Tile, float]) -> Tile | None:
    return max(worth, key=worth.__getitem__, default=None)
