"""The seven kinds of enemy. Each walks for the town unless its own trick comes first."""

import math
from collections.abc import Iterable

from ...kit.grid import Tile
from ..kinds import TICKS_PER_SECOND, EnemyKind, ticks
from ..world.buildings import Building
from ..world.enemies import Enemy
from ..world.people import Person
from ..world.world import World
from .combat import Combat


class Marcher(Enemy):
    """A zombie or a golem, and what the other kinds have in common with them."""

    def __init__(
        self,
        world: World,
        combat: Combat,
        kind: EnemyKind,
        tile: Tile,
        toughness: float,
        ferocity: float,
    ) -> None:
        super().__init__(world.new_id(), kind, world.balance.enemies[kind], tile, toughness)
        self.damage *= ferocity
        self.to_go = world.board.way_from(tile).distance(tile) or 0.0
        self._trick_at: float = world.tick + ticks(self.stats.every)
        self._toughness = toughness
        self._stride = self.stats.speed / TICKS_PER_SECOND
        self._world, self._combat = world, combat

    def advance(self) -> None:
        now = self._world.tick
        if now >= self._trick_at and now >= self.halted_until:
            self._trick()
        if now >= self.halted_until and self.alive:
            slowed = now < self.slowed_until
            pace = self._world.balance.shots.slowed_speed if slowed else 1
            self.walk(self._stride * pace, self._next_step)

    def put(self, tile: Tile) -> None:
        self._world.board.counts.move_enemy(self.kind, self.tile, tile)
        super().put(tile)
        self.to_go = self._world.board.way_from(tile).distance(tile) or 0.0
        self._combat.enemy_arrives(self)

    def _trick(self) -> None:
        self._trick_at = math.inf

    def _rest(self, seconds: float) -> None:
        self._trick_at = self._world.tick + ticks(seconds)

    def _next_step(self, tile: Tile) -> Tile | None:
        board = self._world.board
        step = board.way_from(tile).step(tile)
        if step and (building := board.buildings.get(step)):
            self._attack(building, "strike", self._world.balance.fighting.blow_every)
            return None
        return step

    def _attack(self, target: Building | Person, effect: str, halt: float) -> None:
        place = target.tile if isinstance(target, Building) else (target.x, target.y)
        self.face(*place)
        self.halted_until = self._world.tick + ticks(halt)
        self._world.show(effect, (self.x, self.y), place)
        self._combat.harm(target, self)

    def _nearest_person(self, reach: float) -> Person | None:
        nearest = None
        for person in self._world.people:
            distance = math.dist((self.x, self.y), (person.x, person.y))
            if distance <= reach and person.up:
                nearest, reach = person, distance
        return nearest

    def _nearest_building(self, buildings: Iterable[Building], reach: float) -> Building | None:
        nearest, here = None, (self.x, self.y)
        for building in buildings:
            if (distance := math.dist(here, building.tile)) <= reach:
                nearest, reach = building, distance
        return nearest


class FireSpirit(Marcher):
    """Makes for the nearest tower or wall in sight, and hurts every one in its blast."""

    def _next_step(self, tile: Tile) -> Tile | None:
        board = self._world.board
        fuel = [each for each in board.buildings.values() if each.kind != "trench"]
        target = self._nearest_building(fuel, self.stats.sight)
        if target is None or not self.alive:
            return super()._next_step(tile)
        if math.dist(tile, target.tile) <= self.stats.reach:
            self._explode(fuel)
            return None
        beside = board.ground.around(target.tile, 1)
        return board.paths.to(*beside).step(tile) or super()._next_step(tile)

    def _explode(self, fuel: list[Building]) -> None:
        self._world.show("explosion", self.tile)
        self._combat.remove(self)
        for building in fuel:
            if math.dist(self.tile, building.tile) <= self.stats.reach:
                self._combat.harm(building, self)


class Skeleton(Marcher):
    """Chases the nearest worker in sight."""

    def _trick(self) -> None:
        fighting = self._world.balance.fighting
        if prey := self._nearest_person(fighting.arm_length):
            self._attack(prey, "strike", fighting.blow_every)

    def _next_step(self, tile: Tile) -> Tile | None:
        prey = self._nearest_person(self.stats.sight) if self.alive else None
        step = prey and self._world.board.paths.to(prey.footing).step(tile)
        return step or super()._next_step(tile)


class Archer(Marcher):
    """Halts to shoot a worker, or failing that a tower, and walks on."""

    def _trick(self) -> None:
        reach, halt = self.stats.reach, self._world.balance.fighting.archer_halts_for
        target = self._nearest_person(reach) or self._nearest_building(
            self._world.board.towers, reach
        )
        if target:
            self._attack(target, "arrow", halt)
        self._rest(self.stats.every if target else halt)


class Vampire(Marcher):
    """Teleports to the tile in reach that is nearest the town, but never into the town itself."""

    def _trick(self) -> None:
        board, reach = self._world.board, self.stats.reach
        way = board.way_from(self.tile)
        landings = [
            (way.distance(tile) or math.inf, tile)
            for tile in board.ground.around(self.tile, int(reach))
            if board.ground.is_open(tile) and math.dist(tile, self.tile) <= reach
        ]
        _, landing = min(landings)
        if landing != self.tile:
            self._world.show("blink", (self.x, self.y), landing)
            self.put(landing)
        self._rest(self.stats.every)


class Wizard(Marcher):
    """Heals the other enemies in reach."""

    def _trick(self) -> None:
        here = (self.x, self.y)
        for other in self._world.enemies:
            hurt = other.alive and other.health < other.max_health and other is not self
            if hurt and math.dist(here, (other.x, other.y)) <= self.stats.reach:
                healed = other.health + self.stats.heals * self._toughness
                other.health = min(other.max_health, healed)
                self._world.show("mend", here, (other.x, other.y))
        self._rest(self.stats.every)


BREEDS: dict[EnemyKind, type[Marcher]] = {
    "zombie": Marcher,
    "golem": Marcher,
    "fire_spirit": FireSpirit,
    "skeleton": Skeleton,
    "archer": Archer,
    "vampire": Vampire,
    "wizard": Wizard,
}
