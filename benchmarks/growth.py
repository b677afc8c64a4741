"""What ten times the size costs, and memory in a long run."""

import gc
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psutil
from answers import ROWS, history_of, play, state_of
from histories import filled
from reference import BRANCHES, party_of, reference_tree
from tables import Options, Rows, table
from threadpoolctl import threadpool_limits
from timing import duration, seconds

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.learners import CLASSIFIERS, ClassifierSettings, fit

Costs = Iterator[tuple[str, float]]
ENEMIES, MINUTES = 30, 6


def best(work: Callable[[], Any]) -> float:
    return min(seconds(work) for _ in range(3))


def nodes(times: int) -> Costs:
    tree = reference_tree(BRANCHES * times)
    yield "51 nodes: load", best(partial(reference_tree, BRANCHES * times))
    yield "51 nodes: join", best(partial(party_of, tree))
    yield "51 nodes: tick", best(party_of(tree)[0].tick)


def rows(times: int) -> Costs:
    values, actions = play(ROWS * times)
    history, state = history_of(values, actions), state_of(values[0])
    for kind in CLASSIFIERS:
        fitting = partial(fit, history, ClassifierSettings(kind))
        yield f"{ROWS} rows: fit `{kind}`", best(fitting)
        yield f"{ROWS} rows: answer from `{kind}`", best(partial(fitting().rank, state))


def enemies(times: int) -> Costs:
    """Too tough to die while they are timed."""
    with Match(Setup(load("towers/idle")), headless=True) as match:
        while match.ticks < 250:
            match.step()
        world: Any = match.world
        gates = match.level.map.find("E")
        for number in range(ENEMIES * times):
            world.spawn(
                ("zombie", "skeleton", "archer")[number % 3], gates[number % len(gates)], 1000, 0
            )
        began = time.process_time()
        for _ in range(100):
            match.step()
    yield f"{ENEMIES} enemies: a tick of Towers", (time.process_time() - began) / 100


def play_on(match: Match, minute: int) -> None:
    """The town's lives are put back on every tick, as no real match lasts this long."""
    world: Any = match.world
    while match.ticks < minute * 60 * match.game.ticks_per_second:
        world.lives = world.max_lives
        match.step()


def length(times: int) -> Costs:
    with tempfile.TemporaryDirectory() as folder:
        began = time.process_time()
        with Match(Setup(load("towers")), Path(folder, "t.trace"), headless=True) as match:
            play_on(match, MINUTES * times)
        yield f"{MINUTES} minutes of Towers, traced", time.process_time() - began


@table
def tenfold(given: Options) -> Rows:
    yield "At the usual size", "Takes", "At ten times", "Ratio"
    with threadpool_limits(1):
        for costs in given.size((nodes, rows, enemies, length), (nodes, enemies)):
            for (name, usual), (_, large) in zip(costs(1), costs(10), strict=True):
                yield name, duration(usual), duration(large), f"{large / usual:.1f}×"


@table
def two_hours(given: Options) -> Rows:
    """In a fresh process, which has no freed memory of an earlier benchmark to grow into."""
    minutes = given.size(range(20, 121, 20), range(1, 2))
    yield "Minute", *minutes
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        yield "The process's memory", *fresh.submit(memory_at, minutes).result()


def memory_at(minutes: range) -> list[str]:
    """The history starts at its cap, so whatever still grows is a leak."""
    with Match(Setup(load("towers"), ticks=3000), headless=True) as rehearsal:
        history = filled(rehearsal.run().party.history)
    sizes = []
    with tempfile.TemporaryDirectory() as folder:
        setup = Setup(load("towers"), history=history)
        with Match(setup, Path(folder, "t.trace"), headless=True) as match:
            for minute in minutes:
                play_on(match, minute)
                gc.collect()
                sizes.append(f"{psutil.Process().memory_info().rss / 1e6:.0f} MB")
    return sizes
