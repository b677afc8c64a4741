"""Where the enemies walk, and so which tiles and towers are worth working on."""

import math
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, filterfalse
from typing import Any, TypeVar

import numpy as np

from ....engine.points import Points
from ....engine.tiles import tiles_of
from ....learners.sums import added
from ...kit.grid import OPEN, Grid, Tile
from ..actions import BUILDS, IMPROVEMENTS, REPAIRS, SPECIALITIES
from ..balance import Balance
from ..level import GRASS
from .board import Board
from .buildings import Building, price_of
from .shapes import within_shapes

Answer = TypeVar("Answer")
_BUSY = 0.24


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
        self._tiles = tiles_of((0, 0), board.ground.costs.shape)
        self._grass = np.array(board.grass, int).reshape(-1, 2).T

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

    def new_cover(self) -> np.ndarray:
        """`cover` for a plain tower, on every tile."""
        return self._laid.to("new cover", lambda: self._plain_cover() / len(self._board.gates))

    def layer(self, name: str, blank: Any, marks: Callable[[], Iterable[Any]]) -> np.ndarray:
        """The map, with a value on each tile that `marks` pairs with one."""

        def draw() -> np.ndarray:
            layer = np.full(self._board.ground.costs.shape, blank)
            for tile, value in marks():
                layer[tile] = value
            return layer

        return self._laid.to(("layer", name), draw)

    def in_shape(self) -> np.ndarray:
        board = self._board
        return self.layer("in shape", False, lambda: ((at, True) for at in within_shapes(board)))

    def traffic_layer(self) -> np.ndarray:
        return self.layer("traffic", 0.0, lambda: self.traffic().items())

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
        if action in BUILDS:
            return self.sites(action)  # pyright: ignore[reportReturnType]
        return self._kept.to(action, lambda: self._rank(action))

    def detours(self, tiles: Sequence[Tile]) -> list[float]:
        """For each, the share by which an obstacle there would change the enemies' time under
        fire. Many are found together far sooner than one by one."""
        board, known = self._board, self._kept.to("detours", dict)
        routes, used = self._laid.to("routes without", dict), self.traffic()
        new = [at for at in dict.fromkeys(tiles) if at not in known and self._could_turn(at, used)]
        if unknown := [tile for tile in new if tile not in routes]:
            found = board.paths.routes_without(unknown, board.gates, board.town)
            routes.update(zip(unknown, found, strict=True))
        for tile in new:
            now = self._kept.to("exposure", self._exposure)
            then = math.fsum(self.fire().ravel()[routes[tile]].tolist())
            known[tile] = (then - now) / now if now else float(then > 0)
        return [known.get(tile, 0.0) for tile in tiles]

    def _could_turn(self, tile: Tile, used: Container[Tile]) -> bool:
        """Whether an obstacle there could turn the enemies. Nobody cuts a corner, so it also stops
        a diagonal step that passes it."""
        x, y = tile
        is_beside = (x - 1, y) in used or (x + 1, y) in used
        is_passed = is_beside and ((x, y - 1) in used or (x, y + 1) in used)
        return (is_passed or tile in used) and self._board.ground.is_open(tile)

    def _hemmed_in(self) -> list[Tile]:
        """Grass on the enemies' way that is beside an obstacle, the busiest first."""

        def find() -> list[Tile]:
            board, traffic = self._board, self.traffic()
            is_open = np.zeros(np.add(board.ground.costs.shape, 2), bool)
            is_open[1:-1, 1:-1] = board.ground.costs == OPEN
            is_clear = (
                is_open[:-2, 1:-1] & is_open[2:, 1:-1] & is_open[1:-1, :-2] & is_open[1:-1, 2:]
            )
            hemmed = filterfalse(is_clear.item, traffic)
            tiles = (at for at in hemmed if board.terrain(at) == GRASS and not board.would_shut(at))
            return sorted(tiles, key=lambda tile: -traffic[tile])

        return self._laid.to("hemmed in", find)

    def _exposure(self) -> float:
        """The towers' damage a second, added up over every tile of every route."""
        return math.fsum(map(self.fire().item, chain.from_iterable(self.routes())))

    def sites(self, action: str) -> Points:
        """The free grass, best first for one of the `BUILDS`."""
        is_tower = action == "build_tower"
        return self._laid.to(("sites", is_tower), lambda: self._rank_sites(is_tower))

    def _rank_sites(self, is_tower: bool) -> Points:
        if is_tower:
            xs, ys = free = self._grass[:, self._board.ground.costs[tuple(self._grass)] > 0]
            # A tower that stands on the enemies' way turns them from it, out of its own range.
            worth = self._plain_cover()[xs, ys] * (2 * self.traffic_layer()[xs, ys] - 1)
            return self._tiles.listed(free[:, worth.argsort(kind="stable")].astype(float))
        first, others = self._hemmed_in(), self.sites("build_tower").array
        is_first = self.layer("hemmed in", False, lambda: ((tile, True) for tile in first))
        rest = others[:, ~is_first[tuple(others.astype(int))]]
        return self._tiles.listed(np.hstack([np.reshape(first, (-1, 2)).T, rest]))

    def _rank(self, action: str) -> list[Tile]:
        board = self._board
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

    def fire(self) -> np.ndarray:
        """For every tile, the damage a second of the towers that reach it."""
        return self._kept.to("fire", self._fire)

    def _fire(self) -> np.ndarray:
        shape = self._board.ground.costs.shape
        fire = np.zeros(shape)
        for tower in self._board.towers:
            assert tower.gun
            is_near = _in_range(shape, tower.tile, tower.gun.range)
            np.add(fire, tower.gun.damage_per_second, out=fire, where=is_near)
        return fire

    def traffic(self) -> dict[Tile, float]:
        """The share of enemies that cross each tile, for the tiles that any do."""
        return self._laid.to("traffic", self._count_traffic)

    def _count_traffic(self) -> dict[Tile, float]:
        traffic: dict[Tile, float] = {}
        for tile in chain.from_iterable(self.routes()):
            traffic[tile] = traffic.get(tile, 0) + 1 / len(self._board.gates)
        return traffic

    def _plain_cover(self) -> np.ndarray:
        """In proportion to `cover`, for a plain tower on every tile at once."""
        return self._laid.to("plain", self._count_cover)

    def _count_cover(self) -> np.ndarray:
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
        return cover


@lru_cache(maxsize=512)
def _in_range(shape: tuple[int, ...], tile: Tile, reach: float) -> np.ndarray:
    xs, ys = np.indices(shape)
    return np.hypot(xs - tile[0], ys - tile[1]) <= reach
