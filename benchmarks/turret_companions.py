"""Turret Yard's companion beside each bot, and what each of its opinions changes."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

from choosers import learned_share
from tables import Options, Rows, mean, table
from turret_matches import Record, play, total

BOTS = ("still", "novice", "steady", "sneak", "rush", "ace")
FRESH = 1000


def habit(name: str, shown: str = ".1%") -> Callable[[list[Record]], str]:
    return lambda records: format(mean(each.habits[name] for each in records), shown)


def hits(records: list[Record]) -> str:
    return f"{total(records, 'companion_hits') / total(records, 'companion_shots'):.0%}"


MEASURES = {
    "self_preservation": ("Time hidden while hurt", habit("healing")),
    "leader": ("Time under way before the player is", habit("ahead")),
    "aggression": ("Time crouched", habit("crouched")),
    "tactics": ("Tiles from the player", habit("apart", ".1f")),
    "accuracy": ("Shots that hit", hits),
}


def bots(given: Options) -> Sequence[str]:
    return given.size(BOTS, BOTS[-1:])


@functools.cache
def played(given: Options, tree: str, bot: str, level: str = "yard") -> list[Record]:
    return [play(tree, level, bot, seed) for seed in given.seeds(first=FRESH)]


def won(records: list[Record]) -> str:
    return f"{total(records, 'won'):.0f}"


@table
def partners(given: Options) -> Rows:
    yield ("Bot", "Won, idle", "Won, script", "Won, companion", "Its damage", "Chosen by learners")
    for bot in bots(given):
        ours = played(given, "companion", bot)
        damage = total(ours, "companion_damage")
        yield (
            f"`{bot}`",
            *(won(played(given, tree, bot)) for tree in ("idle", "script", "companion")),
            f"{damage / (damage + total(ours, 'player_damage')):.0%}",
            f"{learned_share((each.begun for each in ours), ('move', 'sneak', 'fire')):.0%}",
        )


@table
def opinions(given: Options) -> Rows:
    yield ("Bot", *(f"`{name}`" for name in MEASURES))
    for bot in bots(given):
        ours = played(given, "companion", bot)
        means = (mean(each.opinions[name] for each in ours) for name in MEASURES)
        yield (f"`{bot}`", *(f"{each:.2f}" for each in means))


@table
def poles(given: Options) -> Rows:
    yield ("Opinion", "Measure", "Held at 0.5", "Held at 1.5")
    for name, (label, measure) in MEASURES.items():
        cells = []
        for value in (0.5, 1.5):
            held = {"without": ("opinions",), "opinions": {"aggression": 1.5, name: value}}
            seeds = given.seeds(5, first=FRESH)
            cells.append(measure([play("companion", "yard", "steady", n, **held) for n in seeds]))
        yield (f"`{name}`", label, *cells)
