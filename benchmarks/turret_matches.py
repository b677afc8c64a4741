"""What the Turret Yard benchmarks share: playing a match, and judging it from outside the tree."""

from __future__ import annotations

import functools
import math
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.studio.study.closeness import Closeness
from pardner.studio.study.effort import Effort

SECOND = 30
# Stuck is getting less than this far in a second of walking to one place.
STUCK = 0.3
shipped = functools.cache(load)


@dataclass(frozen=True)
class Record:
    """`opinions` are as the match ended, and `stuck` is in ticks."""

    score: float
    metrics: Mapping[str, float]
    opinions: Mapping[str, float]
    idle: float
    stuck: int
    faults: int


def play(tree: str, level: Any, bot: str, seed: int, **settings: Any) -> Record:
    setup = Setup(shipped(f"turret/{tree}"), level, bot, seed, **settings)
    with Match(setup, headless=True) as match:
        effort, me = Effort(match), match.world.companions[0]
        walk, goal, stuck = deque(maxlen=SECOND), None, 0
        while not match.over:
            match.step()
            effort.look()
            if me.goal != goal or goal is None:
                goal = me.goal
                walk.clear()
            walk.append(me.at)
            stuck += len(walk) == SECOND and max(math.dist(at, me.at) for at in walk) < STUCK
        return Record(
            match.world.score,
            match.world.metrics(),
            match.party.companions[0].opinions,
            effort.measures(Closeness(match))["idle_share"] or 0,
            stuck,
            len(match.party.faults),
        )


def total(records: Iterable[Record], metric: str) -> float:
    return sum(record.metrics[metric] for record in records)
