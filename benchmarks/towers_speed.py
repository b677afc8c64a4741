"""How many times faster than real time a whole headless match of `quick` runs, in CPU time."""

from __future__ import annotations

import statistics
import time

from tables import heading, options, row
from towers_matches import tree_named

from pardner.games.kit.match import Match, Setup

SETUPS = {
    "The rules and the bot alone": ("idle", 0),
    "Three on `mimic`, with training": ("mimic", 3),
    "Three on `companion`, with training": ("companion", 3),
}


def speed(tree: str, companions: int, seed: int) -> float:
    started = time.process_time()
    with Match(
        Setup(tree_named(tree), "quick", "typical", seed, companions), headless=True
    ) as match:
        match.run()
        return match.world.time / (time.process_time() - started)


def main() -> None:
    given = options(__doc__, seeds=5)
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    # The first match also pays for importing scikit-learn.
    speed("mimic", 1, 0)
    heading("Match", "Slowest", "Median")
    for name, (tree, companions) in SETUPS.items():
        speeds = [speed(tree, companions, seed) for seed in seeds]
        row(name, f"{min(speeds):.0f}×", f"{statistics.median(speeds):.0f}×")


if __name__ == "__main__":
    main()
