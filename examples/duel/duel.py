"""Duel: here the learner is the enemy. The rival predicts your next move, and counters it.

The game is a plug-in, so every command works on it:

    pardner play rival.yaml --plugin duel.py
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import Any, Literal

from pardner import Action, Effect, Game, Party, Scene, SimpleBody, Sprite
from pardner.games import Playable, Stage

Move = Literal["thrust", "parry", "feint"]
Input = dict[str, Any]

BEATS: dict[Move, Move] = {"parry": "thrust", "feint": "parry", "thrust": "feint"}
TOUCHES_TO_WIN = 30
PISTE = ["." * 9] * 5


@dataclass
class Facts:
    """The last exchange. The rival reads it from the player's side, to think as they do."""

    player_move: Move | None = None
    rival_move: Move | None = None


class Duel:
    """The rival commits to a move before the player's is known, so it can't cheat."""

    def __init__(self, stage: Stage) -> None:
        self.party, self.name = stage.party, stage.companions[0]
        self.last = Facts()
        self.rival = SimpleBody(self.last)
        self.party.join(self.name, self.rival)
        self.move: Move | None = None
        self.touches = {"player": 0, "rival": 0}
        self.effects: list[Effect] = []

    @property
    def score(self) -> int:
        return self.touches["player"] - self.touches["rival"]

    @property
    def outcome(self) -> str | None:
        if max(self.touches.values()) < TOUCHES_TO_WIN:
            return None
        return "won" if self.score > 0 else "lost"

    def metrics(self) -> dict[str, int]:
        return self.touches

    def step(self, inputs: Sequence[Input]) -> None:
        self.effects = []
        for given in inputs:
            self.move = given["kind"]
        if self.move and self.rival.jobs:
            job = self.rival.jobs[0]
            self._exchange(self.move, job.intent.action)
            job.succeed()
            self.move = None

    def _exchange(self, move: Move, reply: Move) -> None:
        self.party.saw(self.last, move)
        self.last.player_move, self.last.rival_move = move, reply
        self.touches["player"] += BEATS[move] == reply
        self.touches["rival"] += BEATS[reply] == move
        self.effects = [Effect("move", 3, 3, text=move), Effect("move", 5, 3, text=reply)]

    def scene(self) -> Scene:
        player, rival = (1 - self.touches[side] / TOUCHES_TO_WIN for side in ("rival", "player"))
        sprites = [
            Sprite("player", "player", 3, 2, health=player, label="You"),
            Sprite("rival", "rival", 5, 2, health=rival, label=self.name),
        ]
        return Scene(PISTE, {".": "piste"}, sprites, effects=self.effects, stats=dict(self.touches))


class Drilled:
    """Repeats a drill of five moves, and strays from it one time in five."""

    strays = 0.2

    def __init__(self, duel: Duel, party: Party, random: Random) -> None:
        self.duel, self.random = duel, random
        self.drill = cycle(["thrust", "thrust", "parry", "feint", "parry"])

    def inputs(self) -> list[Input]:
        if self.duel.move:
            return []
        move, is_straying = next(self.drill), self.random.random() < self.strays
        return [{"kind": self.random.choice(list(BEATS)) if is_straying else move}]


class Erratic(Drilled):
    """Moves at random, so there is nothing to learn."""

    strays = 1


def screen() -> type:
    """Imported late, so that only the window loads pygame."""
    from duel_screen import DuelScreen

    return DuelScreen


GAME = Game(
    "duel",
    Facts,
    [Action(move, f"Beats a {beaten}.") for move, beaten in BEATS.items()],
    description="Fence with a rival who learns your habits.",
    playable=lambda: Playable(
        Duel, players={"drilled": Drilled, "erratic": Erratic}, screen=screen
    ),
)
