"""How the benchmarks time things: CPU time, the best of rounds that alternate with the peer's."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

ROUNDS, ROUND_SECONDS = 7, 0.04


class Row(NamedTuple):
    """One comparison."""

    work: str
    peer: str
    seconds: float
    peer_seconds: float

    def cells(self) -> tuple[str, ...]:
        ours, theirs = duration(self.seconds), duration(self.peer_seconds)
        faster = f"{self.peer_seconds / self.seconds:.1f}×"
        return self.work, ours, self.peer, theirs, faster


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
