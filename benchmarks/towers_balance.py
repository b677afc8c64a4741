"""Is the game balanced? The minutes that the town stands on each set-up, with no help."""

from __future__ import annotations

import statistics

from tables import Options, Rows, table

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.towers.playable import STUDY_LEVELS


def minutes(level: str, seed: int) -> float:
    with Match(Setup(load("towers/idle"), level, seed=seed), headless=True) as match:
        return match.run().world.score / 60


@table
def set_ups(given: Options) -> Rows:
    yield ("Set-up, with `idle`", "Least", "Median", "Most")
    for level in STUDY_LEVELS:
        stood = [minutes(level, seed) for seed in given.seeds()]
        yield (f"`{level}`", *(f"{pick(stood):.1f}" for pick in (min, statistics.median, max)))
