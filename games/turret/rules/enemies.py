"""The turret, and the raiders that its alarm calls in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...kit.grid import Tile
from ..kinds import TICK, EnemyKind, TurretState
from .board import Point, bearing, turn_between
from .people import Person
from .walking import SLACK, Walker

if TYPE_CHECKING:
    from .world import Yard

_SWEEP = 0.2
_ON_TARGET = 0.15


class Enemy(Walker):
    """`harm` is the damage that it has done, in shares of a fighter's health."""

    def __init__(self, world: Yard, kind: EnemyKind, tile: Tile, strength: float = 1) -> None:
        self.world, self.stats = world, world.balance.enemies[kind]
        super().__init__(world.board, tile, self.stats.health * strength)
        self.id, self.radius = next(world.ids), self.stats.radius
        self.kind: EnemyKind = kind
        self.damage = self.stats.damage * world.rounds.settings.damage
        self.harm = 0.0
        self.ready_at = world.time + self.stats.every

    def sees(self, person: Person) -> bool:
        distance = self.distance_to(person)
        if not person.up or distance > self.stats.range or person.is_shielded_from(distance):
            return False
        return self.board.is_clear(self.at, person.at)

    def weakness(self, angle: float) -> float:
        """What multiplies the damage of a bullet that flies at this angle."""
        return 1

    def act(self) -> None:
        world, self.pace = self.world, (0.0, 0.0)
        prey = min((each for each in world.people if each.up), key=self.distance_to, default=None)
        if prey is None:
            return
        distance, self.angle = self.distance_to(prey), bearing(self.at, prey.at)
        in_reach = self.sees(prey) if self.kind == "trooper" else distance <= self.stats.range
        has_line = in_reach and (self.kind != "mortar" or self.board.is_clear(self.at, prey.at))
        if not has_line or distance > self.stats.keeps:
            self._close_in(prey)
        if in_reach and world.time >= self.ready_at:
            self.ready_at = world.time + self.stats.every
            self._attack(prey)

    def _close_in(self, prey: Person) -> None:
        # They queue, so that a pack doesn't merge into one figure.
        ahead = (each for each in self.world.raiders if each.id < self.id)
        touching = [each for each in ahead if self.distance_to(each) < self.radius + each.radius]
        if any(each.distance_to(prey) <= self.distance_to(prey) for each in touching):
            return
        climbing = self.world.balance.fighters.climbing_speed
        self.walk_to(
            prey.tile, self.stats.speed * (climbing if self.tile in self.board.cover else 1)
        )

    def _attack(self, prey: Person) -> None:
        if self.kind == "hound":
            self.world.show("bite", self.at, prey.at)
            prey.wound(self)
        elif self.kind == "mortar":
            self.world.combat.lob(self, prey.at)
        else:
            self.world.combat.return_fire(self, prey.at, prey.pace)


class Turret(Enemy):
    """Once it has begun to aim it fires its whole burst, at where it last saw its target."""

    def __init__(self, world: Yard, strength: float) -> None:
        super().__init__(world, "turret", world.board.turret, strength)
        self._turret_stats = world.balance.turret
        self.state: TurretState = "asleep"
        self.target: Person | None = None
        self.grudge: Person | None = None
        self.last_seen: Point = self.at
        self._shots_left = 0
        self.angle = bearing(world.player.at, self.at)

    def threatens(self, person: Person) -> bool:
        return self.target is person and self.state in ("aiming", "firing")

    def wake(self, by: Person) -> None:
        if self.state == "asleep":
            self._become("waking", self._turret_stats.waking)
            self.world.show("alarm", self.at)
            self.world.party.event("alarm", by=by.name)
            self.world.player_events.opened_fire(by)

    def weakness(self, angle: float) -> float:
        gun = self.world.balance.gun
        if self.state in ("asleep", "waking"):
            return gun.ambush
        return gun.from_behind if abs(turn_between(self.angle, angle)) < 1 else 1

    def act(self) -> None:
        now, stats = self.world.time, self._turret_stats
        if self.state == "asleep":
            return
        if now - self.hit_at > stats.repairs_after:
            repaired = self.health + stats.repairs * self.full_health * TICK
            self.health = min(repaired, self.full_health)
        is_due = now + SLACK >= self.ready_at
        if self.state == "searching":
            self._search()
        elif self.state in ("aiming", "firing"):
            self._track(is_due)
        elif is_due:
            self.target = None
            self._become("searching")

    def _become(self, state: TurretState, seconds: float = 0) -> None:
        self.state, self.ready_at = state, self.world.time + seconds

    def _turn_to(self, point: Point) -> bool:
        wanted = turn_between(self.angle, bearing(self.at, point))
        most = self._turret_stats.turning * TICK
        self.angle = turn_between(0, self.angle + max(-most, min(most, wanted)))
        return abs(wanted) < _ON_TARGET

    def _search(self) -> None:
        if self.target is None or not self.sees(self.target):
            seen = [person for person in self.world.people if self.sees(person)]
            nearest = min(seen, key=self.distance_to, default=None)
            self.target = self.grudge if self.grudge in seen else nearest
        if self.target is None:
            self.angle = turn_between(0, self.angle + _SWEEP * self._turret_stats.turning * TICK)
        elif self._turn_to(self.target.at):
            self.last_seen, self._shots_left = self.target.at, self._turret_stats.burst
            self._become("aiming", self._turret_stats.aiming)
            self.world.show("lock_on", self.at)

    def _track(self, is_due: bool) -> None:
        pace = (0.0, 0.0)
        if self.target and self.sees(self.target):
            self.last_seen, pace = self.target.at, self.target.pace
        self._turn_to(self.last_seen)
        if is_due:
            self.world.combat.return_fire(self, self.last_seen, pace)
            self._shots_left -= 1
            if self._shots_left:
                self._become("firing", self._turret_stats.between_shots)
            else:
                self._become("reloading", self.stats.every)
