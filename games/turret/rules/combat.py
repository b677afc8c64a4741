"""Bullets and shells in flight. Whether a shot hits is decided here and nowhere else."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Generic, TypeVar

from ..kinds import TICK
from .board import GIRTH, Point, along, bearing
from .enemies import Enemy
from .people import Person
from .walking import Walker

if TYPE_CHECKING:
    from .world import Yard

Owner = TypeVar("Owner", bound=Walker)
_PERSON_RADIUS = GIRTH + 0.1
# A shell's blast is given this much room by anybody who is getting out of its way.
_SHELL_BERTH = 0.4


@dataclass(slots=True)
class Bullet(Generic[Owner]):
    """`reach` is how far it can fly before a wall or its range ends it."""

    id: int
    owner: Owner
    start: Point
    angle: float
    speed: float
    reach: float
    flown: float = 0
    heading: Point = field(init=False)

    def __post_init__(self) -> None:
        self.heading = math.cos(self.angle), math.sin(self.angle)

    @property
    def at(self) -> Point:
        (x, y), (across, down) = self.start, self.heading
        return x + across * self.flown, y + down * self.flown

    def will_touch(self, walker: Walker, radius: float) -> bool:
        """Whether this tick's stretch of its flight comes within `radius` of `walker`."""
        x, y, (across, down) = walker.x - self.start[0], walker.y - self.start[1], self.heading
        along = min(
            max(x * across + y * down, self.flown), self.flown + self.speed * TICK, self.reach
        )
        return math.hypot(x - across * along, y - down * along) <= radius

    def fly(self) -> bool:
        """Whether it is still in the air after this tick."""
        self.flown = min(self.flown + self.speed * TICK, self.reach)
        return self.flown < self.reach


@dataclass(frozen=True, slots=True)
class Shell:
    id: int
    owner: Enemy
    start: Point
    end: Point
    lands_at: float


class Combat:
    def __init__(self, world: Yard, chance: Random) -> None:
        self._world, self._chance = world, chance
        self._gun, self._enemy_fire = world.balance.gun, world.balance.enemy_fire
        self.clear()

    def clear(self) -> None:
        self.ours: list[Bullet[Person]] = []
        self.theirs: list[Bullet[Enemy]] = []
        self.shells: list[Shell] = []

    def fire(self, person: Person, angle: float) -> None:
        self.ours.append(self._bullet(person, angle, self._gun.speed, self._gun.range))
        self._world.show("shot", person.at, along(person.at, angle))

    def return_fire(self, enemy: Enemy, at: Point, pace: Point) -> None:
        """It only guesses how far to lead a target, so running helps."""
        speed = self._enemy_fire.speed
        lead = self._chance.uniform(*self._enemy_fire.leads_by) * enemy.distance_from(at) / speed
        angle = bearing(enemy.at, (at[0] + pace[0] * lead, at[1] + pace[1] * lead))
        angle += self._chance.gauss(0, self._enemy_fire.spread)
        self.theirs.append(self._bullet(enemy, angle, speed, enemy.stats.range))
        self._world.show("enemy_shot", enemy.at, along(enemy.at, angle), enemy.kind)

    def lob(self, enemy: Enemy, at: Point) -> None:
        lands_at = self._world.time + self._enemy_fire.shell_flight
        self.shells.append(Shell(next(self._world.ids), enemy, enemy.at, at, lands_at))
        self._world.show("lob", enemy.at)

    def will_shell(self, point: Point) -> bool:
        reach = self._enemy_fire.shell_radius + _SHELL_BERTH
        return any(math.dist(shell.end, point) < reach for shell in self.shells)

    def step(self) -> None:
        self.ours = [bullet for bullet in self.ours if self._fly_ours(bullet)]
        self.theirs = [bullet for bullet in self.theirs if self._fly_theirs(bullet)]
        self.shells = [shell for shell in self.shells if self._fall(shell)]

    def _bullet(self, by: Owner, angle: float, speed: float, limit: float) -> Bullet[Owner]:
        reach = self._world.board.flight(by.at, angle, limit)
        return Bullet(next(self._world.ids), by, by.at, angle, speed, reach)

    def _fly_ours(self, bullet: Bullet[Person]) -> bool:
        world, person = self._world, bullet.owner
        turret = world.turret
        if turret.state == "asleep" and bullet.will_touch(
            turret, world.balance.turret.wakes_within
        ):
            turret.wake(person)
        struck = next(
            (each for each in world.enemies if bullet.will_touch(each, each.radius)), None
        )
        if struck is None and bullet.fly():
            return True
        if struck is None:
            world.show("ricochet", bullet.at)
        if world.enemies:
            person.tally.shots += 1
            world.player_events.shot_landed(person, struck, bullet.flown / bullet.speed)
        if struck is not None:
            self._strike(bullet, struck)
        return False

    def _strike(self, bullet: Bullet[Person], enemy: Enemy) -> None:
        world, gun, person = self._world, self._gun, bullet.owner
        beyond = max(enemy.distance_from(bullet.start) - gun.full_damage_within, 0)
        spent = (1 - gun.damage_at_range) * beyond / (gun.range - gun.full_damage_within)
        weakness = enemy.weakness(bullet.angle)
        damage = min(gun.damage * (1 - spent) * weakness, enemy.health)
        enemy.health, enemy.hit_at = enemy.health - damage, world.time
        person.tally.hits += 1
        person.tally.damage += damage
        world.show(
            "weak_spot" if weakness > 1 else "hit", along(enemy.at, bullet.angle, -enemy.radius)
        )
        if enemy is world.turret:
            world.turret.grudge = person
        if enemy.health <= 0:
            world.kill(enemy, person)

    def _fly_theirs(self, bullet: Bullet[Enemy]) -> bool:
        world = self._world
        for person in world.people:
            if person.up and bullet.will_touch(person, _PERSON_RADIUS):
                if person.is_shielded_from(person.distance_from(bullet.start)):
                    world.show("shielded", bullet.at)
                else:
                    person.wound(bullet.owner)
                return False
        if not (flying := bullet.fly()):
            world.show("ricochet", bullet.at)
        return flying

    def _fall(self, shell: Shell) -> bool:
        world = self._world
        if world.time < shell.lands_at:
            return True
        world.show("blast", shell.end)
        for person in world.people:
            if person.up and person.distance_from(shell.end) < self._enemy_fire.shell_radius:
                person.wound(shell.owner)
        return False
