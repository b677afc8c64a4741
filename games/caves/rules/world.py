"""One match of Lord of Caves: the true cave, of which the expedition knows only a part."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from ....engine.contract import Effect, Input, Place, Scene
from ...kit.grid import Tile, tile_of
from ...kit.playable import Stage
from ..balance import load_balance
from ..facts import Facts
from ..level import CavesLevel
from .body import Body
from .buildings import Buildings
from .combat import Combat
from .enemies import Horde
from .expedition import Expedition
from .jobs import Jobs
from .layout import Layout, lay_out
from .lookout import Lookout
from .people import Person, Point, Thing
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


class Caves:
    def __init__(self, stage: Stage[CavesLevel]) -> None:
        self.level, self.party, self.balance = stage.level, stage.party, load_balance()
        housed = stage.companions[self.level.escort :]
        self.layout = layout = lay_out(self.level, len(housed), stage.random("cave"))
        houses = [tile for tile, kind in layout.things.items() if kind == "house"]
        houses.sort(key=lambda tile: math.dist(tile, layout.start))
        dwellers = dict(zip(houses, housed, strict=False))
        spawners = list(layout.things.values()).count("spawner")
        self.expedition = Expedition(
            self.level, self.balance, layout.start, spawners, len(dwellers)
        )
        self.player_facts = self.party.player = Facts(self.expedition, self.expedition.player)
        self.things: dict[Tile, Thing] = {}
        self._effects: list[Effect] = []
        self.horde = Horde(self, layout, stage.random("horde"))
        self.lookout, self.player_events = Lookout(self, layout), PlayerEvents(self)
        self.walking, self.jobs = Walking(self.expedition), Jobs(self)
        self.buildings, self.combat, self._player_inputs = (
            Buildings(self),
            Combat(self),
            PlayerInputs(self),
        )
        self._furnish(layout, dwellers)
        self.spawning = Spawning(self, stage.random("spawning"))
        self.lookout.look()
        for name in stage.companions:
            if name not in dwellers.values():
                self._join(name, layout.start)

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
        expedition.tick += 1
        self._effects = []
        if expedition.player.alive:
            self._player_inputs.advance(inputs)
            self.player_events.advance()
        for person in tuple(expedition.living):
            self.jobs.advance(person)
        self.walking.spread_out()
        self.combat.fire_towers()
        self.horde.advance()
        self.spawning.advance()
        self.lookout.look()

    def scene(self) -> Scene:
        return scene_of(self.expedition, self._effects)

    def show(self, kind: str, at: Point, to: Point | None = None, text: str = "") -> None:
        """Add an effect to the scene, unless it happens in the dark."""
        if tile_of(at) in self.expedition.chart.lit:
            to_x, to_y = to or (None, None)
            self._effects.append(Effect(kind, *at, to_x, to_y, text))

    def open_house(self, house: Thing) -> None:
        name, house.dweller = house.dweller, ""
        self.expedition.houses_left -= 1
        self.lookout.copy(house.tile)
        self._join(name, self.expedition.player.at)
        self.party.event("companion_joins", who=name)
        self.show("joined", house.tile, text=name)

    def bury(self, person: Person) -> None:
        self.expedition.living.remove(person)
        place = Place(*person.at)
        if person.is_player:
            person.task = None
            self.party.player_gone = True
            self.party.event("player_dies", place=place)
            self.show("player_died", person.at)
        else:
            self.party.leave(person.name)
            self.party.event("companion_dies", who=person.name, place=place)
            self.show("companion_died", person.at, text=person.name)

    def _furnish(self, layout: Layout, dwellers: Mapping[Tile, str]) -> None:
        for tile, kind in layout.things.items():
            thing = self.buildings.put(kind, tile, self.level.strength if kind == "spawner" else 1)
            thing.dweller = dwellers.get(tile, "")
        for tile in layout.zombies:
            self.horde.add(tile, home=tile)

    def _join(self, name: str, at: Point) -> None:
        expedition, health = self.expedition, self.balance.people.health
        person = Person(name, len(expedition.everyone), at, health, health)
        expedition.everyone.append(person)
        expedition.living.append(person)
        self.party.join(name, Body(expedition, self.jobs, person))
