"""What the Turret Yard benchmarks share: playing a match, and judging it from outside the tree."""

from __future__ import annotations

import functools
import math
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from choosers import Begun, Choosers

from pardner import load
from pardner.games.kit.match import Match, Setup

SECOND = 30
# Stuck is getting less than this far in a second of walking to one place.
STUCK = 0.3
shipped = functools.cache(load)


@dataclass(frozen=True)
class Record:
    """`opinions` are as the match ended, `habits` are means over it, and `stuck` is in ticks."""

    score: float
    metrics: Mapping[str, float]
    opinions: Mapping[str, float]
    habits: Mapping[str, float]
    begun: Begun
    stuck: int
    faults: int


def play(tree: str, level: Any, bot: str, seed: int, **settings: Any) -> Record:
    setup = Setup(shipped(f"turret/{tree}"), level, bot, seed, **settings)
    with Match(setup, headless=True) as match:
        choosers, world, habits = Choosers(match), match.world, Counter()
        me, mind = world.companions[0], match.party.companions[0]
        walk, goal, stuck = deque(maxlen=SECOND), None, 0
        while not match.over:
            match.step()
            choosers.look()
            habits["healing"] += me.hidden and me.share < 1
            habits["ahead"] += me.has_moved and not world.player.has_moved
            habits["crouched"] += me.crouched
            habits["apart"] += me.distance_to(world.player)
            if me.goal != goal or goal is None:
                goal = me.goal
                walk.clear()
            walk.append(me.at)
            stuck += len(walk) == SECOND and max(math.dist(at, me.at) for at in walk) < STUCK
        return Record(
            match.world.score,
            match.world.metrics(),
            mind.opinions,
            {name: total / match.ticks for name, total in habits.items()},
            choosers.begun,
            stuck,
            len(match.party.faults),
        )


def total(records: Iterable[Record], metric: str) -> float:
    return sum(record.metrics[metric] for record in records)
