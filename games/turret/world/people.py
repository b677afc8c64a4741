"""The player and the companions, who have the same health, legs and gun."""

from dataclasses import dataclass

from ...kit.grid import Tile
from ..kinds import PLAYER, TICK, EnemyKind
from .board import bearing
from .walking import NEVER, SLACK, Walker
from .yard import Yard

# One job's end and the next one's start are two ticks apart, which is not a halt.
_MOMENT = 0.12


@dataclass
class Tally:
    """`shots` counts the bullets that have finished their flight."""

    shots: int = 0
    hits: int = 0
    kills: int = 0
    damage: float = 0
    knockouts: int = 0


class Person(Walker):
    def __init__(self, world: Yard, name: str, is_player: bool = False) -> None:
        self._world, self._stats = world, world.balance.fighters
        super().__init__(world.board, world.board.start, self._stats.health)
        self.name, self.is_player = name, is_player
        self.id = PLAYER if is_player else f"companion:{name}"
        self.tally = Tally()
        self.hit_by: EnemyKind = "turret"
        self.begin_round(world.board.start)

    def begin_round(self, tile: Tile) -> None:
        self.put(tile)
        self.health = self.full_health
        self.angle = bearing(tile, self.board.turret)
        self.crouched = self.has_moved = False
        self.moved_at = self._world.time
        self.fired_at = self.hit_at = self._marked_at = NEVER
        self.goal: Tile | None = None
        self.mark: Tile | None = None

    @property
    def up(self) -> bool:
        return self.health > 0

    @property
    def has_cover(self) -> bool:
        return self.tile in self.board.sheltered

    @property
    def low(self) -> bool:
        """Crouched, and not up for a shot."""
        return self.crouched and self._world.time - self.fired_at > self._stats.shows_for

    @property
    def hidden(self) -> bool:
        return self.low and self.has_cover

    @property
    def moving(self) -> bool:
        return self.has_moved and self._world.time - self.moved_at < _MOMENT

    @property
    def speed(self) -> float:
        stats = self._stats
        if self.tile in self.board.cover:
            return stats.speed * stats.climbing_speed
        return stats.speed * stats.crouched_speed if self.crouched else stats.speed

    @property
    def loads_in(self) -> float:
        """Seconds until it can fire again."""
        return max(self.fired_at + self._world.balance.gun.every - self._world.time, 0)

    @property
    def loaded(self) -> bool:
        return self.loads_in <= SLACK

    @property
    def healing(self) -> bool:
        rested = self._world.time - self.hit_at + SLACK >= self._stats.heals_after
        return rested and 0 < self.health < self.full_health

    @property
    def down_for(self) -> float:
        """Seconds until it gets up."""
        return 0 if self.up else self.hit_at + self._stats.down_for - self._world.time

    def is_shielded_from(self, distance: float) -> bool:
        return self.hidden and distance > self._stats.point_blank

    def walk(self, dx: float, dy: float, speed: float) -> None:
        super().walk(dx, dy, speed)
        if self.pace != (0, 0):
            self.moved_at, self.has_moved = self._world.time, True

    def point_at(self, tile: Tile) -> None:
        self.mark, self._marked_at, self.has_moved = tile, self._world.time, True
        self._world.show("marked", tile)

    def rest(self) -> None:
        """What a tick does to it before it acts."""
        world, stats = self._world, self._stats
        self.pace = (0.0, 0.0)
        if self.mark and world.time - self._marked_at > stats.mark_lasts:
            self.mark = None
        if self.healing:
            self.health = min(self.health + stats.healing * TICK, self.full_health)
            if self.health == self.full_health:
                world.show("healed", self.at)
                world.party.event("healed", who=self.name)
        elif not self.up and self.down_for <= 0:
            self.health = stats.gets_up_with * self.full_health
            world.show("revived", self.at)
