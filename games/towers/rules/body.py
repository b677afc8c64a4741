"""A companion's body: what its tree may ask of the game."""

import math
from collections.abc import Iterable, Iterator

from ....engine.contract import Intent, Job, Place, Refusal, Region
from ...kit.grid import Tile, tile_of
from ..actions import BUILDS, REPAIRS
from ..facts import Facts
from ..world.people import Person, Task
from ..world.world import World
from .jobs import Jobs


class Body:
    def __init__(self, world: World, jobs: Jobs, person: Person) -> None:
        self._world, self._jobs, self._person = world, jobs, person
        self.facts = Facts(world, person)

    def places(self, action: str, region: Region | None) -> Iterator[Place]:
        """In a region, nearest to its point first; with none, as the survey ranks them."""
        person, legality = self._person, self._world.legality
        if not person.up or legality.too_dear(action, None):
            return
        shared: list[Tile] = []
        for tile in self._candidates(action, region):
            if legality.refusal(person, action, tile) or (
                action == "move" and tile == person.footing
            ):
                continue
            if action in REPAIRS and legality.occupant(person, tile):
                shared.append(tile)
            else:
                yield Place(*tile)
        yield from (Place(*tile) for tile in shared)

    def start(self, intent: Intent) -> Job | Refusal:
        world, person, place = self._world, self._person, intent.place
        wanted = tile_of(place) if place and math.isfinite(sum(place)) else None
        tile = world.legality.tile_for(person, intent.action, wanted)
        if tile is None:
            return Refusal("That needs a place")
        if intent.action == "move" and tile in world.buildings:
            tile = next(iter(world.legality.beside(person, tile)), tile)
        if refusal := world.legality.refusal(person, intent.action, tile):
            return Refusal(refusal)
        task = Task(intent, tile, world.purse)
        self._jobs.begin(person, task)
        return task

    def _candidates(self, action: str, region: Region | None) -> Iterable[Tile]:
        world = self._world
        if only := world.legality.tile_for(self._person, action, None):
            return [only] if region is None or only in region else []
        if region is None:
            return world.survey.ranking(action)
        if action in BUILDS or action == "move":
            ground = world.board.ground
            (left, top), (right, bottom) = region.low[:2], region.high[:2]
            columns = range(math.ceil(max(0, left)), math.ceil(min(ground.width, right)))
            rows = range(math.ceil(max(0, top)), math.ceil(min(ground.height, bottom)))
            tiles = [(x, y) for x in columns for y in rows]
        else:
            tiles = [tile for tile in world.survey.ranking(action) if tile in region]
        point = region.point[:2]
        return sorted(tiles, key=lambda tile: math.dist(tile, point))
