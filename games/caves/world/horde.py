"""The zombies, and the ground as they find it. One tile holds one of them."""

from random import Random

from ...kit.grid import BLOCKED, Grid, Tile
from .expedition import Expedition
from .layout import Layout
from .people import Zombie


class Horde:
    def __init__(
        self, expedition: Expedition, layout: Layout, strength: float, random: Random
    ) -> None:
        self._expedition, self._strength, self.random = expedition, strength, random
        self.ground = Grid(layout.width, layout.height)
        for tile in set(self.ground.tiles()) - layout.floor:
            self.ground.set_cost(tile, BLOCKED)
        self.zombies: list[Zombie] = []
        self.taken: set[Tile] = set()
        self._made = 0

    def add(self, tile: Tile, home: Tile, raiding: bool = False) -> Zombie:
        expedition, balance = self._expedition, self._expedition.balance
        menace = expedition.raids + balance.horde.spawner_menace * expedition.spawners_destroyed
        kinds = [each for each in balance.zombies.items() if each[1].from_menace <= menace]
        ((kind, stats),) = self.random.choices(kinds, [stats.share for _, stats in kinds])
        health = stats.health * self._strength * (1 + balance.horde.tougher * menace)
        self._made += 1
        zombie = Zombie(self._made, kind, stats, tile, tile, home, health, health, raiding)
        self.zombies.append(zombie)
        self.taken.add(tile)
        return zombie

    def remove(self, zombie: Zombie) -> None:
        self.zombies.remove(zombie)
        self.taken.discard(zombie.tile)
        zombie.in_sight = False
