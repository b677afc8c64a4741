"""One match of Lord of Towers: its parts, the order they move in, and what a HUD may ask."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence

from ....engine.contract import Effect, Input, Scene
from ...kit.grid import Tile
from ...kit.playable import Stage
from ..actions import UPGRADES
from ..balance import load_balance
from ..facts import Facts
from ..level import TowersLevel
from .board import Board
from .body import Body
from .buildings import Gun, make_gun, price_of
from .clock import TICKS_PER_SECOND, ticks
from .combat import Combat
from .jobs import Jobs
from .legality import Legality
from .people import PLAYER, Person, Purse, Task
from .player_events import PlayerEvents
from .player_inputs import PlayerInputs
from .scene import scene_of
from .survey import Survey
from .waves import Waves


class Towers:
    def __init__(self, stage: Stage[TowersLevel]) -> None:
        self.level, self.party, self.balance = stage.level, stage.party, load_balance()
        self.tick = 0
        self.lives = self.max_lives = self.level.lives
        self.life_lost_at: float | None = None
        self.purse = Purse(self.level.gold)
        self.effects: list[Effect] = []
        self._ids = itertools.count(1)
        self._names = stage.companions

        self.board = Board(self.level.map, self.balance)
        self.buildings = self.board.buildings
        self.player = Person(PLAYER, self.board.start, self.balance.workers.health, is_player=True)
        self.companions: list[Person] = []
        self.people = [self.player]

        self.survey = Survey(self.board, self.balance)
        self.legality, self.jobs, self.combat = Legality(self), Jobs(self), Combat(self)
        self.enemies = self.combat.enemies
        self.player_inputs, self.player_events = PlayerInputs(self), PlayerEvents(self)
        self.waves = Waves(self, self.level.waves, stage.random("waves"))
        self.party.player = self.player_facts = Facts(self, self.player)

    def step(self, inputs: Sequence[Input]) -> None:
        self.effects = []
        if self.outcome:
            return
        for given in inputs:
            self.player_inputs.obey(given)
        self.waves.advance()
        self._come_and_go()
        if not self.player.gone:
            self.player_inputs.advance()
            self.player_events.advance()
        for companion in self.companions:
            self.jobs.advance(companion)
        self.combat.advance()
        self.tick += 1

    @property
    def outcome(self) -> str | None:
        return None if self.lives else "lost"

    @property
    def score(self) -> float:
        return max(0, self.tick - self.waves.first_at) / TICKS_PER_SECOND

    def metrics(self) -> Mapping[str, float]:
        total = self.board.counts.total
        return {
            "waves": self.waves.number,
            "kills": total.kills,
            "leaks": self.max_lives - self.lives,
            "towers": total.towers,
            "walls": total.walls,
            "trenches": total.trenches,
            "firepower": total.firepower,
            "buildings_lost": total.buildings_lost,
            "knockouts": self.combat.knockouts,
            "gold": self.gold,
            "gold_earned": self.purse.earned,
            "player_jobs": total.player_jobs,
            "companion_jobs": total.companion_jobs,
        }

    def scene(self) -> Scene:
        return scene_of(self)

    def new_id(self) -> int:
        return next(self._ids)

    def show(
        self, kind: str, at: Sequence[float], to: Sequence[float] | None = None, text: str = ""
    ) -> None:
        to_x, to_y = to or (None, None)
        self.effects.append(Effect(kind, at[0], at[1], to_x, to_y, text))

    def _come_and_go(self) -> None:
        while (due := self._arrival_tick()) is not None and self.tick >= due:
            name = self._names[len(self.companions)]
            companion = Person(name, self.board.town_centre, self.balance.workers.health)
            companion.worked_at = self.time
            self.companions.append(companion)
            self.people.append(companion)
            self.party.join(name, Body(self, companion))
            self.show("joined", companion.tile, text=name)
        if self.player_dies_in == 0:
            self.player_inputs.drop()
            self.player.gone = self.party.player_gone = True
            self.people.remove(self.player)
            self.show("player_died", (self.player.x, self.player.y))
            self.party.event("player_dies")

    def _arrival_tick(self) -> int | None:
        arrivals, joined = self.level.arrivals, len(self.companions)
        if joined == len(self._names):
            return None
        start = self.waves.first_at if arrivals.after == "first_wave" else 0
        return start + ticks(arrivals.first + arrivals.every * joined)

    # What follows is for the HUD and the bots. None of it changes anything.

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def gold(self) -> int:
        return self.purse.gold

    @property
    def orders(self) -> Sequence[Task]:
        """The player's orders that wait behind `player.task`."""
        return self.player_inputs.queue

    @property
    def next_companion(self) -> tuple[str, float] | None:
        """Who joins next, and in how many seconds."""
        if (due := self._arrival_tick()) is None:
            return None
        return self._names[len(self.companions)], self._seconds_until(due)

    @property
    def player_dies_in(self) -> float | None:
        if self.level.player_dies_after is None or self.player.gone:
            return None
        return self._seconds_until(self.waves.first_at + ticks(self.level.player_dies_after))

    def _seconds_until(self, tick: int) -> float:
        return max(0, tick - self.tick) / TICKS_PER_SECOND

    def price(self, action: str, tile: Tile | None = None) -> int:
        return price_of(action, tile and self.buildings.get(tile), self.balance)

    def why_not(self, action: str, tile: Tile | None = None) -> str | None:
        """Why the player's order would be refused now."""
        return self.player_inputs.why_not(action, tile)

    def would_shut(self, tile: Tile) -> bool:
        return self.board.would_shut(tile)

    def routes(self) -> list[list[Tile]]:
        return self.survey.routes()

    def suggest(self, tile: Tile) -> str:
        """The action that a plain click on `tile` stands for."""
        if (building := self.buildings.get(tile)) and building.weak:
            return f"repair_{building.kind}"
        return {self.board.quarry: "mine", self.board.spring: "heal"}.get(tile, "move")

    def gun_after(self, action: str, tile: Tile | None) -> Gun | None:
        """The gun that `action` would give a tower there; None if it would give none."""
        if action == "build_tower":
            return make_gun(self.balance)
        if tile is None or action not in UPGRADES or self.legality.wrong_tile(action, tile):
            return None
        return self.buildings[tile].gun_after(action, self.balance)
