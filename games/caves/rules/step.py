"""One match of Lord of Caves: the order in which its parts move."""

from collections.abc import Mapping, Sequence

from ....engine.contract import Input, Scene
from ...kit.playable import Stage
from ..facts import Facts
from ..level import CavesLevel
from ..world.people import Person, Point, Thing
from ..world.world import World
from .body import Body
from .buildings import Buildings
from .combat import Combat
from .enemies import Enemies
from .jobs import Jobs
from .lookout import Lookout
from .player_events import PlayerEvents
from .player_inputs import PlayerInputs
from .scene import scene_of
from .spawning import Spawning
from .walking import Walking

# In seconds. A bot's match stops here, and a win scores the time that it had to spare.
TIME_LIMIT = 1800
_POINTS_FOR_A_SPAWNER = 100
_COUNTED = (
    "spawners_destroyed",
    "player_kills",
    "companion_kills",
    "tower_kills",
    "loads",
    "towers_built",
    "walls_built",
)


class Caves(World):
    def __init__(self, stage: Stage[CavesLevel]) -> None:
        super().__init__(stage)
        self.player_facts = self.party.player = Facts(self.expedition, self.expedition.player)
        self.party.hindsight = 0
        self._events = PlayerEvents(self)
        self.lookout, self.walking = Lookout(self, self._events), Walking(self.expedition)
        self.buildings = Buildings(self, self.lookout)
        self._furnish()
        self.spawning = Spawning(self, stage.random("spawning"))
        combat = Combat(self, self.lookout, self.buildings, self.spawning)
        self.combat, self._enemies = combat, Enemies(self, self.buildings, combat)
        self.jobs = Jobs(self, self.walking, self.buildings, combat, self.open_house)
        self._player_inputs = PlayerInputs(self, self.walking, combat, self.jobs, self._events)
        self.lookout.look()
        for name in stage.companions:
            if name not in self.dwellers.values():
                self._join(name, self.layout.start)

    @property
    def outcome(self) -> str | None:
        if not self.expedition.spawners_left:
            return "won"
        return None if self.expedition.living else "lost"

    @property
    def score(self) -> float:
        spare = max(0, TIME_LIMIT - int(self.expedition.time)) if self.outcome == "won" else 0
        return _POINTS_FOR_A_SPAWNER * self.expedition.spawners_destroyed + spare

    def metrics(self) -> Mapping[str, float]:
        expedition = self.expedition
        return {
            "won": int(self.outcome == "won"),
            "player_alive": int(expedition.player.alive),
            "companions_joined": len(expedition.everyone) - 1,
            "companions_alive": len(expedition.companions),
            "explored": round(len(expedition.chart.floor) / len(self.layout.floor), 3),
            "raids": expedition.raids,
            **{name: expedition.counts[name] for name in _COUNTED},
        }

    def step(self, inputs: Sequence[Input]) -> None:
        expedition = self.expedition
        expedition.pass_tick()
        self.effects = []
        if expedition.player.alive:
            self._player_inputs.advance(inputs)
            self._events.advance()
        for person in tuple(expedition.living):
            self.jobs.advance(person)
        self.walking.spread_out()
        self.combat.fire_towers()
        self._enemies.advance()
        self.spawning.advance()
        self.lookout.look()

    def scene(self) -> Scene:
        return scene_of(self.expedition, self.effects)

    def open_house(self, house: Thing) -> None:
        name, house.dweller = house.dweller, ""
        self.expedition.houses_left -= 1
        self.lookout.copy(house.tile)
        self._join(name, self.expedition.player.at)
        self.party.event("companion_joins", who=name)
        self.show("joined", house.tile, text=name)

    def _furnish(self) -> None:
        for tile, kind in self.layout.things.items():
            thing = self.buildings.put(kind, tile, self.level.strength if kind == "spawner" else 1)
            thing.dweller = self.dwellers.get(tile, "")
        for tile in self.layout.zombies:
            self.horde.add(tile, home=tile)

    def _join(self, name: str, at: Point) -> None:
        expedition, health = self.expedition, self.balance.people.health
        person = Person(name, len(expedition.everyone), at, health, health)
        expedition.everyone.append(person)
        expedition.living.append(person)
        self.party.join(name, Body(expedition, self.jobs, person))
