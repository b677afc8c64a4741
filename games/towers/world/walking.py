"""Anyone who walks from the middle of one tile to the middle of the next."""

import math
from collections.abc import Callable

from ...kit.grid import Tile


class Walker:
    def __init__(self, tile: Tile, health: float) -> None:
        self.health = self.max_health = health
        self.angle = 0.0
        self.x: float = tile[0]
        self.y: float = tile[1]
        self.tile = tile
        """The last tile reached."""
        self.heading: Tile | None = None
        """The tile being stepped to. A step once begun is always finished."""

    @property
    def share(self) -> float:
        return max(0.0, self.health / self.max_health)

    @property
    def footing(self) -> Tile:
        """Where the next step will start from."""
        return self.heading or self.tile

    def put(self, tile: Tile) -> None:
        self.x, self.y = self.tile = tile
        self.heading = None

    def face(self, x: float, y: float) -> None:
        if (x, y) != (self.x, self.y):
            self.angle = math.atan2(y - self.y, x - self.x)

    def covers(self, tile: Tile) -> bool:
        """Whether it is on `tile`, or stepping to it or past its corner."""
        (x, y), (to_x, to_y) = self.tile, self.footing
        return tile[0] in (x, to_x) and tile[1] in (y, to_y)

    def walk(self, distance: float, next_step: Callable[[Tile], Tile | None]) -> bool:
        """Go `distance` further, asking for the way at each tile. False if it stood still."""
        moved = False
        while distance > 0:
            heading = self.heading
            if heading is None:
                heading = self.heading = next_step(self.tile)
                if heading is None:
                    break
                self.face(*heading)
            moved, x, y = True, self.x, self.y
            dx, dy = heading[0] - x, heading[1] - y
            gap = math.sqrt(dx * dx + dy * dy)
            if gap > distance:
                self.x, self.y = x + dx * distance / gap, y + dy * distance / gap
                break
            self.put(heading)
            distance -= gap
        return moved
