"""The ground: where one can walk, what stops a bullet, and where there is cover."""

import functools
import math
from collections.abc import Iterable, Sequence

from ...kit.grid import SIDES, Grid, Tile
from ...kit.paths import Paths
from ..kinds import TileKind

FLOOR, WALL, COVER, TURRET, START = "fwctp"
Point = tuple[float, float]

# Half the side of the square that a walker takes up.
GIRTH = 0.3
# A way goes round cover, and keeps clear of the turret, unless that is this much longer.
_CLIMBING_COST, _TURRET_COST = 3, 4
_TURRET_BERTH = 2.3


class Board:
    """With no `t` the turret is on the floor nearest the middle; with no `p` the start is on
    the floor nearest the bottom left corner."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        letters = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
        self.turret = _find(letters, TURRET, ((self.width - 1) / 2, (self.height - 1) / 2))
        letters[self.turret] = TURRET
        self.start = _find(letters, START, (0, self.height))
        self.cover = frozenset(tile for tile, letter in letters.items() if letter == COVER)
        self._airspace = frozenset(tile for tile, letter in letters.items() if letter != WALL)
        self.walkable = self._airspace - {self.turret}
        self.doorstep = frozenset((self.turret[0] + x, self.turret[1] + y) for x, y in SIDES)
        self.grid = grid = Grid(self.width, self.height, letters.keys() - self.walkable)
        for tile in self.walkable:
            if tile in self.cover:
                grid.set_cost(tile, _CLIMBING_COST)
            elif math.dist(tile, self.turret) < _TURRET_BERTH:
                grid.set_cost(tile, _TURRET_COST)
        self.paths = Paths(grid)
        from_start = self.paths.to(self.start)
        self.reachable = frozenset(tile for tile in self.walkable if tile in from_start)
        self.sheltered = frozenset(near for tile in self.cover for near in grid.around(tile, 1))

    def kind_of(self, tile: Tile) -> TileKind:
        if tile in self.walkable:
            return "cover" if tile in self.cover else "floor"
        return "turret" if tile == self.turret else "wall"

    def fits(self, x: float, y: float) -> bool:
        left, right = math.floor(x + 0.5 - GIRTH), math.floor(x + 0.5 + GIRTH)
        top, bottom = math.floor(y + 0.5 - GIRTH), math.floor(y + 0.5 + GIRTH)
        free = self.walkable
        return (
            (left, top) in free
            and (right, top) in free
            and (left, bottom) in free
            and (right, bottom) in free
        )

    def slide(self, x: float, y: float, dx: float, dy: float) -> Point:
        """Where a step ends. Along a wall it keeps its pace, and it slips round a corner that
        only a shoulder has caught."""
        if self.fits(x + dx, y + dy):
            return x + dx, y + dy
        pace = math.hypot(dx, dy)
        ways = [(math.copysign(pace, dx), 0.0)] if dx else []
        ways += [(0.0, math.copysign(pace, dy))] if dy else []
        if abs(dy) > abs(dx):
            ways.reverse()
        for across, down in ways:
            if self.fits(x + across, y + down):
                return x + across, y + down
            middle_x, middle_y = round(x), round(y)
            if across and self.fits(x + across, middle_y):
                return x, y + max(-pace, min(pace, middle_y - y))
            if down and self.fits(middle_x, y + down):
                return x + max(-pace, min(pace, middle_x - x)), y
        return x, y

    def by_walk(self, start: Tile, tiles: Iterable[Tile]) -> list[Tile]:
        """`tiles`, with the shortest walk from `start` first."""
        walks = self.paths.to(start)
        return sorted(tiles, key=lambda tile: walks.distance(tile) or 0)

    def flight(self, start: Point, angle: float, limit: float) -> float:
        """How far a bullet goes before a wall stops it, up to `limit`."""
        column, row = math.floor(start[0] + 0.5), math.floor(start[1] + 0.5)
        step_x, next_x, stride_x = _crossings(start[0] - column, math.cos(angle))
        step_y, next_y, stride_y = _crossings(start[1] - row, math.sin(angle))
        airspace, flown = self._airspace, 0.0
        while flown < limit and (column, row) in airspace:
            if next_x < next_y:
                column, flown, next_x = column + step_x, next_x, next_x + stride_x
            else:
                row, flown, next_y = row + step_y, next_y, next_y + stride_y
        return min(flown, limit)

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether no wall stands between two points."""
        length = math.dist(start, end)
        return self.flight(start, bearing(start, end), length) >= length


@functools.lru_cache(maxsize=8)
def board_of(rows: tuple[str, ...]) -> Board:
    """Nothing in a match changes an arena, so matches on one map share its searches."""
    return Board(rows)


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def along(start: Point, angle: float, length: float = 1) -> Point:
    return start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)


def turn_between(angle: float, other: float) -> float:
    """The shorter turn from one angle to the other; clockwise is positive."""
    return (other - angle + math.pi) % math.tau - math.pi


def _find(letters: dict[Tile, str], wanted: str, otherwise_near: Point) -> Tile:
    found = [tile for tile, letter in letters.items() if letter == wanted]
    floor = (tile for tile, letter in letters.items() if letter == FLOOR)
    return found[0] if found else min(floor, key=lambda tile: math.dist(tile, otherwise_near))


def _crossings(offset: float, pace: float) -> tuple[int, float, float]:
    """On one axis of a ray: its direction, and its length to the first edge and between edges."""
    if not pace:
        return 0, math.inf, math.inf
    step = 1 if pace > 0 else -1
    return step, (step / 2 - offset) / pace, step / pace
