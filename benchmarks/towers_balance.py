"""Is the game balanced? The minutes that the town stands on each level, with its own bot."""

from __future__ import annotations

import statistics

from tables import Options, Rows, table
from towers_matches import Record, over_seeds

from pardner.games.towers.playable import STUDY_LEVELS

BRANCHES = ("self-preservation", "leader", "aggression", "tactics", "accuracy")


def minutes(records: list[Record]) -> list[str]:
    scores = [record.score / 60 for record in records]
    return [f"{pick(scores):.1f}" for pick in (min, statistics.median, max)]


def branches_at_work(record: Record) -> bool:
    return {deed.branch for deed in record.party} >= set(BRANCHES)


@table
def set_ups(given: Options) -> Rows:
    yield ("Set-up, with `idle`", "Least", "Median", "Most")
    for level in STUDY_LEVELS:
        yield (f"`{level}`", *minutes(over_seeds(given, "idle", level)))


@table
def matches(given: Options) -> Rows:
    yield ("Level", "Tree", "Least", "Median", "Most", "Two joined", "All five branches acted")
    for level in ("quick", "classic"):
        for tree in ("idle", "companion"):
            records = over_seeds(given, tree, level)
            acted = f"{sum(map(branches_at_work, records))} of {len(records)}"
            yield (
                f"`{level}`",
                f"`{tree}`",
                *minutes(records),
                f"{sum(record.companions >= 2 for record in records)} of {len(records)}",
                acted if tree == "companion" else "",
            )
