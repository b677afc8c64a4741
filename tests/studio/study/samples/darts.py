"""A game that is over at once: the nearer a throw is to 30, the higher the score."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from darts_board import BULL

from pardner import Action, Game, Job
from pardner.games import Level, Playable


@dataclass
class Facts:
    wind: float = 0


class Oche(Level):
    bonus: float = 0
    raises_on: int = -1
    dies_on: int = -1
    stalls_on: int = -1
    stalls_while: str = ""
    lucky_until: int = -1
    """Up to this seed, a wide throw scores best."""


class Darts:
    facts = Facts()
    outcome = None

    def __init__(self, stage):
        self.level, self.seed, self.miss = stage.level, stage.seed, 100
        self.luck = stage.random("luck").uniform(0, 1000)
        stage.party.join("Ada", self)

    def places(self, action, region):
        return []

    def start(self, intent):
        self.miss, self.outcome = abs(intent.params["at"] - BULL), "thrown"
        return Job(intent)

    @property
    def score(self):
        sign = 1 if self.seed <= self.level.lucky_until else -1
        return self.level.bonus + self.luck + sign * self.miss

    def metrics(self):
        return {"miss": self.miss}

    def step(self, inputs):
        print("chalk")
        if self.seed == self.level.raises_on:
            raise ValueError("the board fell down")
        if self.seed == self.level.dies_on:
            os._exit(1)
        while self.seed == self.level.stalls_on and Path(self.level.stalls_while).exists():
            Path(self.level.stalls_while).with_suffix(".pid").write_text(str(os.getpid()))
            time.sleep(0.05)

    def scene(self):
        return None


GAME = Game(
    "darts",
    Facts,
    [Action("throw", params={"at": 0.0})],
    playable=lambda: Playable(Darts, level=Oche, time_limit=1),
)
