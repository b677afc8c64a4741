"""The shipped companions beside the same trees on stock py_trees, on facts from real matches."""

import gc
import statistics
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from stock import move_to_stock, statuses
from tables import Options, Rows, table
from tape import Tape
from threadpoolctl import threadpool_limits
from timing import duration

from pardner import load
from pardner.behaviours.party.party import runtime_of

GAMES = ("towers", "caves", "turret")
SEED, ROUNDS = 1000, 3


class Times(NamedTuple):
    """For each tick: the trees with their trace, or else all of `Party.tick`."""

    ours: list[float]
    stock: list[float]


def replayed(
    tape: Tape, on_stock: bool, is_traced: bool, is_whole: bool
) -> tuple[list[float], Any]:
    times, seen, known, spent = [], [], set(), 0.0

    def timed(work: Callable[[], Any]) -> Callable[[], Any]:
        def run() -> Any:
            nonlocal spent
            began = perf_counter()
            result = work()
            spent += perf_counter() - began
            return result

        return run

    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "run.trace") if is_traced and not on_stock else None
        for party in tape.play(trace=trace):
            agents, recording = runtime_of(party).agents, runtime_of(party).recording
            for agent in set(agents) - known:
                if on_stock:
                    move_to_stock(agent, is_traced)
                agent.think = agent.think if is_whole else timed(agent.think)
            if recording and not is_whole and recording not in known:
                recording.record_tick = timed(recording.record_tick)
            known, spent = {*agents, recording}, 0.0
            (timed(party.tick) if is_whole else party.tick)()
            if agents:
                times.append(spent)
                seen.append([statuses(agent) for agent in agents])
    return times, seen


@cache
def taped(game: str, ticks: int | None) -> Tape:
    return Tape(load(game), SEED, ticks)


def race(game: str, given: Options, is_traced: bool, is_whole: bool) -> Times:
    """Each tick's best time, over rounds that alternate with the peer's."""
    tape, rounds = taped(game, given.size(None, 900)), []
    gc.freeze()  # or each sweep would go through the whole tape
    with threadpool_limits(1):
        for _ in range(given.size(ROUNDS, 1)):
            (ours, our_statuses), (stock, their_statuses) = (
                replayed(tape, on_stock, is_traced, is_whole) for on_stock in (False, True)
            )
            for tick, pair in enumerate(zip(our_statuses, their_statuses, strict=True)):
                assert pair[0] == pair[1], f"{game} differs on its tick {tick}: {pair}"
            rounds.append((ours, stock))
    gc.unfreeze()
    return Times(*(list(map(min, zip(*side, strict=True))) for side in zip(*rounds, strict=True)))


def rows(given: Options, is_whole: bool) -> Rows:
    yield "Tree", "Trace", "Median", "Stock", "Faster", "99th percentile", "Stock", "Faster"
    for game in GAMES:
        for is_traced in (False, True):
            cells, times = [], race(game, given, is_traced, is_whole)
            for percent in (50, 99):
                ours, stock = (statistics.quantiles(each, n=100)[percent - 1] for each in times)
                cells += [duration(ours), duration(stock), f"{stock / ours:.1f}×"]
            yield f"`{game}`", "yes" if is_traced else "no", *cells


@table
def trees(given: Options) -> Rows:
    return rows(given, is_whole=False)


@table
def party(given: Options) -> Rows:
    return rows(given, is_whole=True)
