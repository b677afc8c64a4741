"""How a benchmark declares a table of docs/results.md, and what it is given to make one."""

import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

Size = TypeVar("Size")
Rows = Iterator[Sequence[object]]


@dataclass(frozen=True)
class Options:
    """The flags of results.py."""

    seed_count: int | None = None
    first_seed: int | None = None
    jobs: int = 1
    is_tiny: bool = False

    def size(self, usual: Size, tiny: Size) -> Size:
        return tiny if self.is_tiny else usual

    def seeds(self, usual: int = 20, tiny: int = 1, first: int = 0) -> range:
        first = first if self.first_seed is None else self.first_seed
        return range(first, first + (self.seed_count or self.size(usual, tiny)))


Table = Callable[[Options], Rows]
TABLES: dict[str, Table] = {}


def table(rows: Table) -> Table:
    """Declares the table `FILE.FUNCTION`. The function yields its headings, and then each row."""
    TABLES[f"{rows.__module__}.{rows.__name__}"] = rows
    return rows


def mean(values: Iterable[float]) -> float:
    return statistics.fmean(list(values) or [float("nan")])
