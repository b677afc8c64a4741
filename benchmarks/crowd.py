"""Many companions on the reference tree."""

import gc
import itertools
import tracemalloc
from collections.abc import Callable

from reference import BRANCHES, party_of, reference_tree
from tables import Options, Rows, table
from timing import ROUNDS, duration, seconds

COUNTS = (100, 1000, 10_000)
TICKS_A_BRANCH = 30


def crowd(count: int, think_every: float) -> tuple[Callable[[], None], int]:
    """A round of ticks, in which each companion changes branch once; and the crowd's memory."""
    tree = reference_tree(think_every=think_every)
    gc.collect()
    tracemalloc.start()
    party, companions = party_of(tree, count)
    winners = itertools.cycle((BRANCHES - 2, BRANCHES - 1))

    def run() -> None:
        winner = next(winners)
        for tick in range(TICKS_A_BRANCH):
            for each in companions[tick::TICKS_A_BRANCH]:
                each.variables["winner"] = winner
            party.tick()

    for _ in range(3):
        run()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return run, size


@table
def costs(given: Options) -> Rows:
    counts = given.size(COUNTS, (10, 100))
    crowds = [crowd(count, think_every) for count in counts for think_every in (0, 0.3)]
    rounds = [[seconds(run) / TICKS_A_BRANCH for run, _ in crowds] for _ in range(ROUNDS)]
    times = [min(each) for each in zip(*rounds, strict=True)]
    yield "Companions", "One tick", "Against the first", "With `think_every: 0.3s`", "Memory, each"
    for at, count in enumerate(counts):
        usual, spread, size = times[2 * at], times[2 * at + 1], crowds[2 * at][1]
        cells = duration(usual), f"{usual / times[0]:.1f}×", duration(spread)
        yield f"{count:,}", *cells, f"{size / count / 1e3:.0f} kB"
