"""Whether Turret Yard works on maps that it was not made for: one redrawn, and many at random."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from tables import Options, Rows, table
from turret_matches import FAULTS, Record, play, total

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


def summary(name: str, records: list[Record], refused: int = 0) -> tuple[object, ...]:
    faults = sum((record.faults for record in records), Counter())
    won = f"{total(records, 'won'):.0f} of {len(records)}"
    return name, refused, won, *(faults[fault] for fault in FAULTS)


@table
def unseen(given: Options) -> Rows:
    yield "Map", "Refused", "steady wins", *FAULTS
    redrawn = level_of(REDRAWN.split())
    yield summary("redrawn", [play(seed, "steady", level=redrawn) for seed in given.seeds()])
    records, refused = [], 0
    for seed in given.seeds():
        try:
            records.append(play(seed, "steady", level=level_of(scattered(seed))))
        except LoadError:
            refused += 1
    yield summary("scattered", records, refused)
