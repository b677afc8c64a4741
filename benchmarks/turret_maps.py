"""Whether Turret Yard works on maps that it was not made for: one redrawn, and many at random.

python benchmarks/turret_maps.py [--seeds 20] [--only redrawn]
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from tables import heading, row
from turret_matches import FAULTS, Record, options, play, total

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


def report(name: str, records: list[Record], refused: int = 0) -> None:
    faults = sum((record.faults for record in records), Counter())
    won = f"{total(records, 'won'):.0f} of {len(records)}"
    row(name, refused, won, *(faults[fault] for fault in FAULTS))


def main() -> None:
    given = options(__doc__, "redrawn", "scattered")
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    heading("Map", "Refused", "steady wins", *FAULTS)
    if "redrawn" in (given.only or ["redrawn"]):
        report("redrawn", [play(seed, "steady", level=level_of(REDRAWN.split())) for seed in seeds])
    if "scattered" in (given.only or ["scattered"]):
        records, refused = [], 0
        for seed in seeds:
            try:
                records.append(play(seed, "steady", level=level_of(scattered(seed))))
            except LoadError:
                refused += 1
        report("scattered", records, refused)


if __name__ == "__main__":
    main()
