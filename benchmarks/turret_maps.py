"""Whether Turret Yard works on maps that it was not made for: one redrawn, and many at random."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Sequence
from random import Random

from tables import Options, Rows, mean, table
from turret_matches import SECOND, Record, play, total

from pardner import LoadError
from pardner.engine.reading import Source

ROUNDS = "[{strength: 0.6, seconds: 75}, {strength: 0.6, seconds: 75, raiders: {trooper: 1}}]"
# 17 by 29, lopsided, and with no letter for the turret or the start.
REDRAWN = """
wwwwwwwwwwwwwwwww
wfffffffffffffffw
wffwcccwffwccwffw
wffcfffffffffcffw
wffcfffffffffcffw
wffwfffffffffwffw
wfffffffffffffffw
wfffffffffffffffw
wffwfffffffffwffw
wffcfffffffffcffw
wffcfffffffffcffw
wffwfffcccfffwffw
wffwfffffffffwffw
wffwfffffffffwffw
wfffffffffffffffw
wfffffffffffffffw
wffwfffffffffwffw
wffwffccfccffwffw
wffcfffffffffcffw
wffcfffffffffcffw
wffwfffffffffwffw
wffwwwffffffwwffw
wffffwfffffffwffw
wffffwccwffwcwffw
wfffffffffffffffw
wffccffffffffwwww
wffffffffccffwwww
wffffffffffffwwww
wwwwwwwwwwwwwwwww
"""


def level_of(rows: Sequence[str]) -> Source:
    drawn = "".join(f"  {each}\n" for each in rows)
    return Source("a drawn map", f"rounds: {ROUNDS}\nmap: |\n{drawn}".encode())


def scattered(seed: int) -> list[str]:
    """Walls and cover thrown down anyhow, on a map of any shape."""
    chance = Random(seed)
    width, height = chance.randint(10, 40), chance.randint(10, 30)
    weights = 1, chance.uniform(0, 0.25), chance.uniform(0.03, 0.25)
    return ["".join(chance.choices("fwc", weights, k=width)) for _ in range(height)]


def summary(name: str, tree: str, records: list[Record]) -> tuple[object, ...]:
    return (
        name,
        tree,
        f"{total(records, 'won'):.0f} of {len(records)}",
        f"{mean(each.score for each in records):.0f}",
        f"{sum(each.stuck for each in records) / SECOND:.0f} s",
        sum(each.faults for each in records),
    )


@table
def unseen(given: Options) -> Rows:
    yield "Map", "Tree", "Won", "Score", "Stuck", "Faults in the tree"
    maps = {
        "redrawn": {seed: REDRAWN.split() for seed in given.seeds(3)},
        "scattered": {seed: scattered(seed) for seed in given.seeds(12)},
    }
    for (name, drawn), tree in itertools.product(maps.items(), ("script", "companion")):
        records = []
        for seed, rows in drawn.items():
            # A map may have no way from the start to the turret.
            with contextlib.suppress(LoadError):
                records.append(play(tree, level_of(rows), "steady", seed))
        yield summary(name, tree, records)
