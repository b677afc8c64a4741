"""The zombies. They roam near home until they smell someone, and one tile holds one of them."""

from __future__ import annotations

import math
from random import Random
from typing import TYPE_CHECKING

from ...kit.grid import BLOCKED, SIDES, Grid, Tile
from ...kit.paths import DistanceMap, Paths
from ..balance import TICK, ticks
from .people import Person, Point, Thing, Zombie
from .walking import along

if TYPE_CHECKING:
    from .layout import Layout
    from .world import Caves

_SCENT_LASTS = ticks(1)
_DOZE = (ticks(0.5), ticks(3))
_DOZING = 0.4
_QUEUEING = ticks(0.3)
_GNAWING = 0.25


class Horde:
    def __init__(self, world: Caves, layout: Layout, random: Random) -> None:
        self._world, self._expedition, self._rules = world, world.expedition, world.balance.horde
        self._random = random
        self.ground = Grid(layout.width, layout.height)
        for tile in set(self.ground.tiles()) - layout.floor:
            self.ground.set_cost(tile, BLOCKED)
        self.zombies: list[Zombie] = []
        self._paths = Paths(self.ground)
        self._taken: set[Tile] = set()
        self._made = 0
        # Where the people were a moment ago, and the ways there once a zombie has needed them.
        self._trail: tuple[Tile, ...] = (layout.start,)
        self._scent: DistanceMap | None = None

    def has_taken(self, tile: Tile) -> bool:
        return tile in self._taken

    def add(self, tile: Tile, home: Tile, raiding: bool = False) -> Zombie:
        world, expedition = self._world, self._expedition
        menace = expedition.raids + self._rules.spawner_menace * expedition.spawners_destroyed
        kinds = [each for each in world.balance.zombies.items() if each[1].from_menace <= menace]
        ((kind, stats),) = self._random.choices(kinds, [stats.share for _, stats in kinds])
        health = stats.health * world.level.strength * (1 + self._rules.tougher * menace)
        self._made += 1
        zombie = Zombie(self._made, kind, stats, tile, tile, home, health, health, raiding)
        self.zombies.append(zombie)
        self._taken.add(tile)
        return zombie

    def remove(self, zombie: Zombie) -> None:
        self.zombies.remove(zombie)
        self._taken.discard(zombie.tile)
        zombie.in_sight = False

    def advance(self) -> None:
        tick = self._expedition.tick
        if tick % _SCENT_LASTS == 0:
            self._trail = tuple(person.tile for person in self._expedition.living)
            self._scent = None
        for zombie in self.zombies:
            if tick < zombie.dozes_until:
                continue
            if zombie.lands_at is not None:
                if tick >= zombie.lands_at:
                    self._land_blow(zombie)
            elif zombie.in_sight and (prey := self._prey(zombie)):
                zombie.hunting = True
                self._wind_up(zombie, prey)
            else:
                self._walk(zombie)

    def _prey(self, zombie: Zombie) -> Person | None:
        prey, nearest = None, self._rules.reach
        for person in self._expedition.living:
            if (gap := math.dist(person.at, zombie.at)) < nearest:
                prey, nearest = person, gap
        return prey

    def _wind_up(self, zombie: Zombie, victim: Person | Thing) -> None:
        tick = self._expedition.tick
        _turn(zombie, victim.at if isinstance(victim, Person) else victim.tile)
        if tick >= zombie.ready_at:
            zombie.victim, zombie.lands_at = victim, tick + ticks(self._rules.wind_up)
            zombie.ready_at = tick + ticks(self._rules.blow_every)

    def _land_blow(self, zombie: Zombie) -> None:
        victim, zombie.victim, zombie.lands_at = zombie.victim, None, None
        if victim is None or victim.health <= 0:
            return
        if isinstance(victim, Thing):
            self._world.show("gnaw", victim.tile, text=victim.kind)
            effort = 1 if zombie.hunting else _GNAWING
            self._world.buildings.damage(victim, zombie.stats.damage * effort)
        elif math.dist(victim.at, zombie.at) <= self._rules.blow_reach:
            self._world.combat.hurt(victim, zombie)

    def _walk(self, zombie: Zombie) -> None:
        if zombie.at == zombie.tile:
            self._choose(zombie)
        pace = 1 if zombie.hunting else self._rules.roaming_speed
        zombie.at = along(zombie.at, zombie.tile, zombie.stats.speed * pace * TICK)

    def _choose(self, zombie: Zombie) -> None:
        things, smell = self._world.things, self._rules.smell
        may_hunt = zombie.raiding or any(math.dist(zombie.tile, at) <= smell for at in self._trail)
        distance = self._to_prey(zombie.tile) if may_hunt else None
        zombie.hunting = distance is not None and (zombie.raiding or distance <= smell)
        step = self._hunt(zombie, distance or 0) if zombie.hunting else self._roam(zombie)
        if step is None:
            pause = _QUEUEING if zombie.hunting else self._random.randint(*_DOZE)
            zombie.dozes_until = self._expedition.tick + pause
        elif step in things:
            self._wind_up(zombie, things[step])
        else:
            self._taken.remove(zombie.tile)
            self._taken.add(step)
            zombie.tile = step
            _turn(zombie, step)

    def _to_prey(self, tile: Tile) -> float | None:
        if self._scent is None:
            self._scent = self._paths.to(*self._trail)
        return self._scent.distance(tile)

    def _hunt(self, zombie: Zombie, distance: float) -> Tile | None:
        x, y = zombie.tile
        towers = self._expedition.chart.by_kind["tower"]
        for dx, dy in SIDES:
            if (x + dx, y + dy) in towers:
                return x + dx, y + dy
        best, shortest = None, distance
        for step, _ in self.ground.steps(zombie.tile):
            onward = self._to_prey(step)
            if onward is not None and onward < shortest and step not in self._taken:
                best, shortest = step, onward
        return best

    def _roam(self, zombie: Zombie) -> Tile | None:
        """A pause, or a step anywhere that is not too far from home."""
        if self._random.random() < _DOZING:
            return None
        furthest = max(self._rules.roams_within, math.dist(zombie.tile, zombie.home))
        steps = [
            step
            for step, _ in self.ground.steps(zombie.tile)
            if step not in self._taken and math.dist(step, zombie.home) <= furthest
        ]
        return self._random.choice(steps) if steps else None


def _turn(zombie: Zombie, point: Point) -> None:
    zombie.facing = math.atan2(point[1] - zombie.at[1], point[0] - zombie.at[0])
