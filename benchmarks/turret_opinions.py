"""How the opinions of Turret Yard form, what they make the companion do, and what that is worth."""

from __future__ import annotations

import itertools
import statistics
from collections import Counter
from typing import Any

from tables import Options, Rows, mean, table
from turret_matches import FAULTS, SECOND, Record, play, share, total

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

# The tables share their matches, and `manners` judges those with a real companion.
PLAYED: dict[str, list[Record]] = {}
JUDGED: list[Record] = []


def runs(given: Options, bot: str, **settings: Any) -> list[Record]:
    key = repr((bot, settings))
    if key not in PLAYED:
        PLAYED[key] = [play(seed, bot, **settings) for seed in given.seeds()]
        if settings.get("tree") not in ("random", "idle"):
            JUDGED.extend(PLAYED[key])
    return PLAYED[key]


def counted(records: list[Record], name: str) -> Counter[str]:
    return sum((getattr(record, name) for record in records), Counter())


def hit_share(records: list[Record]) -> str:
    return share(total(records, "companion_hits"), total(records, "companion_shots"))


@table
def combinations(given: Options) -> Rows:
    yield ("Opinions", "Moves first", *RINGS, "In player's ring", "Creeps", "Distance")
    for ends in itertools.product((0, 1), repeat=len(POLES)):
        held = {name: poles[end] for (name, poles), end in zip(POLES.items(), ends, strict=True)}
        records = runs(given, "steady", frozen=True, opinions=held, ticks=90 * SECOND)
        first, rings = counted(records, "first_moves"), counted(records, "rings")
        yield (
            ", ".join(held.values()),
            share(first["companion"], first.total()),
            *(share(rings[ring], rings.total()) for ring in RINGS),
            share(sum(each.same_ring for each in records), rings.total()),
            share(
                sum(each.crouched_steps for each in records), sum(each.steps for each in records)
            ),
            f"{mean(distance for each in records for distance in each.distances):.1f}",
        )


@table
def styles(given: Options) -> Rows:
    yield ("Bot", *FIVE, "Companion moves first", "hits", "takes cover at")
    for bot in BOTS:
        records = runs(given, bot)
        ends = [[record.opinions[-1][name] for record in records] for name in FIVE]
        first = counted(records, "first_moves")
        yield (
            bot,
            *(f"{mean(each):.2f} ({min(each):.2f} to {max(each):.2f})" for each in ends),
            share(first["companion"], first.total()),
            hit_share(records),
            f"{mean(health for each in records for health in each.retreats):.0%}",
        )


@table
def switches(given: Options) -> Rows:
    yield ("Change", "Opinion", "Before", "Crossed 1", "Median seconds", "Longest")
    for (before, after), expected in SWITCHES.items():
        records = runs(given, before, then=(HALFWAY, after))
        yield from crossings(f"{before} to {after}", records, expected)
    records = runs(given, "ace", then=(HALFWAY, "novice"), level=long_yard())
    yield from crossings(f"ace to novice, {LONG_ROUNDS} rounds", records, {"leader": 1})


def long_yard() -> Source:
    """`leader` is judged as each round begins, and an ace leaves few rounds after the change."""
    shipped = PLAYABLE.levels["yard"].read_text(encoding="utf-8")
    rounds = ", ".join(["{seconds: 75}"] * LONG_ROUNDS)
    return Source("a long yard", f"rounds: [{rounds}]\n{shipped[shipped.index('map:') :]}".encode())


def crossings(change: str, records: list[Record], expected: dict[str, int]) -> Rows:
    for name, side in expected.items():
        # Only a run whose opinion was not on the new side already has anywhere to go.
        tracks = [[each[name] for each in record.opinions[HALFWAY - 1 :]] for record in records]
        tracks = [track for track in tracks if track and (track[0] - 1) * side <= 0]
        crossed = [[(value - 1) * side > 0 for value in track] for track in tracks]
        seconds = [each.index(True) for each in crossed if True in each]
        yield (
            change,
            name,
            f"{mean(track[0] for track in tracks):.2f}",
            f"{len(seconds)} of {len(tracks)}",
            f"{statistics.median(seconds):.0f}" if seconds else "-",
            max(seconds, default="-"),
        )


@table
def accuracy(given: Options) -> Rows:
    yield ("accuracy", "value / 2", "yard: hit", "shots a minute", "siege: hit", "shots a minute")
    for value in (0.5, 1, 1.5, 2):
        cells = []
        for level in ("yard", "siege"):
            held = {"accuracy": value}
            records = runs(
                given, "steady", level=level, frozen=True, opinions=held, ticks=60 * SECOND
            )
            minutes = sum(record.ticks for record in records) / SECOND / 60
            cells += [hit_share(records), f"{total(records, 'companion_shots') / minutes:.0f}"]
        yield (value, f"{value / 2:.0%}", *cells)


@table
def worth(given: Options) -> Rows:
    yield (
        "Level",
        "Tree",
        "novice wins",
        "score",
        "ace wins",
        "ace's kills",
        "steady wins",
        "score",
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
            runs(given, bot, **where, **settings) for bot in ("novice", "ace", "steady")
        )
        kills = total(ace, "player_kills")
        yield (
            level,
            name,
            f"{total(novice, 'won'):.0f} of {len(novice)}",
            f"{mean(each.score for each in novice):.0f}",
            f"{total(ace, 'won'):.0f}",
            share(kills, kills + total(ace, "companion_kills")),
            f"{total(steady, 'won'):.0f}",
            f"{mean(each.score for each in steady):.0f}",
        )


@table
def manners(given: Options) -> Rows:
    for other in (combinations, styles, switches, accuracy, worth):
        list(other(given))
    records = JUDGED
    yield ("Matches", "Game hours", *FAULTS, "Longest overlap", "Times real time, by CPU")
    faults, seconds = counted(records, "faults"), sum(each.ticks for each in records) / SECOND
    yield (
        len(records),
        f"{seconds / 3600:.1f}",
        *(faults[name] for name in FAULTS),
        f"{max(each.longest_overlap for each in records) / SECOND:.1f} s",
        f"{seconds / sum(each.cpu for each in records):.0f}",
    )
