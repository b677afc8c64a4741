"""What the zombies do. They roam near home until they smell someone."""

import math

from ...kit.grid import SIDES, Tile
from ...kit.paths import DistanceMap, Paths
from ..kinds import TICK, ticks
from ..world.people import Person, Thing, Zombie
from ..world.world import World
from .buildings import Buildings
from .combat import Combat
from .walking import along, face

_SCENT_LASTS = ticks(1)
_DOZE = (ticks(0.5), ticks(3))
_DOZING = 0.4
_QUEUEING = ticks(0.3)
_GNAWING = 0.25


class Enemies:
    def __init__(self, world: World, buildings: Buildings, combat: Combat) -> None:
        self._world, self._expedition, self._rules = world, world.expedition, world.balance.horde
        self._buildings, self._combat = buildings, combat
        self._horde, self._random = world.horde, world.horde.random
        self._paths = Paths(world.horde.ground)
        # Where the people were a moment ago, and the ways there once a zombie has needed them.
        self._trail: tuple[Tile, ...] = (world.layout.start,)
        self._scent: DistanceMap | None = None

    def advance(self) -> None:
        tick = self._expedition.tick
        if tick % _SCENT_LASTS == 0:
            self._trail = tuple(person.tile for person in self._expedition.living)
            self._scent = None
        for zombie in self._horde.zombies:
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
        face(zombie, victim.at if isinstance(victim, Person) else victim.tile)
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
            self._buildings.damage(victim, zombie.stats.damage * effort)
        elif math.dist(victim.at, zombie.at) <= self._rules.blow_reach:
            self._combat.hurt(victim, zombie)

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
            self._horde.taken.remove(zombie.tile)
            self._horde.taken.add(step)
            zombie.tile = step
            face(zombie, step)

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
        for step, _ in self._horde.ground.steps(zombie.tile):
            onward = self._to_prey(step)
            if onward is not None and onward < shortest and step not in self._horde.taken:
                best, shortest = step, onward
        return best

    def _roam(self, zombie: Zombie) -> Tile | None:
        """A pause, or a step anywhere that is not too far from home."""
        if self._random.random() < _DOZING:
            return None
        furthest = max(self._rules.roams_within, math.dist(zombie.tile, zombie.home))
        steps = [
            step
            for step, _ in self._horde.ground.steps(zombie.tile)
            if step not in self._horde.taken and math.dist(step, zombie.home) <= furthest
        ]
        return self._random.choice(steps) if steps else None
