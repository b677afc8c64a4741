"""What the Lord of Caves benchmarks share: playing a match and noting what the companions do."""

from __future__ import annotations

import functools
import math
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from joblib import Parallel, delayed
from tables import Options

from pardner import load
from pardner.games.kit.match import Match, Setup


@dataclass
class Record:
    """`jobs` counts the companions' finished jobs by branch, action and source of the plan.
    `gaps` has each companion's distance from the living player, once a second; `stations` that
    distance as a job of the `tactics` branch ends; and `rests` its health each time it sat down."""

    result: dict[str, Any] = field(default_factory=dict)
    cpu_seconds: float = 0
    warnings: list[str] = field(default_factory=list)
    jobs: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    gaps: list[float] = field(default_factory=list)
    stations: list[float] = field(default_factory=list)
    rests: list[float] = field(default_factory=list)

    def metric(self, name: str) -> float:
        return self.result["metrics"][name]

    def count(self, *words: str) -> int:
        """The finished jobs whose branch, action or source is one of `words`."""
        return sum(count for job, count in self.jobs.items() if set(job) & set(words))


@functools.cache
def shipped(tree: str) -> Any:
    return load(f"caves/{tree}")


def play(tree: str, seed: int, held: Mapping[str, float], **settings: Any) -> Record:
    """The opinions in `held` are taught back to their values on every tick."""
    record, started = Record(), time.process_time()
    before: dict[str, tuple[str, str | None, str, int]] = {}
    with Match(Setup(shipped(tree), seed=seed, opinions=held, **settings), headless=True) as match:
        while not match.over:
            match.step(_lessons(match, held))
            for each in match.party.companions:
                branch, action, source, done = before.get(each.name, ("", None, "", 0))
                finished = sum(each.actions.values())
                player = each.facts.player.place
                if action and finished > done:
                    record.jobs[branch, action, source] += 1
                    if branch == "tactics" and player:
                        record.stations.append(math.dist(player, each.facts.me.place))
                if each.action == "rest" != action and each.facts.me.health < 1:
                    record.rests.append(each.facts.me.health)
                plan = getattr(each.root.tip(), "plan", None)
                before[each.name] = each.branch, each.action, plan.source if plan else "", finished
                if player and match.ticks % match.game.ticks_per_second == 0:
                    record.gaps.append(math.dist(player, each.facts.me.place))
        record.result = match.result()
        record.warnings = [each.message for each in match.inspection.review()]
    record.cpu_seconds = time.process_time() - started
    return record


def _lessons(match: Match, held: Mapping[str, float]) -> list[dict[str, Any]]:
    lessons = []
    for gauge in match.party.opinions if held else ():
        if drift := held.get(gauge.name, gauge.value) - gauge.value:
            pole = gauge.poles[drift > 0]
            lessons.append(
                {"kind": "teach", "opinion": gauge.name, "pole": pole, "amount": abs(drift)}
            )
    return lessons


def over_seeds(
    given: Options,
    seeds: range,
    tree: str,
    held: Mapping[str, float] | None = None,
    **settings: Any,
) -> list[Record]:
    matches = (delayed(play)(tree, seed, held or {}, **settings) for seed in seeds)
    return list(Parallel(given.jobs)(matches))
