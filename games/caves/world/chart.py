"""The party's map: each tile as it was when last in sight, and nothing else."""

import itertools
import math
import typing
from collections.abc import Iterable
from typing import NamedTuple

from ...kit.grid import BLOCKED, OPEN, SIDES, Grid, Tile
from ...kit.paths import Paths
from ..kinds import ThingKind
from .people import BUILDINGS, Zombie

UNSEEN, ROCK, FLOOR = "?#."
_CHOKE_SPACING = 6


class Sighting(NamedTuple):
    """`share` is of full health. A house is `vacant` once its companion has come out."""

    kind: ThingKind
    share: float
    vacant: bool = False


class Chart:
    """`grid` is where the party knows that it can walk, and `frontier` is the part of that which
    borders on the unseen. Each choke point is the row of tiles across a narrow passage."""

    def __init__(self, width: int, height: int) -> None:
        self.grid = Grid(width, height, itertools.product(range(width), range(height)))
        self.paths = Paths(self.grid)
        self.rows = [UNSEEN * width] * height
        self.unseen = set(self.grid.tiles())
        self.floor: set[Tile] = set()
        self.frontier: set[Tile] = set()
        self.chokes: list[tuple[Tile, ...]] = []
        self.choke_tiles: set[Tile] = set()
        self.things: dict[Tile, Sighting] = {}
        self.by_kind: dict[str, set[Tile]] = {kind: set() for kind in typing.get_args(ThingKind)}
        """Houses are listed only while someone waits inside."""
        self.ruins: list[Tile] = []
        self.lit: frozenset[Tile] = frozenset()
        self.zombies: list[Zombie] = []
        """Those in sight now."""

    def reveal(self, floor: Iterable[Tile], rock: Iterable[Tile]) -> None:
        new = {**dict.fromkeys(floor, FLOOR), **dict.fromkeys(rock, ROCK)}
        self.unseen.difference_update(new)
        for (x, y), letter in new.items():
            self.rows[y] = self.rows[y][:x] + letter + self.rows[y][x + 1 :]
            if letter == FLOOR:
                self.floor.add((x, y))
                self.grid.set_cost((x, y), OPEN)
        for tile in {*new, *((x + dx, y + dy) for x, y in new for dx, dy in SIDES)} & self.floor:
            self._review_frontier(tile)

    def note(self, tile: Tile, sighting: Sighting | None) -> None:
        """What stands on a tile of floor, if anything."""
        if before := self.things.pop(tile, None):
            self.by_kind[before.kind].discard(tile)
        if sighting:
            self.things[tile] = sighting
            if not sighting.vacant:
                self.by_kind[sighting.kind].add(tile)
        self.grid.set_cost(tile, BLOCKED if sighting and sighting.kind not in BUILDINGS else OPEN)
        self._review_frontier(tile)

    def add_choke(self, span: tuple[Tile, ...]) -> None:
        """A long tunnel is narrow all along, so those near a known one are passed over."""
        if all(math.dist(span[0], other[0]) >= _CHOKE_SPACING for other in self.chokes):
            self.chokes.append(span)
            self.choke_tiles.update(span)

    def darkness(self, tile: Tile, reach: int) -> float:
        """The share of the square round a tile that is unseen. Off the map, nothing is."""
        x, y = tile
        left, rows = max(0, x - reach), self.rows[max(0, y - reach) : y + reach + 1]
        return sum([row.count(UNSEEN, left, x + reach + 1) for row in rows]) / (2 * reach + 1) ** 2

    def _review_frontier(self, tile: Tile) -> None:
        x, y = tile
        if self.grid.is_open(tile) and any((x + dx, y + dy) in self.unseen for dx, dy in SIDES):
            self.frontier.add(tile)
        else:
            self.frontier.discard(tile)
