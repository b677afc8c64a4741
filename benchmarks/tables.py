"""The flags and Markdown tables that the benchmarks share."""

import argparse
import statistics
from collections.abc import Iterable


def options(description: str | None, seeds: int = 20) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seeds", type=int, default=seeds, help="how many seeds")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    return parser.parse_args()


def mean(values: Iterable[float]) -> float:
    return statistics.fmean(list(values) or [float("nan")])


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|" + "---|" * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(names: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    heading(*names)
    for cells in rows:
        row(*cells)
