"""How the opinions of Turret Yard form, what they make the companion do, and what that is worth.

python benchmarks/turret_opinions.py [--seeds 20] [--only styles]
"""

from __future__ import annotations

import itertools
import statistics
from collections import Counter
from collections.abc import Callable
from typing import Any

from tables import heading, mean, row
from turret_matches import FAULTS, SECOND, Record, options, play, share, total

from pardner.engine.reading import Source
from pardner.games.turret.playable import PLAYABLE

POLES = {
    "leader": ("follow", "lead"),
    "aggression": ("stealth", "action"),
    "tactics": ("together", "flank"),
}
FIVE = ("self_preservation", "leader", "aggression", "tactics", "accuracy")
BOTS = ("steady", "sneak", "rush", "novice", "ace")
RINGS = ("stealth", "gap", "action", "close")
# About halfway through a match of the yard.
HALFWAY = 75
LONG_ROUNDS = 8
SWITCHES = {
    ("sneak", "rush"): {"aggression": 1},
    ("rush", "sneak"): {"aggression": -1},
    ("novice", "ace"): {"leader": -1, "accuracy": -1, "self_preservation": -1, "tactics": 1},
    ("ace", "novice"): {"leader": 1, "accuracy": 1, "self_preservation": 1, "tactics": -1},
}

Runs = Callable[..., list[Record]]


def counted(records: list[Record], name: str) -> Counter[str]:
    return sum((getattr(record, name) for record in records), Counter())


def hit_share(records: list[Record]) -> str:
    return share(total(records, "companion_hits"), total(records, "companion_shots"))


def combinations(runs: Runs) -> None:
    heading("Opinions", "Moves first", *RINGS, "In player's ring", "Creeps", "Distance")
    for ends in itertools.product((0, 1), repeat=len(POLES)):
        held = {name: poles[end] for (name, poles), end in zip(POLES.items(), ends, strict=True)}
        records = runs("steady", frozen=True, opinions=held, ticks=90 * SECOND)
        first, rings = counted(records, "first_moves"), counted(records, "rings")
        row(
            ", ".join(held.values()),
            share(first["companion"], first.total()),
            *(share(rings[ring], rings.total()) for ring in RINGS),
            share(sum(each.same_ring for each in records), rings.total()),
            share(
                sum(each.crouched_steps for each in records), sum(each.steps for each in records)
            ),
            f"{mean(distance for each in records for distance in each.distances):.1f}",
        )


def styles(runs: Runs) -> None:
    heading("Bot", *FIVE, "Companion moves first", "hits", "takes cover at")
    for bot in BOTS:
        records = runs(bot)
        ends = [[record.opinions[-1][name] for record in records] for name in FIVE]
        first = counted(records, "first_moves")
        row(
            bot,
            *(f"{mean(each):.2f} ({min(each):.2f} to {max(each):.2f})" for each in ends),
            share(first["companion"], first.total()),
            hit_share(records),
            f"{mean(health for each in records for health in each.retreats):.0%}",
        )


def switches(runs: Runs) -> None:
    heading("Change", "Opinion", "Before", "Crossed 1", "Median seconds", "Longest")
    for (before, after), expected in SWITCHES.items():
        report_switch(f"{before} to {after}", runs(before, then=(HALFWAY, after)), expected)


def long_switch(runs: Runs) -> None:
    """`leader` is judged as each round begins, and an ace leaves few rounds after the change."""
    shipped = PLAYABLE.levels["yard"].read_text(encoding="utf-8")
    rounds = ", ".join(["{seconds: 75}"] * LONG_ROUNDS)
    level = Source(
        "a long yard", f"rounds: [{rounds}]\n{shipped[shipped.index('map:') :]}".encode()
    )
    heading("Change", "Opinion", "Before", "Crossed 1", "Median seconds", "Longest")
    records = runs("ace", then=(HALFWAY, "novice"), level=level)
    report_switch(f"ace to novice, {LONG_ROUNDS} rounds", records, {"leader": 1})


def report_switch(change: str, records: list[Record], expected: dict[str, int]) -> None:
    for name, side in expected.items():
        # Only a run whose opinion was not on the new side already has anywhere to go.
        tracks = [[each[name] for each in record.opinions[HALFWAY - 1 :]] for record in records]
        tracks = [track for track in tracks if track and (track[0] - 1) * side <= 0]
        crossed = [[(value - 1) * side > 0 for value in track] for track in tracks]
        seconds = [each.index(True) for each in crossed if True in each]
        row(
            change,
            name,
            f"{mean(track[0] for track in tracks):.2f}",
            f"{len(seconds)} of {len(tracks)}",
            f"{statistics.median(seconds):.0f}" if seconds else "-",
            max(seconds, default="-"),
        )


def accuracy(runs: Runs) -> None:
    heading("accuracy", "value / 2", "yard: hit", "shots a minute", "siege: hit", "shots a minute")
    for value in (0.5, 1, 1.5, 2):
        cells = []
        for level in ("yard", "siege"):
            held = {"accuracy": value}
            records = runs("steady", level=level, frozen=True, opinions=held, ticks=60 * SECOND)
            minutes = sum(record.ticks for record in records) / SECOND / 60
            cells += [hit_share(records), f"{total(records, 'companion_shots') / minutes:.0f}"]
        row(value, f"{value / 2:.0%}", *cells)


def worth(runs: Runs) -> None:
    heading(
        "Level", "Tree", "novice wins", "score", "ace wins", "ace's kills", "steady wins", "score"
    )
    trees: dict[str, dict[str, Any]] = {
        "companion": {},
        "companion, frozen at 1": {"frozen": True},
        "complement": {"tree": "complement"},
        "random": {"tree": "random"},
        "idle": {"tree": "idle"},
    }
    for level, (name, settings) in itertools.product(("yard", "siege"), trees.items()):
        where = {} if level == "yard" else {"level": level}
        novice, ace, steady = (
            runs(bot, **where, **settings) for bot in ("novice", "ace", "steady")
        )
        kills = total(ace, "player_kills")
        row(
            level,
            name,
            f"{total(novice, 'won'):.0f} of {len(novice)}",
            f"{mean(each.score for each in novice):.0f}",
            f"{total(ace, 'won'):.0f}",
            share(kills, kills + total(ace, "companion_kills")),
            f"{total(steady, 'won'):.0f}",
            f"{mean(each.score for each in steady):.0f}",
        )


def manners(records: list[Record]) -> None:
    heading("Matches", "Game hours", *FAULTS, "Longest overlap", "Times real time, by CPU")
    faults, seconds = counted(records, "faults"), sum(each.ticks for each in records) / SECOND
    row(
        len(records),
        f"{seconds / 3600:.1f}",
        *(faults[name] for name in FAULTS),
        f"{max(each.longest_overlap for each in records) / SECOND:.1f} s",
        f"{seconds / sum(each.cpu for each in records):.0f}",
    )


def main() -> None:
    parts = (combinations, styles, switches, long_switch, accuracy, worth)
    tables = {each.__name__: each for each in parts}
    given = options(__doc__, *tables)
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    played: dict[str, list[Record]] = {}
    judged: list[Record] = []

    def runs(bot: str, **settings: Any) -> list[Record]:
        key = repr((bot, settings))
        if key not in played:
            played[key] = [play(seed, bot, **settings) for seed in seeds]
            if settings.get("tree") not in ("random", "idle"):
                judged.extend(played[key])
        return played[key]

    for name in given.only or tables:
        tables[name](runs)
    manners(judged)


if __name__ == "__main__":
    main()
