"""What fighters and enemies have in common: a place, health, and legs."""

from __future__ import annotations

import math

from ...kit.grid import Tile, tile_of
from ..kinds import TICK
from .board import Board, Point

NEVER = -math.inf
# Times are sums of thirtieths, which floats do not hold exactly.
SLACK = 1e-6


class Walker:
    """`pace` is its velocity in the last tick, in tiles a second."""

    def __init__(self, board: Board, tile: Tile, health: float) -> None:
        self.board = board
        self.health = self.full_health = health
        self.angle = 0.0
        self.hit_at = NEVER
        self.pace: Point = (0.0, 0.0)
        self.put(tile)

    @property
    def share(self) -> float:
        return max(self.health, 0) / self.full_health

    def put(self, at: Point) -> None:
        self.at: Point = at
        self.x, self.y = at
        self.tile = tile_of(at)

    def distance_to(self, other: Walker) -> float:
        return math.dist(self.at, other.at)

    def distance_from(self, point: Point) -> float:
        return math.dist(self.at, point)

    def walk(self, dx: float, dy: float, speed: float) -> None:
        """One tick's walk in a direction."""
        scale = speed * TICK / math.hypot(dx, dy)
        x, y = self.board.slide(self.x, self.y, dx * scale, dy * scale)
        self.pace = (x - self.x) / TICK, (y - self.y) / TICK
        self.put((x, y))

    def walk_to(self, goal: Tile, speed: float) -> bool:
        """One tick along the shortest way. True once it stands in the middle of `goal`."""
        if self.distance_from(goal) <= speed * TICK:
            self.put(goal)
            return True
        x, y = self.board.paths.to(goal).step(self.tile) or goal
        self.walk(x - self.x, y - self.y, speed)
        return False

    def ahead(self, seconds: float) -> Point:
        """Where it will be if it keeps going."""
        return self.x + self.pace[0] * seconds, self.y + self.pace[1] * seconds
