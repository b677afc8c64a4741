"""Turret Yard's companion beside the script, and beside itself with its opinions frozen."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import Any

from tables import Options, Rows, mean, table
from turret_matches import Record, play, total

from pardner.studio.study.results import Estimate

LEVELS = ("yard", "siege")
BOTS = ("steady", "sneak", "rush", "novice", "ace")
FRESH = 1000
# The search tries every combination of the first, and each of the second in the best set.
CROSSED = {"aggression": (0.5, 1.5), "accuracy": (0.5, 1.5)}
ONE_AT_A_TIME = {"leader": 0.5, "self_preservation": 1.1, "tactics": 0.5}
BEST = {"self_preservation": 0.3, "leader": 1.5, "aggression": 0.5, "accuracy": 1.5, "tactics": 1.5}
VARIANTS: dict[str, tuple[str, dict[str, Any]]] = {
    "script": ("script", {}),
    "companion": ("companion", {}),
    "without learning": ("companion", {"without": ("learning",)}),
    "best frozen": ("companion", {"without": ("opinions",), "opinions": BEST}),
}


def levels(given: Options) -> Sequence[str]:
    return given.size(LEVELS, LEVELS[:1])


def bots(given: Options) -> Sequence[str]:
    return given.size(BOTS, BOTS[-1:])


def with_margin(values: Sequence[float]) -> str:
    found = Estimate.of(values)
    assert found is not None
    return f"{found.mean:+z.1f}" + ("" if found.margin is None else f" ± {found.margin:.1f}")


@table
def search(given: Options) -> Rows:
    """Every set plays one match on each level beside each bot, and all sets share those seeds."""
    cells = list(itertools.product(levels(given), bots(given)))
    crossed = (
        dict(zip(CROSSED, each, strict=True)) for each in itertools.product(*CROSSED.values())
    )
    changes = [*crossed, *({name: value} for name, value in ONE_AT_A_TIME.items())]
    yield (*BEST, "Score", "Lost", *bots(given))
    for held in (BEST | change for change in given.size(changes, changes[:1])):
        records = {
            cell: play("companion", *cell, seed, without=("opinions",), opinions=held)
            for seed, cell in enumerate(cells, given.seeds(first=50).start)
        }
        yield (
            *held.values(),
            f"{mean(each.score for each in records.values()):.1f}",
            f"{len(records) - total(records.values(), 'won'):.0f}",
            *(
                f"{mean(records[level, bot].score for level in levels(given)):.1f}"
                for bot in bots(given)
            ),
        )


@functools.cache
def played(variant: str, level: str, bot: str, seed: int) -> Record:
    tree, settings = VARIANTS[variant]
    return play(tree, level, bot, seed, **settings)


def by_seed(given: Options, variant: str, beside: Sequence[str]) -> list[list[Record]]:
    """On each seed every bot plays one level, and on the next the other."""
    return [
        [played(variant, LEVELS[(seed + BOTS.index(bot)) % 2], bot, seed) for bot in beside]
        for seed in given.seeds(first=FRESH)
    ]


def scores(given: Options, variant: str, beside: Sequence[str]) -> list[float]:
    return [mean(each.score for each in seed) for seed in by_seed(given, variant, beside)]


@table
def comparison(given: Options) -> Rows:
    yield ("Tree", "Score", "Won", "Mean of those won", "Idle")
    for variant in VARIANTS:
        records = [*itertools.chain(*by_seed(given, variant, bots(given)))]
        won = [each.score for each in records if each.metrics["won"]]
        yield (
            variant,
            f"{mean(each.score for each in records):.1f}",
            f"{len(won)} of {len(records)}",
            f"{mean(won):.1f}",
            f"{mean(each.idle for each in records):.1%}",
        )


@table
def gains(given: Options) -> Rows:
    yield ("The companion, less", "All bots", *bots(given))
    for variant in (each for each in VARIANTS if each != "companion"):
        cells = []
        for beside in (bots(given), *([bot] for bot in bots(given))):
            ours, theirs = scores(given, "companion", beside), scores(given, variant, beside)
            cells.append(with_margin([a - b for a, b in zip(ours, theirs, strict=True)]))
        yield (variant, *cells)


@table
def styles(given: Options) -> Rows:
    yield ("Bot", *BEST, "Player's kills", "beside the script")
    for bot in bots(given):
        ours, scripts = (
            [*itertools.chain(*by_seed(given, variant, [bot]))]
            for variant in ("companion", "script")
        )
        yield (
            bot,
            *(f"{mean(each.opinions[name] for each in ours):.2f}" for name in BEST),
            *map(players_kills, (ours, scripts)),
        )


def players_kills(records: list[Record]) -> str:
    kills = total(records, "player_kills")
    return f"{kills / (kills + total(records, 'companion_kills')):.0%}"
