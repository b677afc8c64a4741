"""Divides any map into its rings, and finds the spots worth standing on in each."""

import functools
import math
import statistics

from ....engine.contract import Place
from ...kit.grid import SIDES, Tile, tile_of
from ..balance import load_balance
from ..kinds import Ring
from .board import Board, along, bearing

# Cover is close-attack cover if it is less than this much further out than the innermost.
_CLOSE_BAND = 2
_HALF_A_TILE = 0.5
_WIDEST_GAP = 3
_CIRCLE_POINTS = 12
_NEAREST_KEPT = 24


class Rings:
    """`of` gives the ring of each tile that can be reached. `spots` are never empty: a map that
    lacks a ring borrows the best that it has. The gaps have none."""

    def __init__(self, board: Board) -> None:
        self._board = board
        tiles = sorted(board.reachable)
        self._radius = radius = {tile: math.dist(tile, board.turret) for tile in tiles}
        cover = [tile for tile in tiles if tile in board.cover]
        inmost, outmost = min(map(radius.__getitem__, cover)), max(map(radius.__getitem__, cover))
        self._close_within = min(inmost + _CLOSE_BAND, (inmost + outmost) / 2)
        outer = [radius[tile] for tile in cover if radius[tile] >= self._close_within]
        self._open_within = statistics.median(outer) if outer else math.inf
        self._gaps = {tile for tile in tiles if self._is_gap(tile)}
        self.of: dict[Tile, Ring] = {tile: self._ring(tile) for tile in tiles}
        self.places = [Place(*tile) for tile in tiles]
        self.spots = self._find_spots(tiles, cover)
        self.cover_spots = tuple(dict.fromkeys(self.spots["stealth"] + self.spots["close"]))
        self.circle = self._find_circle()
        self.to_close = board.paths.to(*self.spots["close"])
        self.nearest = functools.lru_cache(maxsize=4096)(self._nearest)

    def mirrored(self, tile: Tile) -> Tile:
        x, y = self._board.turret
        return 2 * x - tile[0], 2 * y - tile[1]

    def start(self, quarters: int) -> Tile:
        """The level's start, turned this many quarters round the turret."""
        board = self._board
        if quarters % 4 == 0:
            return board.start
        middle = complex(*board.turret)
        turned = middle + (complex(*board.start) - middle) * 1j**quarters
        ring = self.of[board.start]
        alike = (tile for tile in self.of if self.of[tile] == ring)
        return min(alike, key=lambda tile: abs(complex(*tile) - turned))

    def _nearest(self, ring: Ring, tile: Tile) -> list[Tile]:
        return sorted(self.spots[ring], key=lambda spot: math.dist(spot, tile))[:_NEAREST_KEPT]

    def _ring(self, tile: Tile) -> Ring:
        board, radius = self._board, self._radius
        cover = [radius.get(near, 0) for near in board.grid.around(tile, 1) if near in board.cover]
        if cover and min(cover) < self._close_within:
            return "close"
        if tile in self._gaps:
            return "gap"
        is_outside = radius[tile] > self._open_within or self._is_beyond_gap(tile)
        if cover or is_outside or not board.is_clear(tile, board.turret):
            return "stealth"
        return "action"

    def _inward(self, tile: Tile) -> Tile:
        """The straight step that leads most nearly to the turret."""
        across, down = self._board.turret[0] - tile[0], self._board.turret[1] - tile[1]
        if abs(across) > abs(down):
            return (1 if across > 0 else -1), 0
        return 0, (1 if down > 0 else -1)

    def _is_beyond_gap(self, tile: Tile) -> bool:
        in_x, in_y = self._inward(tile)
        return (tile[0] + in_x, tile[1] + in_y) in self._gaps

    def _is_gap(self, tile: Tile) -> bool:
        """A narrow opening in a line of wall or cover that runs across the way to the turret."""
        board, (x, y) = self._board, tile
        if tile in board.cover or self._radius[tile] <= self._close_within:
            return False
        in_x, in_y = self._inward(tile)
        if not (self._is_floor((x + in_x, y + in_y)) and self._is_floor((x - in_x, y - in_y))):
            return False
        width = 1
        for side in (-1, 1):
            steps = 1
            while self._is_floor((x + side * steps * in_y, y + side * steps * in_x)):
                steps += 1
            width += steps - 1
        return width <= _WIDEST_GAP

    def _is_floor(self, tile: Tile) -> bool:
        return tile in self._board.walkable and tile not in self._board.cover

    def _is_behind_cover(self, tile: Tile) -> bool:
        board, (x, y) = self._board, tile
        beside = ((x + dx, y + dy) for dx, dy in SIDES)
        return tile not in board.cover and any(
            near in board.cover and self._radius[near] < self._radius[tile] for near in beside
        )

    def _find_spots(self, tiles: list[Tile], cover: list[Tile]) -> dict[Ring, tuple[Tile, ...]]:
        board, of = self._board, self.of
        sighted = {tile for tile in tiles if board.is_clear(tile, board.turret)}
        point_blank = load_balance().fighters.point_blank + _HALF_A_TILE
        shielding = (tile for tile in tiles if self._radius[tile] > point_blank)
        behind = [tile for tile in shielding if self._is_behind_cover(tile)] or cover

        def best(ring: Ring) -> tuple[Tile, ...]:
            own = [tile for tile in behind if of[tile] == ring] or behind
            return tuple([tile for tile in own if tile in sighted] or own)

        open_ground = [tile for tile in tiles if of[tile] == "action"]
        roomy = [tile for tile in open_ground if self._radius[tile] > self._close_within]
        return {
            "stealth": best("stealth"),
            "close": best("close"),
            "action": tuple(roomy or open_ground or sorted(sighted)),
        }

    def _find_circle(self) -> list[tuple[float, Tile]]:
        """Points evenly round the action ring, each with its bearing from the turret."""
        spots, turret = self.spots["action"], self._board.turret
        reach = statistics.median_low(self._radius[tile] for tile in spots)
        points: dict[Tile, None] = {}
        for index in range(_CIRCLE_POINTS):
            angle = index * math.tau / _CIRCLE_POINTS
            ideal = tile_of(along(turret, angle, reach))
            points[min(spots, key=functools.partial(math.dist, ideal))] = None
        return [(bearing(turret, tile), tile) for tile in points]


@functools.lru_cache(maxsize=8)
def rings_of(board: Board) -> Rings:
    return Rings(board)
