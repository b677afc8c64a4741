"""Carves a cave: a room in each leaf of a quadtree, tunnels between, then cellular automata."""

import itertools
import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
import tcod.los

from ...kit.grid import Grid, Tile
from ...kit.paths import Paths

_SMALLEST_CELL = 11
# A cell this small may stay whole, which makes a hall among the rooms.
_LARGEST_HALL = 28
_HALL_CHANCE = 0.15
_LOOP_CHANCE = 0.45
_BEND = 3
# The chance of floor falls from certain at this share of a room's radius to none at the next.
_ROOM_CORE, _ROOM_RIM = 0.3, 1.45
# The least and the most of its cell that a room spans, each way.
_ROOM_SPAN = (0.62, 0.95)
_TUNNEL_SIDE_CHANCE = 0.56
_SMOOTHINGS = 2
_NEIGHBOURS_TO_BE_FLOOR = 5


class Cell(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def middle(self) -> Tile:
        return self.left + self.width // 2, self.top + self.height // 2

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] - self.left < self.width and 0 <= tile[1] - self.top < self.height


@dataclass(frozen=True)
class Hollow:
    """Every tile of `floor` can be walked to from every other, and each room's middle is floor."""

    floor: frozenset[Tile]
    rooms: list[Cell]


def carve(width: int, height: int, random: Random) -> Hollow:
    tunnels: list[tuple[Tile, Tile]] = []
    rooms = _divide(Cell(1, 1, width - 2, height - 2), random, tunnels)
    dug = np.zeros((width, height), dtype=bool)
    for start, end in tunnels:
        for tile in _tunnel(start, end, random):
            dug[tile] = True
    chance = np.where(_neighbours(dug) > 0, _TUNNEL_SIDE_CHANCE, 0.0)
    for room in rooms:
        chance = np.maximum(chance, _room_chance(room, width, height, random))
    noise = np.array([random.random() for _ in range(width * height)]).reshape(width, height)
    floor = (noise < chance) | dug
    for _ in range(_SMOOTHINGS):
        # The tunnels are dug again each time, so no smoothing can close one.
        floor = (_neighbours(floor) >= _NEIGHBOURS_TO_BE_FLOOR) | dug
    floor[[0, -1], :] = floor[:, [0, -1]] = False
    grid = Grid(width, height, [(x, y) for x, y in np.argwhere(~floor).tolist()])
    joined = Paths(grid).to(rooms[0].middle)
    return Hollow(frozenset(tile for tile in grid.tiles() if tile in joined), rooms)


def _divide(
    cell: Cell, random: Random, tunnels: list[tuple[Tile, Tile]], depth: int = 0
) -> list[Cell]:
    """The leaves below `cell`. Adds the tunnels that join them."""
    may_stay_whole = depth > 0 and max(cell.width, cell.height) <= _LARGEST_HALL
    if may_stay_whole and random.random() < _HALL_CHANCE:
        return [cell]
    columns, rows = _halves(cell.left, cell.width, random), _halves(cell.top, cell.height, random)
    if len(columns) == len(rows) == 1:
        return [cell]
    quarters = {
        (column, row): _divide(Cell(left, top, width, height), random, tunnels, depth + 1)
        for column, (left, width) in enumerate(columns)
        for row, (top, height) in enumerate(rows)
    }
    sides = [pair for pair in itertools.combinations(quarters, 2) if math.dist(*pair) == 1]
    if len(sides) > 1 and random.random() > _LOOP_CHANCE:
        sides.remove(random.choice(sides))
    for one, other in sides:
        pairs = ((a.middle, b.middle) for a in quarters[one] for b in quarters[other])
        tunnels.append(min(pairs, key=lambda pair: math.dist(*pair)))
    return [room for rooms in quarters.values() for room in rooms]


def _halves(start: int, length: int, random: Random) -> list[tuple[int, int]]:
    if length < 2 * _SMALLEST_CELL:
        return [(start, length)]
    least = max(_SMALLEST_CELL, length * 2 // 5)
    cut = random.randint(least, length - least)
    return [(start, cut), (start + cut, length - cut)]


def _tunnel(start: Tile, end: Tile, random: Random) -> list[Tile]:
    """A bent line whose tiles share sides, so that it needs no diagonal step."""
    x, y = ((a + b) // 2 + random.randint(-_BEND, _BEND) for a, b in zip(start, end, strict=True))
    line = [*tcod.los.bresenham(start, (x, y)).tolist(), *tcod.los.bresenham((x, y), end).tolist()]
    tiles = [start]
    for x, y in line:
        tiles += [(x, tiles[-1][1]), (x, y)]
    return tiles


def _room_chance(room: Cell, width: int, height: int, random: Random) -> np.ndarray:
    wide, high = (side / 2 * random.uniform(*_ROOM_SPAN) for side in (room.width, room.height))
    across = (np.arange(width)[:, None] - room.middle[0]) / wide
    down = (np.arange(height)[None, :] - room.middle[1]) / high
    return (_ROOM_RIM - np.sqrt(across**2 + down**2)) / (_ROOM_RIM - _ROOM_CORE)


def _neighbours(tiles: np.ndarray) -> np.ndarray:
    """How many of the nine tiles round each one, itself among them, are set."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(tiles, 1), (3, 3))
    return windows.sum(axis=(2, 3))
