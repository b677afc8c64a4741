"""What every enemy is, whatever its trick."""

import math
from abc import ABC, abstractmethod

from ...kit.grid import Tile
from ..balance import EnemyStats
from ..kinds import EnemyKind
from .walking import Walker


class Enemy(Walker, ABC):
    def __init__(
        self, id: int, kind: EnemyKind, stats: EnemyStats, tile: Tile, toughness: float
    ) -> None:
        super().__init__(tile, stats.health * toughness)
        self.id, self.stats, self.damage = id, stats, stats.damage
        self.kind: EnemyKind = kind
        self.alive, self.slipped = True, False
        self.angle = math.pi
        self.to_go = 0.0
        """Tiles to the town, as of the last tile reached."""
        self.slowed_until = self.halted_until = 0

    @abstractmethod
    def advance(self) -> None: ...
