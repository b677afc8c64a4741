"""A worker's body: what a tree, or a placer that watches the player, may ask of the game."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from ....engine.contract import Intent, Job, Place, Refusal, Region
from ....engine.points import Points
from ...kit.grid import Tile, read_tiles, tile_of
from ..actions import BUILDS, REPAIRS
from ..facts import Facts
from ..facts.layers import LAYERS
from ..facts.tiles import TileFacts
from ..world.people import Person, Task
from ..world.world import World
from .jobs import Jobs


class Body:
    def __init__(self, world: World, jobs: Jobs, person: Person) -> None:
        self._world, self._jobs, self._person = world, jobs, person
        self.facts = Facts(world, person)
        tiles = world.board.ground.tiles()
        self._tiles: dict[object, TileFacts] = {at: TileFacts(world, at) for at in tiles}
        self._checked: tuple[object, Any] = (None, None)

    def places(self, action: str, region: Region | None) -> Iterable[Place]:
        """In a region, nearest to its point first; with none, as the survey ranks them."""
        if not self._person.up or self._world.legality.too_dear(action, None):
            return ()
        is_all = action in BUILDS and region is None
        return self._sites(action) if is_all else self._offered(action, region)

    def _offered(self, action: str, region: Region | None) -> Iterator[Place]:
        person, legality = self._person, self._world.legality
        shared: list[Tile] = []
        for tile in self._candidates(action, region):
            if not self._allows(action, tile):
                continue
            if action in REPAIRS and legality.occupant(person, tile):
                shared.append(tile)
            else:
                yield Place(*tile)
        yield from (Place(*tile) for tile in shared)

    def can(self, action: str, place: Sequence[float]) -> bool:
        tile = _tile_at(place)
        if tile is None or self._world.legality.tile_for(self._person, action, tile) != tile:
            return False
        # Walls can be pulled down too, but `places` offers only towers.
        is_offered = action != "delete_tower" or tile in self._world.survey.ranking(action)
        return is_offered and self._allows(action, tile)

    def tile(self, place: tuple[float, ...]) -> TileFacts | None:
        # Mostly it is a whole tile already.
        return self._tiles.get(place) or self._tiles.get(_tile_at(place))

    def tile_facts(self, name: str, places: np.ndarray) -> np.ndarray | None:
        if name not in LAYERS:
            return None
        world = self._world
        return read_tiles(places, world.board.ground.costs.shape, partial(LAYERS[name], world))

    def sees(self, a: Sequence[float], b: Sequence[float]) -> bool:
        start, end = _tile_at(a), _tile_at(b)
        return bool(start and end and self._world.board.is_clear_between(start, end))

    def walk(self, a: Sequence[float], b: Sequence[float]) -> float | None:
        start, end = _tile_at(a), _tile_at(b)
        return start and end and self._world.board.walk(start, end)

    def start(self, intent: Intent) -> Job | Refusal:
        world, person, place = self._world, self._person, intent.place
        tile = world.legality.tile_for(person, intent.action, _tile_at(place) if place else None)
        if tile is None:
            return Refusal("That needs a place", "unsuitable")
        if intent.action == "move" and tile in world.buildings:
            tile = next(iter(world.legality.beside(person, tile)), tile)
        if refusal := world.legality.refusal(person, intent.action, tile):
            return refusal
        task = Task(intent, tile, world.purse)
        self._jobs.begin(person, task)
        return task

    def _sites(self, action: str) -> Points:
        """A tree asks for one kind of building after another, and the same tiles suit them all."""
        world = self._world
        sites = world.survey.sites(action)
        if self._checked[0] != (now := world.legality.situation()):
            is_allowed = np.ones(world.board.ground.costs.shape, bool)
            for at in world.legality.doubtful_sites(self._person, sites.array):
                tile = tile_of(sites[at])
                is_allowed[tile] = self._allows(action, tile)
            self._checked = (now, is_allowed)
        return sites.only(self._checked[1][tuple(sites.array.astype(int))].tobytes())

    def _allows(self, action: str, tile: Tile) -> bool:
        is_there = action == "move" and tile == self._person.footing
        return not is_there and not self._world.legality.refusal(self._person, action, tile)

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


def _tile_at(place: Sequence[float]) -> Tile | None:
    return tile_of(place) if math.isfinite(sum(place)) else None
