"""Where zombies come from: each spawner keeps a brood, defends itself, and joins in raids."""

from dataclasses import dataclass
from random import Random

from ...kit.grid import Tile
from ..kinds import ticks
from ..world.world import World

_RAIDING_SPAWNERS = 2


@dataclass(slots=True)
class _Lair:
    tile: Tile
    next_at: int = 0
    calm_at: int = 0
    raiders_due: int = 0


class Spawning:
    def __init__(self, world: World, random: Random) -> None:
        self._world, self._expedition, self._rules = world, world.expedition, world.balance.spawners
        self._random = random
        spawners = [tile for tile, thing in world.things.items() if thing.kind == "spawner"]
        self._lairs = {tile: _Lair(tile) for tile in spawners}

    def alarm(self, tile: Tile) -> None:
        lair, tick = self._lairs[tile], self._expedition.tick
        if tick >= lair.calm_at:
            lair.next_at = min(lair.next_at, tick + ticks(self._rules.raider_every))
        lair.calm_at = tick + ticks(self._rules.alarmed_for)

    def advance(self) -> None:
        tick = self._expedition.tick
        if tick >= self._expedition.next_raid_at:
            self._raid()
        for lair in self._lairs.values():
            if tick >= lair.next_at and self._stands(lair):
                lair.next_at = tick + ticks(self._spawn(lair))

    def _stands(self, lair: _Lair) -> bool:
        thing = self._world.things.get(lair.tile)
        return thing is not None and thing.kind == "spawner"

    def _raid(self) -> None:
        world, expedition, sizes = self._world, self._expedition, self._world.balance.raids
        standing = list(filter(self._stands, self._lairs.values()))
        raiding = self._random.sample(standing, min(len(standing), _RAIDING_SPAWNERS))
        size = round(sizes.first_size + sizes.growth * expedition.raids)
        for number, lair in enumerate(raiding):
            lair.raiders_due += len(range(number, size, len(raiding)))
            lair.next_at = expedition.tick
        expedition.raids += 1
        expedition.next_raid_at += ticks(world.level.raids.every)
        world.party.event("raid_starts", raid=expedition.raids)
        world.show("raid", expedition.centre.at, text=str(expedition.raids))

    def _spawn(self, lair: _Lair) -> float:
        """Gives the seconds until it may spawn again."""
        rules, horde = self._rules, self._world.horde
        is_alarmed, is_raiding = self._expedition.tick < lair.calm_at, lair.raiders_due > 0
        brood = sum(zombie.home == lair.tile for zombie in horde.zombies)
        is_wanted = is_raiding or brood < (rules.alarmed_brood if is_alarmed else rules.brood)
        has_room = is_raiding or is_alarmed or len(horde.zombies) < self._world.balance.horde.most
        around = horde.ground.around(lair.tile, 1)
        free = [tile for tile in around if horde.ground.is_open(tile) and tile not in horde.taken]
        if is_wanted and has_room and free:
            tile = self._random.choice(free)
            horde.add(tile, lair.tile, raiding=is_raiding)
            lair.raiders_due -= is_raiding
            self._world.show("spawned", tile)
        if lair.raiders_due:
            return rules.raider_every
        return rules.alarmed_every if is_alarmed else rules.every
