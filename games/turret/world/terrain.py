"""What a place query asks of the map, worked out once: shelter, traffic, sight and walks."""

import functools
from collections import Counter
from collections.abc import Sequence

from ...kit.grid import Tile
from ..balance import load_balance
from .board import Board
from .rings import rings_of

_SIGHT_LINES_KEPT = 16_384
_WALKS_KEPT = 512
_ON_TOP = 0.5


class Terrain:
    """`cover` and `traffic` run from 0 to 1, and leave out the tiles that have none."""

    def __init__(self, board: Board) -> None:
        self._board = board
        too_near = load_balance().fighters.point_blank
        self.cover = {
            tile: _ON_TOP if tile in board.cover else 1.0
            for tile in board.sheltered & board.walkable
            if abs(complex(*tile) - complex(*board.turret)) > too_near
        }
        self.sees = functools.lru_cache(_SIGHT_LINES_KEPT)(self._sees)
        self.walks_from = functools.lru_cache(_WALKS_KEPT)(self._walks_from)

    @functools.cached_property
    def traffic(self) -> dict[Tile, float]:
        rings = rings_of(self._board)
        outer = (tile for tile, ring in rings.of.items() if ring == "stealth")
        crossings = Counter(step for tile in outer for step in rings.to_close.route(tile))
        busiest = max(crossings.values(), default=1)
        return {tile: count / busiest for tile, count in crossings.items()}

    def _sees(self, a: Sequence[float], b: Sequence[float]) -> bool:
        return self._board.is_clear((a[0], a[1]), (b[0], b[1]))

    def _walks_from(self, start: Tile) -> dict[Tile, float | None]:
        walks = self._board.paths.to(start)
        return {tile: walks.distance(tile) for tile in self._board.walkable}


@functools.lru_cache(maxsize=8)
def terrain_of(board: Board) -> Terrain:
    return Terrain(board)
