"""Shots, wounds and deaths. Whether a shot hits is decided here and nowhere else."""

from random import Random

from ..world.board import GIRTH, Point, along, bearing
from ..world.enemies import Enemy
from ..world.missiles import Bullet, Owner, Shell
from ..world.people import Person
from ..world.world import World
from .player_events import PlayerEvents

_PERSON_RADIUS = GIRTH + 0.1
# In a lesson a wound leaves at least this share of health.
_SPARED = 0.1


class Combat:
    def __init__(self, world: World, events: PlayerEvents, chance: Random) -> None:
        self._world, self._chance = world, chance
        self._gun, self._enemy_fire = world.balance.gun, world.balance.enemy_fire
        self._events, self._missiles = events, world.missiles

    def fire(self, person: Person, angle: float) -> None:
        person.angle, person.fired_at, person.has_moved = angle, self._world.time, True
        self._missiles.ours.append(self._bullet(person, angle, self._gun.speed, self._gun.range))
        self._world.show("shot", person.at, along(person.at, angle))

    def return_fire(self, enemy: Enemy, at: Point, pace: Point) -> None:
        """It only guesses how far to lead a target, so running helps."""
        speed = self._enemy_fire.speed
        lead = self._chance.uniform(*self._enemy_fire.leads_by) * enemy.distance_from(at) / speed
        angle = bearing(enemy.at, (at[0] + pace[0] * lead, at[1] + pace[1] * lead))
        angle += self._chance.gauss(0, self._enemy_fire.spread)
        self._missiles.theirs.append(self._bullet(enemy, angle, speed, enemy.stats.range))
        self._world.show("enemy_shot", enemy.at, along(enemy.at, angle), enemy.kind)

    def lob(self, enemy: Enemy, at: Point) -> None:
        lands_at = self._world.time + self._enemy_fire.shell_flight
        self._missiles.shells.append(Shell(self._world.new_id(), enemy, enemy.at, at, lands_at))
        self._world.show("lob", enemy.at)

    def wake_turret(self, by: Person) -> None:
        world = self._world
        if world.turret.state == "asleep":
            world.turret.become("waking", world.balance.turret.waking)
            world.show("alarm", world.turret.at)
            world.party.event("alarm", by=by.name)
            self._events.opened_fire(by)

    def wound(self, person: Person, enemy: Enemy) -> None:
        world = self._world
        least = _SPARED * person.full_health if world.level.script else 0
        damage = max(min(enemy.damage, person.health - least), 0)
        person.health, person.hit_at, person.hit_by = person.health - damage, world.time, enemy.kind
        share = damage / person.full_health
        enemy.harm += share
        world.show("hurt", person.at, text=person.id)
        world.party.event("hurt", who=person.name, enemy=enemy.kind, damage=share)
        if not person.up:
            person.crouched, person.mark = False, None
            person.tally.knockouts += 1
            world.show("down", person.at, text=person.name)
            world.party.event("knocked_out", who=person.name, enemy=enemy.kind)

    def step(self) -> None:
        self._missiles.ours = [bullet for bullet in self._missiles.ours if self._fly_ours(bullet)]
        self._missiles.theirs = [
            bullet for bullet in self._missiles.theirs if self._fly_theirs(bullet)
        ]
        self._missiles.shells = [shell for shell in self._missiles.shells if self._fall(shell)]

    def _bullet(self, by: Owner, angle: float, speed: float, limit: float) -> Bullet[Owner]:
        reach = self._world.board.flight(by.at, angle, limit)
        return Bullet(self._world.new_id(), by, by.at, angle, speed, reach)

    def _fly_ours(self, bullet: Bullet[Person]) -> bool:
        world, person = self._world, bullet.owner
        turret = world.turret
        if turret.state == "asleep" and bullet.will_touch(
            turret, world.balance.turret.wakes_within
        ):
            self.wake_turret(person)
        struck = next(
            (each for each in world.enemies if bullet.will_touch(each, each.radius)), None
        )
        if struck is None and bullet.fly():
            return True
        if struck is None:
            world.show("ricochet", bullet.at)
        if world.enemies:
            person.tally.shots += 1
            self._events.shot_landed(person, struck, bullet.flown / bullet.speed)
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
        effect = "weak_spot" if weakness > 1 else "shielded" if weakness < 1 else "hit"
        world.show(effect, along(enemy.at, bullet.angle, -enemy.radius))
        if enemy is world.turret and weakness >= 1:
            world.turret.grudge = person
        if enemy.health <= 0:
            self._kill(enemy, person)

    def _kill(self, enemy: Enemy, by: Person) -> None:
        world = self._world
        world.enemies.remove(enemy)
        by.tally.kills += 1
        if enemy is world.turret:
            world.turret.state = "wrecked"
        else:
            world.raiders.remove(enemy)
        world.show("wrecked" if enemy is world.turret else "death", enemy.at, text=enemy.kind)
        self._events.killed(enemy, by)

    def _fly_theirs(self, bullet: Bullet[Enemy]) -> bool:
        world = self._world
        for person in world.people:
            if person.up and bullet.will_touch(person, _PERSON_RADIUS):
                if person.is_shielded_from(person.distance_from(bullet.start)):
                    world.show("shielded", bullet.at)
                else:
                    self.wound(person, bullet.owner)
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
                self.wound(person, shell.owner)
        return False
