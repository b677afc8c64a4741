"""Where the enemies walk, and so which tiles and towers are worth working on."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from ....learners.sums import added
from ...kit.grid import BLOCKED, SIDES, Grid, Tile
from ...kit.paths import Paths
from ..actions import BUILDS, IMPROVEMENTS, REPAIRS, SPECIALITIES
from ..balance import Balance
from ..level import GRASS
from .board import Board
from .buildings import Building, price_of

Answer = TypeVar("Answer")
_BUSY = 0.24
_AXES = ((1, 0), (0, 1))


class _Answers:
    """Keeps each answer until its subject's `version` changes."""

    def __init__(self, subject: Board | Grid) -> None:
        self._subject, self._version = subject, -1
        self._answers: dict[Hashable, Any] = {}

    def to(self, question: Hashable, work_out: Callable[[], Answer]) -> Answer:
        if self._version != self._subject.version:
            self._version = self._subject.version
            self._answers.clear()
        if question not in self._answers:
            self._answers[question] = work_out()
        return self._answers[question]


class Survey:
    """Each answer is worked out when first asked for, and kept until the buildings change. Those
    that don't depend on the guns outlast an upgrade."""

    def __init__(self, board: Board, balance: Balance) -> None:
        self._board, self._balance = board, balance
        self._kept, self._laid = _Answers(board), _Answers(board.ground)
        self._covers: tuple[list[list[Tile]], dict[tuple[Tile, float], float]] = ([], {})

    def routes(self) -> list[list[Tile]]:
        """The enemies' way from each gate."""
        board = self._board
        return self._laid.to("routes", lambda: [board.way_from(at).route(at) for at in board.gates])

    def busy_tiles(self) -> list[Tile]:
        """The tiles that at least a quarter of the enemies cross."""
        return [tile for tile, share in self.traffic().items() if share >= _BUSY]

    def cover(self, tile: Tile, reach: float | None = None) -> float:
        """How many tiles of its way the average enemy walks within a gun's `reach` of `tile`."""
        reach = reach or self._balance.gun.range
        covers = self._laid.to("covers", self._covers_for_routes)
        if (tile, reach) not in covers:
            near = (share for at, share in self.traffic().items() if math.dist(at, tile) <= reach)
            covers[tile, reach] = added(near)
        return covers[tile, reach]

    def new_cover(self, tile: Tile) -> float:
        """`cover` for a plain tower, to be asked of hundreds of tiles."""
        return self._laid.to("plain", self._plain_cover)[tile[0]][tile[1]] / len(self._board.gates)

    def _covers_for_routes(self) -> dict[tuple[Tile, float], float]:
        """Most changes to the buildings leave the routes, and so every cover, as they were."""
        if self._covers[0] != self.routes():
            self._covers = (self.routes(), {})
        return self._covers[1]

    def ranking(self, action: str) -> Sequence[Tile]:
        """The tiles where `action` might be done, best first. Some may be illegal just now."""
        board = self._board
        if action in REPAIRS:
            kind = REPAIRS[action]
            weak = [each for each in board.buildings.values() if each.kind == kind and each.weak]
            return [each.tile for each in sorted(weak, key=lambda each: each.share)]
        answers = self._laid if action in BUILDS else self._kept
        return answers.to(action, lambda: self._rank(action))

    def detour(self, tile: Tile) -> float:
        """The share by which an obstacle on `tile` would change the enemies' time under fire."""
        (x, y), used = tile, self.traffic()
        # Nobody cuts a corner, so an obstacle also stops a diagonal step that passes it.
        is_corner = all({(x + dx, y + dy), (x - dx, y - dy)} & used.keys() for dx, dy in _AXES)
        if not self._board.ground.is_open(tile) or not (tile in used or is_corner):
            return 0.0
        now = self._kept.to("exposure", lambda: self._exposure(self.routes()))
        routes = self._laid.to(tile, partial(self._routes_without, tile))
        then = self._kept.to(tile, partial(self._exposure, routes))
        return (then - now) / now if now else float(then > 0)

    def _hemmed_in(self) -> list[Tile]:
        """Grass on the enemies' way that is beside an obstacle, the busiest first."""

        def find() -> list[Tile]:
            board, traffic = self._board, self.traffic()
            tiles = [
                (x, y)
                for x, y in traffic
                if board.terrain((x, y)) == GRASS
                and not all(board.ground.is_open((x + dx, y + dy)) for dx, dy in SIDES)
                and not board.would_shut((x, y))
            ]
            return sorted(tiles, key=lambda tile: -traffic[tile])

        return self._laid.to("hemmed in", find)

    def _routes_without(self, tile: Tile) -> list[list[Tile]]:
        board = self._board
        way = Paths(board.ground.with_cost(tile, BLOCKED)).to(*board.town)
        return [way.route(gate) for gate in board.gates]

    def _exposure(self, routes: list[list[Tile]]) -> float:
        """The towers' damage a second, added up over every tile of every route."""
        fire = self._kept.to("fire", self._fire)
        return math.fsum([fire[x][y] for route in routes for x, y in route])

    def _rank(self, action: str) -> list[Tile]:
        board = self._board
        if action == "build_tower":
            cover, traffic = self._laid.to("plain", self._plain_cover), self.traffic()
            free = (tile for tile in board.grass if tile not in board.buildings)
            # A tower that stands on the enemies' way turns them from it, out of its own range.
            return sorted(free, key=lambda at: cover[at[0]][at[1]] * (2 * traffic.get(at, 0) - 1))
        if action in ("build_wall", "build_trench"):
            return list(dict.fromkeys([*self._hemmed_in(), *self.ranking("build_tower")]))
        if action in SPECIALITIES or action in IMPROVEMENTS:
            plain = action in SPECIALITIES
            towers = [each for each in board.towers if (each.speciality == "plain") == plain]
            return [each.tile for each in sorted(towers, key=lambda at: -self._gain(at, action))]
        if action == "delete_tower":
            return sorted((tower.tile for tower in board.towers), key=self.cover)
        return sorted(board.ground.tiles(), key=lambda tile: math.dist(tile, board.town_centre))

    def _gain(self, tower: Building, action: str) -> float:
        """What an upgrade is worth for each piece of gold."""
        after = tower.gun_after(action, self._balance)
        if action in SPECIALITIES:
            return self.cover(tower.tile, after.range)
        extra = tower.extra_damage(action, self._balance)
        return extra * self.cover(tower.tile, after.range) / price_of(action, tower, self._balance)

    def fire_on(self, tile: Tile) -> float:
        """The damage a second of the towers that reach `tile`."""
        return self._kept.to("fire", self._fire)[tile[0]][tile[1]]

    def _fire(self) -> list[list[float]]:
        shape = self._board.ground.costs.shape
        fire = np.zeros(shape)
        for tower in self._board.towers:
            assert tower.gun
            fire[_in_range(shape, tower.tile, tower.gun.range)] += tower.gun.damage_per_second
        return [column.tolist() for column in fire]

    def traffic(self) -> dict[Tile, float]:
        """The share of enemies that cross each tile, for the tiles that any do."""
        return self._laid.to("traffic", self._count_traffic)

    def _count_traffic(self) -> dict[Tile, float]:
        traffic: dict[Tile, float] = {}
        for tile in chain.from_iterable(self.routes()):
            traffic[tile] = traffic.get(tile, 0) + 1 / len(self._board.gates)
        return traffic

    def _plain_cover(self) -> list[list[int]]:
        """In proportion to `cover`, for a plain tower on every tile at once."""
        ground, reach = self._board.ground, self._balance.gun.range
        edge = int(reach)
        crossings = np.zeros((ground.width + 2 * edge, ground.height + 2 * edge), dtype=int)
        for (x, y), share in self.traffic().items():
            crossings[x + edge, y + edge] = round(share * len(self._board.gates))
        cover = np.zeros((ground.width, ground.height), dtype=int)
        for dx in range(2 * edge + 1):
            for dy in range(2 * edge + 1):
                if math.dist((dx, dy), (edge, edge)) <= reach:
                    cover += crossings[dx : dx + ground.width, dy : dy + ground.height]
        return cover.tolist()


@lru_cache(maxsize=512)
def _in_range(shape: tuple[int, ...], tile: Tile, reach: float) -> np.ndarray:
    xs, ys = np.indices(shape)
    return np.hypot(xs - tile[0], ys - tile[1]) <= reach
