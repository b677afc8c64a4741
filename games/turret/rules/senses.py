"""What one fighter can find out: its facts, and the answers to a tree's questions about places."""

import itertools
import math
from collections.abc import Iterator, Sequence

from ....engine.contract import Place, Region
from ...kit.grid import tile_of
from ..facts import Facts
from ..facts.tiles import TileFacts
from ..world.people import Person
from ..world.world import World

_HALF_A_TILE = 0.5


class Senses:
    """A query nearly always asks about whole tiles, so each place is first looked up as it is."""

    def __init__(self, world: World, person: Person) -> None:
        self._world, self.person = world, person
        self.facts = Facts(world, person)
        self.sees = world.terrain.sees
        self._tiles: dict[Sequence[float], TileFacts] = {}
        self._walked_from: Sequence[float] | None = None

    def places(self, action: str, region: Region | None) -> Iterator[Place]:
        """Enemies in sight for `fire`; else the tiles of a region, or with none the cover first."""
        world, person = self._world, self.person
        if action == "fire":
            points = (enemy.at for enemy in world.survey.targets(person))
        elif region is None:
            cover = sorted(world.rings.cover_spots, key=person.distance_from)
            points = dict.fromkeys(itertools.chain(cover, world.rings.of))
        else:
            points = sorted(world.rings.of, key=lambda tile: math.dist(tile, region.point[:2]))
        return (Place(*point) for point in points if region is None or point in region)

    def can(self, action: str, place: Sequence[float]) -> bool:
        if action == "fire":
            return any(self.places(action, Region.around(place, _HALF_A_TILE)))
        reachable = self._world.board.reachable
        return place in reachable or tile_of(place) in reachable

    def tile(self, place: Sequence[float]) -> TileFacts | None:
        if facts := self._tiles.get(place):
            return facts
        tile = tile_of(place)
        if tile not in self._tiles and tile in self._world.board.grid:
            self._tiles[tile] = TileFacts(self._world, self.person, tile)
        return self._tiles.get(tile)

    def walk(self, a: Sequence[float], b: Sequence[float]) -> float | None:
        """Cover, and the ground by the turret, count for more, as they do in choosing a way."""
        if a is not self._walked_from:
            self._walked_from, self._walks = a, self._world.terrain.walks_from(tile_of(a))
        return self._walks.get(b) or self._walks.get(tile_of(b))  # pyright: ignore[reportArgumentType]
