"""The turret, and the raiders that its alarm calls in."""

import math

from ...kit.grid import Tile
from ..kinds import EnemyKind, TurretState
from ..level import Round
from .board import Point, along, bearing, turn_between
from .people import Person
from .walking import Walker
from .yard import Yard


class Enemy(Walker):
    """`harm` is the damage that it has done, in shares of a fighter's health."""

    def __init__(
        self, world: Yard, settings: Round, kind: EnemyKind, tile: Tile, strength: float = 1
    ) -> None:
        self.world, self.stats = world, world.balance.enemies[kind]
        super().__init__(world.board, tile, self.stats.health * strength)
        self.id, self.radius = world.new_id(), self.stats.radius
        self.kind: EnemyKind = kind
        self.damage = self.stats.damage * settings.damage
        self.harm = 0.0
        self.ready_at = world.time + self.stats.every

    def sees(self, person: Person) -> bool:
        distance = self.distance_to(person)
        if not person.up or distance > self.stats.range or person.is_shielded_from(distance):
            return False
        return self.board.is_clear(self.at, person.at)

    def could_attack(self, point: Point) -> bool:
        """Within a second, and if whoever is there does not hide."""
        if self.distance_from(point) > self.stats.range + self.stats.speed:
            return False
        return self.kind in ("hound", "mortar") or self.world.terrain.sees(self.at, point)

    def weakness(self, angle: float) -> float:
        """What multiplies the damage of a bullet that flies at this angle."""
        return 1


class Turret(Enemy):
    """Once it has begun to aim it fires its whole burst, at where it last saw its target."""

    def __init__(self, world: Yard, settings: Round, player: Person) -> None:
        super().__init__(world, settings, "turret", world.board.turret, settings.strength)
        self.state: TurretState = "asleep"
        self.target: Person | None = None
        self.grudge: Person | None = None
        self.last_seen: Point = self.at
        self.shots_left = 0
        self.angle = bearing(player.at, self.at)

    @property
    def back(self) -> Point:
        return along(self.at, self.angle, -1)

    def threatens(self, person: Person) -> bool:
        return self.target is person and self.state in ("aiming", "firing")

    def could_attack(self, point: Point) -> bool:
        return self.state != "asleep" and super().could_attack(point)

    def has_back_to(self, point: Point) -> bool:
        return self.health > 0 and self._strikes_back(bearing(point, self.at))

    def faces(self, point: Point) -> bool:
        is_up = self.state not in ("asleep", "waking", "wrecked")
        return is_up and self._strikes_shield(bearing(point, self.at))

    def _strikes_shield(self, angle: float) -> bool:
        return abs(turn_between(self.angle, angle + math.pi)) < self.world.balance.turret.shield

    def _strikes_back(self, angle: float) -> bool:
        return abs(turn_between(self.angle, angle)) < 1

    def weakness(self, angle: float) -> float:
        gun = self.world.balance.gun
        if self.state in ("asleep", "waking"):
            return gun.ambush
        if self._strikes_shield(angle):
            return gun.from_in_front
        return gun.from_behind if self._strikes_back(angle) else 1

    def become(self, state: TurretState, seconds: float = 0) -> None:
        self.state, self.ready_at = state, self.world.time + seconds
