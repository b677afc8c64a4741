"""What the turret and the raiders do."""

from ..kinds import TICK
from ..world.board import Point, bearing, turn_between
from ..world.enemies import Enemy, Turret
from ..world.people import Person
from ..world.walking import SLACK
from ..world.world import World
from .combat import Combat

_SWEEP = 0.1
_ON_TARGET = 0.15


class Enemies:
    def __init__(self, world: World, combat: Combat) -> None:
        self._world, self._combat, self._stats = world, combat, world.balance.turret

    def advance(self) -> None:
        for enemy in self._world.enemies:
            if isinstance(enemy, Turret):
                self._guard(enemy)
            else:
                self._raid(enemy)

    def _raid(self, raider: Enemy) -> None:
        world, raider.pace = self._world, (0.0, 0.0)
        prey = min((each for each in world.people if each.up), key=raider.distance_to, default=None)
        if prey is None:
            return
        distance, raider.angle = raider.distance_to(prey), bearing(raider.at, prey.at)
        in_reach = raider.sees(prey) if raider.kind == "trooper" else distance <= raider.stats.range
        has_line = in_reach and (
            raider.kind != "mortar" or raider.board.is_clear(raider.at, prey.at)
        )
        if not has_line or distance > raider.stats.keeps:
            self._close_in(raider, prey)
        if in_reach and world.time >= raider.ready_at:
            raider.ready_at = world.time + raider.stats.every
            self._attack(raider, prey)

    def _close_in(self, raider: Enemy, prey: Person) -> None:
        # They queue, so that a pack doesn't merge into one figure.
        ahead = (each for each in self._world.raiders if each.id < raider.id)
        touching = [
            each for each in ahead if raider.distance_to(each) < raider.radius + each.radius
        ]
        if any(each.distance_to(prey) <= raider.distance_to(prey) for each in touching):
            return
        climbing = self._world.balance.fighters.climbing_speed
        raider.walk_to(
            prey.tile, raider.stats.speed * (climbing if raider.tile in raider.board.cover else 1)
        )

    def _attack(self, raider: Enemy, prey: Person) -> None:
        if raider.kind == "hound":
            self._world.show("bite", raider.at, prey.at)
            self._combat.wound(prey, raider)
        elif raider.kind == "mortar":
            self._combat.lob(raider, prey.at)
        else:
            self._combat.return_fire(raider, prey.at, prey.pace)

    def _guard(self, turret: Turret) -> None:
        now, stats = self._world.time, self._stats
        if turret.state == "asleep":
            return
        if now - turret.hit_at > stats.repairs_after:
            repaired = turret.health + stats.repairs * turret.full_health * TICK
            turret.health = min(repaired, turret.full_health)
        is_due = now + SLACK >= turret.ready_at
        if turret.state == "searching":
            self._search(turret)
        elif turret.state in ("aiming", "firing"):
            self._track(turret, is_due)
        elif is_due:
            turret.target = None
            turret.become("searching")
        elif turret.target and turret.sees(turret.target):
            self._turn_to(turret, turret.target.at)

    def _turn_to(self, turret: Turret, point: Point) -> bool:
        wanted = turn_between(turret.angle, bearing(turret.at, point))
        most = self._stats.turning * TICK
        turret.angle = turn_between(0, turret.angle + max(-most, min(most, wanted)))
        return abs(wanted) < _ON_TARGET

    def _search(self, turret: Turret) -> None:
        if turret.target is None or not turret.sees(turret.target):
            seen = [person for person in self._world.people if turret.sees(person)]
            nearest = min(seen, key=turret.distance_to, default=None)
            turret.target = turret.grudge if turret.grudge in seen else nearest
        if turret.target is None:
            turret.angle = turn_between(0, turret.angle + _SWEEP * self._stats.turning * TICK)
        elif self._turn_to(turret, turret.target.at):
            turret.last_seen, turret.shots_left = turret.target.at, self._stats.burst
            turret.become("aiming", self._stats.aiming)
            self._world.show("lock_on", turret.at)

    def _track(self, turret: Turret, is_due: bool) -> None:
        pace = (0.0, 0.0)
        if turret.target and turret.sees(turret.target):
            turret.last_seen, pace = turret.target.at, turret.target.pace
        self._turn_to(turret, turret.last_seen)
        if is_due:
            self._combat.return_fire(turret, turret.last_seen, pace)
            turret.shots_left -= 1
            if turret.shots_left:
                turret.become("firing", self._stats.between_shots)
            else:
                turret.become("reloading", turret.stats.every)
