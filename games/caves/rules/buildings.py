"""Raising, mending, using up and breaking the things that stand in the cave."""

from ....engine.contract import Place
from ...kit.grid import BLOCKED, OPEN, Tile
from ..kinds import BuildingKind, ThingKind
from ..world.people import BUILDINGS, Point, Thing
from ..world.world import World
from .lookout import Lookout

# Less health than this is only what rounding has left.
_CRUMB = 1e-6


class Buildings:
    def __init__(self, world: World, lookout: Lookout) -> None:
        self._lookout = lookout
        self._world, self._expedition, self._stats = world, world.expedition, world.balance.things

    def put(self, kind: ThingKind, tile: Tile, strength: float = 1) -> Thing:
        world, health = self._world, self._stats[kind].health * strength
        world.things[tile] = Thing(kind, tile, health, health)
        is_lasting = kind in ("spawner", "house")
        world.horde.ground.set_cost(tile, BLOCKED if is_lasting else world.balance.horde.detour)
        self._lookout.stale.add(tile)
        return world.things[tile]

    def build(self, kind: BuildingKind, tile: Tile) -> bool:
        world, expedition, price = self._world, self._expedition, self._stats[kind]
        if tile in world.horde.taken:
            return False
        expedition.gold -= price.gold
        expedition.wood -= price.wood
        expedition.counts[f"{kind}s_built"] += 1
        self.put(kind, tile)
        self._lookout.copy(tile)
        self._lookout.relight()
        world.show("built", tile, text=kind)
        return True

    def repair(self, building: Thing) -> None:
        building.health = building.full_health
        self._lookout.copy(building.tile)
        self._world.show("repaired", building.tile)

    def gather(self, source: Thing) -> None:
        stats = self._stats[source.kind]
        self._expedition.counts["loads"] += 1
        self.earn(stats.gold, stats.wood, source.tile)
        self.damage(source, source.full_health / stats.loads)

    def earn(self, gold: int, wood: int, at: Point) -> None:
        self._expedition.gold += gold
        self._expedition.wood += wood
        for name, amount in (("gold", gold), ("wood", wood)):
            if amount:
                self._world.show(name, at, text=f"+{amount}")

    def damage(self, thing: Thing, amount: float) -> None:
        thing.health -= amount
        self._lookout.stale.add(thing.tile)
        if thing.health < _CRUMB:
            self._remove(thing)

    def _remove(self, thing: Thing) -> None:
        world, expedition, tile = self._world, self._expedition, thing.tile
        thing.health = 0
        del world.things[tile]
        world.horde.ground.set_cost(tile, OPEN)
        world.show(
            "spawner_destroyed" if thing.kind == "spawner" else "broken", tile, None, thing.kind
        )
        if tile in expedition.chart.lit:
            self._lookout.copy(tile)
        if thing.kind in BUILDINGS:
            self._lookout.relight()
            world.party.event("building_lost", kind=thing.kind, place=Place(*tile))
        elif thing.kind == "spawner":
            expedition.counts["spawners_destroyed"] += 1
            expedition.chart.ruins.append(tile)
            self.earn(self._stats["spawner"].gold, self._stats["spawner"].wood, tile)
            left = expedition.spawners_left
            world.party.event("spawner_destroyed", place=Place(*tile), left=left)
