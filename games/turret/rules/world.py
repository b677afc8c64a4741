"""One match of Turret Yard."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ....engine.contract import Effect, Input, Scene
from ..balance import load_balance
from ..kinds import PLAYER, TICKS_PER_SECOND
from .board import Point, board_of
from .body import Body
from .combat import Combat
from .enemies import Enemy, Turret
from .lesson import Lesson
from .people import Person
from .player_events import PlayerEvents
from .player_inputs import PlayerInputs
from .rings import rings_of
from .rounds import Rounds
from .scene import rounded, scene_of
from .survey import Survey

if TYPE_CHECKING:
    from ...kit.playable import Stage
    from ..level import TurretLevel


class Yard:
    """`enemies` are all that are alive, and `raiders` those of them that move."""

    turret: Turret

    def __init__(self, stage: Stage[TurretLevel]) -> None:
        self.level, self.party, self.balance = stage.level, stage.party, load_balance()
        self.board = board_of(stage.level.map.rows)
        self.rings = rings_of(self.board)
        self.tick, self.time = 0, 0.0
        self.outcome: str | None = None
        self.ids = itertools.count(1)
        self.effects: list[Effect] = []
        self.enemies: list[Enemy] = []
        self.raiders: list[Enemy] = []
        self.player = Person(self, PLAYER, is_player=True)
        self.companions = [Person(self, name) for name in stage.companions]
        self.people = [self.player, *self.companions]
        self.bodies = [Body(self, each, stage.random(each.id)) for each in self.companions]
        self.survey, self.player_inputs, self.player_events = (
            Survey(self),
            PlayerInputs(self),
            PlayerEvents(self),
        )
        self.combat = Combat(self, stage.random("enemy fire"))
        self.rounds = Rounds(self, stage.random("raiders"))
        self.rounds.begin()
        self.party.player = self.player_inputs.facts
        for body in self.bodies:
            self.party.join(body.person.name, body)
        self.lesson = Lesson(self) if self.level.script else None
        if self.lesson:
            self.lesson.begin_step()

    @property
    def score(self) -> float:
        """Points for each round and kill, and one for each second that a round had to spare."""
        rounds, points = self.rounds, self.balance.rounds
        kills = sum(person.tally.kills for person in self.people)
        earned = rounds.cleared * points.points + kills * points.points_per_kill
        return earned + int(rounds.spare_seconds)

    def metrics(self) -> Mapping[str, float]:
        figures: dict[str, float] = {
            "won": int(self.outcome == "won"),
            "rounds": self.rounds.cleared,
        }
        for side, people in (("player", [self.player]), ("companion", self.companions)):
            for name in vars(self.player.tally):
                total = sum(getattr(person.tally, name) for person in people)
                figures[f"{side}_{name}"] = round(total)
        return figures

    def step(self, inputs: Sequence[Input]) -> None:
        self.effects = []
        if self.outcome:
            return
        self.tick += 1
        self.time = self.tick / TICKS_PER_SECOND
        for person in self.people:
            person.rest()
        # The companions go first, so that they act on the very state that their trees saw.
        for body in self.bodies:
            body.work()
        self._obey(inputs)
        for enemy in self.enemies:
            enemy.act()
        self.combat.step()
        self.player_events.step()
        if not self.player.up:
            self.outcome = "lost"
            return
        self.rounds.step()
        if self.lesson:
            self.lesson.advance()

    def scene(self) -> Scene:
        return scene_of(self)

    def show(self, kind: str, at: Point, to: Point | None = None, text: str = "") -> None:
        to_x, to_y = rounded(to) if to else (None, None)
        self.effects.append(Effect(kind, *rounded(at), to_x, to_y, text))

    def kill(self, enemy: Enemy, by: Person) -> None:
        self.enemies.remove(enemy)
        by.tally.kills += 1
        if enemy is self.turret:
            self.turret.state = "wrecked"
        else:
            self.raiders.remove(enemy)
        self.show("wrecked" if enemy is self.turret else "death", enemy.at, text=enemy.kind)
        self.player_events.killed(enemy, by)

    def _obey(self, inputs: Sequence[Input]) -> None:
        self.player_inputs.doing.clear()
        for given in inputs:
            if given["kind"] == "answered" and self.lesson:
                self.lesson.answered()
            else:
                self.player_inputs.take(given)
        self.player_inputs.work()
