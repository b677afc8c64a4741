"""What stands where as a match begins: read from a drawn map, or scattered through a new cave."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from ...kit.grid import BLOCKED, SIDES, Grid, Tile, tile_of
from ...kit.level import TextMap
from ...kit.paths import Paths
from ..kinds import ThingKind
from ..level import ROCK, START, THINGS, ZOMBIE, CaveSettings, CavesLevel
from .carving import Cell, carve

# No zombie starts within this walk of the player.
_PEACE = 16
# Nor does any house or spawner stand within this one.
_DOORSTEP = 5
# Houses are spread from the first room to this share of the way to the furthest.
_LAST_HOUSE = 0.55
_GROVE_SCATTER = 2.0


@dataclass
class Layout:
    width: int
    height: int
    floor: frozenset[Tile]
    start: Tile
    things: dict[Tile, ThingKind] = field(default_factory=dict)
    zombies: list[Tile] = field(default_factory=list)


def lay_out(level: CavesLevel, houses: int, random: Random) -> Layout:
    return _read(level.map) if level.map else _Furnisher(level.cave, random).furnish(houses)


def _read(tiles: TextMap) -> Layout:
    letters = {tile_of(place): letter for place, letter in tiles}
    return Layout(
        tiles.width,
        tiles.height,
        frozenset(tile for tile, letter in letters.items() if letter != ROCK),
        tiles.find(START)[0],
        {tile: THINGS[letter] for tile, letter in letters.items() if letter in THINGS},
        [tile for tile, letter in letters.items() if letter == ZOMBIE],
    )


class _Furnisher:
    """Nothing is put where it would cut the cave in two, or beside a spawner or a house."""

    def __init__(self, settings: CaveSettings, random: Random) -> None:
        self._settings, self._random = settings, random
        width, height = settings.width, settings.height
        hollow = carve(width, height, random)
        corner = random.choice((0, width)), random.choice((0, height))
        start = min((room.middle for room in hollow.rooms), key=lambda at: math.dist(at, corner))
        self._layout = Layout(width, height, hollow.floor, start)
        rock = set(itertools.product(range(width), range(height))) - hollow.floor
        self._grid = Grid(width, height, rock)
        ways = Paths(self._grid).to(start)
        self._walk = {tile: ways.distance(tile) or 0 for tile in sorted(hollow.floor)}
        self._rooms = sorted(hollow.rooms, key=lambda room: self._walk[room.middle])
        self._kept_clear = set(self._grid.around(start, 1))

    def furnish(self, houses: int) -> Layout:
        settings, rooms = self._settings, self._rooms
        last = _LAST_HOUSE * (len(rooms) - 1)
        homes = [rooms[round(last * number / max(1, houses - 1))] for number in range(houses)]
        for room in self._lairs(homes):
            self._landmark("spawner", room)
        for room in homes:
            self._landmark("house", room)
        for room in rooms:
            self._stock(room)
        for room in rooms:
            wild = [tile for tile in self._open_in(room) if self._walk[tile] > _PEACE]
            count = min(len(wild), self._about(settings.zombies))
            self._layout.zombies += self._random.sample(wild, count)
        return self._layout

    def _lairs(self, homes: list[Cell]) -> list[Cell]:
        """Rooms as far as may be from the start and from each other."""
        rooms = [room for room in self._rooms[1:] if room not in homes] or self._rooms[-1:]
        lairs: list[Cell] = []
        for _ in range(self._settings.spawners):
            taken = [self._layout.start, *(lair.middle for lair in lairs)]
            room_to_spare = {
                room: min(math.dist(room.middle, at) for at in taken) for room in rooms
            }
            lairs.append(max(rooms, key=room_to_spare.__getitem__))
        return lairs

    def _landmark(self, kind: ThingKind, room: Cell) -> None:
        for tile in sorted(self._walk, key=lambda tile: math.dist(tile, room.middle)):
            yard = list(self._grid.around(tile, 1))
            is_free = self._walk[tile] >= _DOORSTEP and all(map(self._grid.is_open, yard))
            if is_free and self._put(kind, [tile], 1):
                self._kept_clear.update(yard)
                return

    def _stock(self, room: Cell) -> None:
        floor = self._layout.floor
        tiles = self._open_in(room)
        edge = [(x, y) for x, y in tiles if any((x + a, y + b) not in floor for a, b in SIDES)]
        self._random.shuffle(edge)
        # The first room always has both, so that there is something to learn on.
        least = 1 if room is self._rooms[0] else 0
        mines, trees = self._settings.mines, self._settings.trees
        self._put("mine", edge, max(least, self._about(mines)) if mines else 0)
        grove = edge[-1] if edge else room.middle
        scattered = {
            tile: math.dist(tile, grove) + self._random.uniform(0, _GROVE_SCATTER) for tile in tiles
        }
        nearest = sorted(tiles, key=scattered.__getitem__)
        self._put("tree", nearest, max(least, self._about(trees)) if trees else 0)

    def _put(self, kind: ThingKind, tiles: Iterable[Tile], most: int) -> int:
        grid, count = self._grid, 0
        for tile in tiles:
            if count == most:
                break
            if grid.is_open(tile) and tile not in self._kept_clear and not grid.is_pinch(tile):
                grid.set_cost(tile, BLOCKED)
                self._layout.things[tile] = kind
                count += 1
        return count

    def _open_in(self, room: Cell) -> list[Tile]:
        return [tile for tile in self._walk if room.holds(tile) and self._grid.is_open(tile)]

    def _about(self, mean: float) -> int:
        return int(self._random.uniform(mean / 2, mean * 3 / 2) + self._random.random())
