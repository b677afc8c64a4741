"""How the benchmarks time things: CPU time, the best of rounds that alternate with the peer's."""

import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tables import table

ROUNDS, ROUND_SECONDS = 7, 0.04


class Row(NamedTuple):
    """One comparison. `reach` is how many times faster Pardner aims to be."""

    work: str
    peer: str
    seconds: float
    peer_seconds: float
    reach: float

    @property
    def times_faster(self) -> float:
        return self.peer_seconds / self.seconds


def seconds(work: Callable[[], Any]) -> float:
    calls, began = 0, time.process_time()
    while (spent := time.process_time() - began) < ROUND_SECONDS:
        work()
        calls += 1
    return spent / calls


def race(ours: Callable[[], Any], theirs: Callable[[], Any], per: int = 1) -> tuple[float, float]:
    mine, peers = zip(*((seconds(ours), seconds(theirs)) for _ in range(ROUNDS)), strict=True)
    return min(mine) / per, min(peers) / per


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:,.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def show(rows: Iterable[Row]) -> None:
    table(
        ("Work", "Pardner", "Peer", "Its time", "Faster", "Aim"),
        (
            (
                row.work,
                duration(row.seconds),
                row.peer,
                duration(row.peer_seconds),
                f"{row.times_faster:.1f}×",
                f"{row.reach:g}×",
            )
            for row in rows
        ),
    )
