"""Whole matches of the shipped companions, beside the same trees on stock py_trees."""

import gc
import math
from collections.abc import Callable
from functools import cache
from statistics import fmean, median, quantiles
from time import thread_time
from typing import Any, NamedTuple
from unittest.mock import patch

from stock import move_to_stock
from tables import Options, Rows, table
from threadpoolctl import threadpool_limits
from timing import duration

from pardner import load
from pardner.behaviours.places import ranking
from pardner.games.kit.match import Match, Setup

GAMES = ("towers", "caves", "turret")
ROUNDS, FELT_SECONDS = 2, 0.004


class Times(NamedTuple):
    """The CPU time of each call, from when the first companion joins."""

    ticks: list[float]
    saws: list[float]


def played(setup: Setup, on_stock: bool) -> tuple[Times, str]:
    times, moved = Times([], []), set()

    def timed(call: Callable[..., None], spent: list[float]) -> Callable[..., None]:
        def run(*given: Any, **named: Any) -> None:
            for agent in set(runtime.agents) - moved if on_stock else ():
                move_to_stock(agent)
                moved.add(agent)
            began = thread_time()
            call(*given, **named)
            if runtime.agents:
                spent.append(thread_time() - began)

        return run

    fewest = math.inf if on_stock else ranking.FEWEST_BATCHED
    with Match(setup) as match, patch.object(ranking, "FEWEST_BATCHED", fewest):
        party, runtime = match.party, match.runtime
        party.tick, party.saw = timed(party.tick, times.ticks), timed(party.saw, times.saws)
        gc.collect()
        gc.freeze()  # as the window and `serve` do
        return times, match.run().result()["digest"]


@cache
def race(game: str, given: Options) -> tuple[Times, Times]:
    """Ours and stock's. Each call has its best time, over rounds in which the two alternate."""
    both = Times([], []), Times([], [])
    for seed in given.seeds(2, first=1000):
        setup = Setup(load(game), seed=seed, ticks=given.size(None, 900))
        with threadpool_limits(1):
            runs = [played(setup, on) for _ in range(given.size(ROUNDS, 1)) for on in (False, True)]
        assert len({digest for _, digest in runs}) == 1, f"{game} plays otherwise on py_trees"
        for side, own in zip(both, (runs[::2], runs[1::2]), strict=True):
            for kept, *rounds in zip(side, *(times for times, _ in own), strict=True):
                kept += map(min, zip(*rounds, strict=True))
    return both


@table
def party(given: Options) -> Rows:
    yield "Tree", "Mean", "Stock", "Faster", "Median", "Stock", "Faster"
    for game in GAMES:
        cells = []
        for average in (fmean, median):
            ours, stock = (average(each.ticks) for each in race(game, given))
            cells += [duration(ours), duration(stock), f"{stock / ours:.1f}×"]
        yield f"`{game}`", *cells


@table
def worst(given: Options) -> Rows:
    yield "Tree", "Ticks", "99 in 100 within", "Over 4 ms", "Worst", "Stock's worst", "Worst `saw`"
    for game in GAMES:
        ours, stock = race(game, given)
        within, felt = quantiles(ours.ticks, n=100)[-1], sum(t > FELT_SECONDS for t in ours.ticks)
        most = (max(each, default=0) for each in (ours.ticks, stock.ticks, ours.saws))
        yield f"`{game}`", f"{len(ours.ticks):,}", duration(within), felt, *map(duration, most)
