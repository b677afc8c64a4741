"""Blows, shots and deaths."""

import math

from ....engine.contract import Place
from ...kit.grid import Tile, tile_of
from ..actions import FIGHTS
from ..kinds import Striker, ticks
from ..world.people import Person, Zombie
from ..world.world import World
from .buildings import Buildings
from .lookout import Lookout
from .spawning import Spawning


class Combat:
    def __init__(
        self, world: World, lookout: Lookout, buildings: Buildings, spawning: Spawning
    ) -> None:
        self._lookout, self._buildings, self._spawning = lookout, buildings, spawning
        self._world, self._expedition, self._rules = world, world.expedition, world.balance.people

    def can_strike(self, person: Person) -> bool:
        struck_at = person.struck_at
        return struck_at is None or self._expedition.since(struck_at) >= self._rules.strike_every

    def in_reach(self, person: Person) -> tuple[list[Zombie], list[Tile]]:
        """The zombies and the spawners that a strike would hit."""
        reach, spawners = self._rules.reach, self._expedition.chart.by_kind["spawner"]
        near = [tile for tile in sorted(spawners) if math.dist(tile, person.at) <= reach]
        return self._expedition.zombies_within(reach, person.at), near

    def strike(self, person: Person) -> None:
        """One sweep of the blade, all the way round, if the last is long enough ago."""
        if not self.can_strike(person):
            return
        world, rules = self._world, self._rules
        person.struck_at = self._expedition.tick
        world.show("strike", person.at, text=person.name)
        zombies, spawners = self.in_reach(person)
        damage = rules.player_damage if person.is_player else rules.companion_damage
        for zombie in zombies:
            world.show("hit", zombie.at)
            self._wound(zombie, damage, "player" if person.is_player else "companion")
        for tile in spawners:
            self._batter(tile, damage)
        is_miss = person.is_player and not zombies and not spawners
        if is_miss and self._expedition.zombies_within(world.balance.habits.beside, person.at):
            world.party.event("player_misses")

    def fire_towers(self) -> None:
        world, expedition = self._world, self._expedition
        for tile in sorted(expedition.chart.by_kind["tower"]):
            tower = world.things[tile]
            if expedition.tick >= tower.ready_at and self._shoot(tile):
                tower.ready_at = expedition.tick + ticks(world.balance.towers.reload)

    def hurt(self, person: Person, zombie: Zombie) -> None:
        world = self._world
        person.health = max(0, person.health - zombie.stats.damage)
        person.hurt_at = self._expedition.tick
        world.party.event("hurt", who=person.name, zombie=zombie.kind)
        world.show("hurt", person.at, text=person.name)
        if person.task and person.action not in (*FIGHTS, "move"):
            person.task.fail("A zombie has broken off the job", "hurt")
        if not person.alive:
            world.bury(person)

    def _shoot(self, tower: Tile) -> bool:
        """At the weakest zombie in range, or else at a spawner."""
        world, chart, rules = self._world, self._expedition.chart, self._world.balance.towers
        view = self._lookout.view(tower, world.balance.things["tower"].sight)
        near = self._expedition.zombies_within(rules.range, tower)
        if zombies := [zombie for zombie in near if tile_of(zombie.at) in view]:
            target = min(zombies, key=lambda zombie: zombie.health)
            world.show("shot", tower, target.at)
            self._wound(target, rules.damage, "tower")
            return True
        for spawner in sorted(chart.by_kind["spawner"] & view):
            if math.dist(spawner, tower) <= rules.range:
                world.show("shot", tower, spawner)
                self._batter(spawner, rules.damage)
                return True
        return False

    def _batter(self, spawner: Tile, damage: float) -> None:
        world = self._world
        world.show("hit", spawner, text="spawner")
        self._spawning.alarm(spawner)
        self._buildings.damage(world.things[spawner], damage)

    def _wound(self, zombie: Zombie, damage: float, by: Striker) -> None:
        world, expedition = self._world, self._expedition
        zombie.health -= damage
        zombie.raiding, zombie.dozes_until = True, 0
        if zombie.health > 0:
            return
        world.horde.remove(zombie)
        expedition.chart.zombies.remove(zombie)
        expedition.counts[f"{by}_kills"] += 1
        world.show("death", zombie.at, text=zombie.kind)
        self._buildings.earn(zombie.stats.gold, zombie.stats.wood, zombie.at)
        world.party.event("zombie_killed", zombie=zombie.kind, by=by, place=Place(*zombie.at))
