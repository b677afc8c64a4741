"""One match of Turret Yard."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ....engine.contract import Effect, Input, Scene
from ..balance import load_balance
from ..kinds import PLAYER, TICKS_PER_SECOND
from .arena import Point, arena_of
from .body import Body
from .controls import Controls
from .enemies import Enemy, Turret
from .fighters import Fighter
from .gunfire import Gunfire
from .habits import Habits
from .lesson import Lesson
from .rings import rings_of
from .rounds import Rounds
from .scene import rounded, scene_of
from .scout import Scout

if TYPE_CHECKING:
    from ...kit.playable import Stage
    from ..level import TurretLevel


class Yard:
    """`enemies` are all that are alive, and `raiders` those of them that move."""

    turret: Turret

    def __init__(self, stage: Stage[TurretLevel]) -> None:
        self.level, self.party, self.balance = stage.level, stage.party, load_balance()
        self.arena = arena_of(stage.level.map.rows)
        self.rings = rings_of(self.arena)
        self.tick, self.time = 0, 0.0
        self.outcome: str | None = None
        self.ids = itertools.count(1)
        self.effects: list[Effect] = []
        self.enemies: list[Enemy] = []
        self.raiders: list[Enemy] = []
        self.player = Fighter(self, PLAYER, is_player=True)
        self.companions = [Fighter(self, name) for name in stage.companions]
        self.fighters = [self.player, *self.companions]
        self.bodies = [Body(self, each, stage.random(each.id)) for each in self.companions]
        self.scout, self.controls, self.habits = Scout(self), Controls(self), Habits(self)
        self.gunfire = Gunfire(self, stage.random("enemy fire"))
        self.rounds = Rounds(self, stage.random("raiders"))
        self.rounds.begin()
        self.party.player = self.controls.facts
        for body in self.bodies:
            self.party.join(body.fighter.name, body)
        self.lesson = Lesson(self) if self.level.script else None
        if self.lesson:
            self.lesson.begin_step()

    @property
    def score(self) -> float:
        """Points for each round and kill, and one for each second that a round had to spare."""
        rounds, points = self.rounds, self.balance.rounds
        kills = sum(fighter.tally.kills for fighter in self.fighters)
        earned = rounds.cleared * points.points + kills * points.points_per_kill
        return earned + int(rounds.spare_seconds)

    def metrics(self) -> Mapping[str, float]:
        figures: dict[str, float] = {
            "won": int(self.outcome == "won"),
            "rounds": self.rounds.cleared,
        }
        for side, fighters in (("player", [self.player]), ("companion", self.companions)):
            for name in vars(self.player.tally):
                total = sum(getattr(fighter.tally, name) for fighter in fighters)
                figures[f"{side}_{name}"] = round(total)
        return figures

    def step(self, inputs: Sequence[Input]) -> None:
        self.effects = []
        if self.outcome:
            return
        self.tick += 1
        self.time = self.tick / TICKS_PER_SECOND
        for fighter in self.fighters:
            fighter.rest()
        # The companions go first, so that they act on the very state that their trees saw.
        for body in self.bodies:
            body.work()
        self._obey(inputs)
        for enemy in self.enemies:
            enemy.act()
        self.gunfire.step()
        self.habits.step()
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

    def kill(self, enemy: Enemy, by: Fighter) -> None:
        self.enemies.remove(enemy)
        by.tally.kills += 1
        if enemy is self.turret:
            self.turret.state = "wrecked"
        else:
            self.raiders.remove(enemy)
        self.show("wrecked" if enemy is self.turret else "death", enemy.at, text=enemy.kind)
        self.habits.killed(enemy, by)

    def _obey(self, inputs: Sequence[Input]) -> None:
        self.controls.doing.clear()
        for given in inputs:
            if given["kind"] == "answered" and self.lesson:
                self.lesson.answered()
            else:
                self.controls.take(given)
        self.controls.work()
