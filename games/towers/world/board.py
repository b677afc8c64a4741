"""The map, the buildings on it, and the ways across it."""

import functools

import numpy as np
import tcod.los

from ...kit.grid import BLOCKED, OPEN, Grid, Tile
from ...kit.level import TextMap
from ...kit.paths import DistanceMap, Paths
from ..balance import Balance
from ..kinds import BuildingKind, Terrain
from ..level import GATE, GRASS, QUARRY, ROCK, SPRING, START, TERRAIN, TOWN
from .buildings import Building, make_gun
from .counts import Counts


class Board:
    def __init__(self, tiles: TextMap, balance: Balance) -> None:
        self._balance = balance
        self.rows = tuple(row.replace(START, GRASS) for row in tiles.rows)
        self.town, self.gates = tiles.find(TOWN), tiles.find(GATE)
        self.town_centre = self.town[len(self.town) // 2]
        (self.quarry,), (self.spring,) = tiles.find(QUARRY), tiles.find(SPRING)
        self.start = (*tiles.find(START), self.town_centre)[0]
        self.grass = tiles.find(GRASS + START)

        rocks = tiles.find(ROCK)
        self.ground = Grid(tiles.width, tiles.height, rocks)
        self.paths = Paths(self.ground)
        # The map as enemies see it when every way is shut: a building is only slow to cross.
        self._siege = Paths(Grid(tiles.width, tiles.height, rocks))

        self.buildings: dict[Tile, Building] = {}
        self.towers: list[Building] = []
        self.version = 0
        """Rises whenever a building appears, goes or is upgraded."""
        xs, ys = np.indices(self.ground.costs.shape)
        behind, ahead = (
            np.sqrt(functools.reduce(np.minimum, ((xs - x) ** 2 + (ys - y) ** 2 for x, y in end)))
            for end in (self.town, self.gates)
        )
        self._forwardness = behind / (behind + ahead)
        self._reachable: DistanceMap | None = None
        self.counts = Counts(tiles.width, tiles.height)
        for tile in self.grass:
            self.counts.add(tile, "free_tiles")

    def terrain(self, tile: Tile) -> str:
        return self.rows[tile[1]][tile[0]]

    def terrain_name(self, tile: Tile) -> Terrain:
        return TERRAIN[self.terrain(tile)]

    def build(self, number: int, kind: BuildingKind, tile: Tile, builder: str) -> Building:
        stats = self._balance.buildings[kind]
        health = stats.health * self._balance.building.starts_at
        building = Building(number, kind, tile, builder, health, stats.health, stats.price)
        if kind == "tower":
            building.gun = make_gun(self._balance)
            self.towers.append(building)
        self.buildings[tile] = building
        self._set_costs(tile, BLOCKED, OPEN + self._balance.fighting.building_detour)
        self.counts.add_building(building, 1)
        return building

    def remove(self, building: Building) -> None:
        del self.buildings[building.tile]
        if building.gun:
            self.towers.remove(building)
        self._set_costs(building.tile, OPEN, OPEN)
        self.counts.add_building(building, -1)

    def upgrade(self, tower: Building, action: str) -> None:
        self.counts.add_building(tower, -1)
        tower.upgrade(action, self._balance)
        self.counts.add_building(tower, 1)
        self.version += 1

    def change_health(self, building: Building, change: float) -> None:
        self.counts.add_damage(building, -1)
        building.health = min(building.max_health, building.health + change)
        building.sprite = None
        self.counts.add_damage(building, 1)

    def _set_costs(self, tile: Tile, to_walk: int, to_break: int) -> None:
        self.ground.set_cost(tile, to_walk)
        self._siege.grid.set_cost(tile, to_break)
        self._reachable = None
        self.version += 1

    def way_from(self, tile: Tile) -> DistanceMap:
        """The way to the town: round the buildings if there is one, or else through them."""
        open_way = self.paths.to(*self.town)
        return open_way if tile in open_way else self._siege.to(*self.town)

    def way_length(self) -> float | None:
        lengths = map(self.paths.to(*self.town).distance, self.gates)
        return min((length for length in lengths if length is not None), default=None)

    def walk(self, start: Tile, end: Tile) -> float | None:
        """An end that can't be stood on, such as a building, counts as a step from its side."""
        starts, ends = self._footholds(start), self._footholds(end)
        lengths = map(self.paths.to(*starts).distance, ends)
        least = min((length for length in lengths if length is not None), default=None)
        if least is None or start == end:
            return least and 0
        return least + (start not in starts) + (end not in ends)

    def _footholds(self, tile: Tile) -> list[Tile]:
        if tile not in self.ground:
            return []
        return [tile] if self.ground.is_open(tile) else [at for at, _ in self.ground.steps(tile)]

    def is_clear_between(self, a: Tile, b: Tile) -> bool:
        """Whether no rock or building lies on the straight line, its ends apart."""
        if a not in self.ground or b not in self.ground:
            return False
        between = tcod.los.bresenham(min(a, b), max(a, b))[1:-1].tolist()
        return all(self.ground.is_open((x, y)) for x, y in between)

    def reachable(self, start: Tile) -> DistanceMap:
        """The tiles that can be walked to. For anyone who is not shut in, they are the same."""
        self._reachable = self._reachable or self.paths.to(self.town_centre)
        return self._reachable if start in self._reachable else self.paths.to(start)

    def would_shut(self, tile: Tile) -> bool:
        """Whether a building on `tile` would take some gate's last way to the town."""
        return self.ground.is_open(tile) and self.paths.cuts_off(tile, self.gates, self.town)

    def forwardness(self, tile: Tile) -> float:
        """From 0 at the town to 1 at the gates."""
        return self._forwardness.item(tile)

    def forward_layer(self) -> np.ndarray:
        return self._forwardness
