"""The true cave, of which the expedition knows only a part."""

import math

from ....engine.contract import Effect, Place
from ...kit.grid import Tile, tile_of
from ...kit.playable import Stage
from ..balance import load_balance
from ..level import CavesLevel
from .expedition import Expedition
from .horde import Horde
from .layout import lay_out
from .people import Person, Point, Thing


class World:
    def __init__(self, stage: Stage[CavesLevel]) -> None:
        self.level, self.party, self.balance = stage.level, stage.party, load_balance()
        housed = stage.companions[self.level.escort :]
        self.layout = layout = lay_out(self.level, len(housed), stage.random("cave"))
        houses = [tile for tile, kind in layout.things.items() if kind == "house"]
        houses.sort(key=lambda tile: math.dist(tile, layout.start))
        self.dwellers = dwellers = dict(zip(houses, housed, strict=False))
        spawners = list(layout.things.values()).count("spawner")
        self.expedition = Expedition(
            self.level, self.balance, layout.start, spawners, len(dwellers)
        )
        self.things: dict[Tile, Thing] = {}
        self.effects: list[Effect] = []
        self.horde = Horde(self.expedition, layout, self.level.strength, stage.random("horde"))

    def show(self, kind: str, at: Point, to: Point | None = None, text: str = "") -> None:
        """Add an effect to the scene, unless it happens in the dark."""
        if tile_of(at) in self.expedition.chart.lit:
            to_x, to_y = to or (None, None)
            self.effects.append(Effect(kind, *at, to_x, to_y, text))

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
