"""Many companions on the reference tree.

`python benchmarks/crowd.py COUNT TICKS` only ticks, for a profiler to watch.
"""

import gc
import sys
import tracemalloc

from reference import party_of, reference_tree
from tables import Options, Rows, table
from timing import ROUNDS, duration, seconds

from pardner import Party, Tree

COUNTS = (100, 300, 1000, 3000, 10_000)


def weighed(tree: Tree, count: int) -> tuple[Party, int]:
    gc.collect()
    tracemalloc.start()
    party, _ = party_of(tree, count)
    party.tick()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return party, size


@table
def costs(given: Options) -> Rows:
    tree, counts = reference_tree(), given.size(COUNTS, COUNTS[:2])
    parties, sizes = zip(*(weighed(tree, count) for count in counts), strict=True)
    rounds = [[seconds(party.tick) for party in parties] for _ in range(ROUNDS)]
    times = [min(each) for each in zip(*rounds, strict=True)]
    yield "Companions", "One tick", "Each", "Against 100", "Memory", "Each", "Against 100"
    for count, time, size in zip(counts, times, sizes, strict=True):
        yield (
            f"{count:,}",
            *(duration(time), duration(time / count), f"{time / times[0]:.1f}×"),
            *(f"{size / 1e6:.1f} MB", f"{size / count / 1e3:.0f} kB", f"{size / sizes[0]:.1f}×"),
        )


def only_tick(count: int, ticks: int) -> None:
    party, _ = party_of(reference_tree(), count)
    for _ in range(ticks):
        party.tick()


if __name__ == "__main__":
    only_tick(*map(int, sys.argv[1:]))
