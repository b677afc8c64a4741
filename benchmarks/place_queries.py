"""What a place query costs: in time, beside the same search in Python, and in a trace's size."""

from __future__ import annotations

import contextlib
import itertools
import math
import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

from tables import Options, Rows, table
from timing import duration, race

from pardner import Tree, load
from pardner.behaviours.leaves import find
from pardner.behaviours.places import picking
from pardner.games.kit.match import Match, Setup

CANDIDATES, RADIUS = 200, 8.2
QUERY = f"""
    - find: spot
      among: around(me, {RADIUS})[:{CANDIDATES}]
      where: can(move, it) and not sees(it, targets.turret)
      score: tile(it).cover - walk(me, it) / 4
"""
HEADING = "game: turret\nvariables: {spot: {type: place}}\ntree:\n  sequence:"
# In the open, with the turret in sight. No two steps end alike, as in a real walk.
START, STEP, STRIDE = (9, 15), 0.1467001, 4


def tree_of(nodes: str) -> Tree:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "query.yaml")
        path.write_text(HEADING + nodes, encoding="utf-8")
        return load(path)


def by_hand(body: Any) -> Any:
    me, turret = body.facts.me.place, body.facts.targets.turret.place
    axes = (range(math.ceil(each - RADIUS), math.floor(each + RADIUS) + 1) for each in me)
    tiles = sorted(itertools.product(*axes), key=lambda tile: math.dist(tile, me))[:CANDIDATES]
    passed = (tile for tile in tiles if body.can("move", tile) and not body.sees(tile, turret))
    return max(passed, key=lambda tile: body.tile(tile).cover - body.walk(me, tile) / 4)


def timed(step: float) -> tuple[float, float]:
    with Match(Setup(tree_of(QUERY), player=None), headless=True) as match:
        body, steps = match.world.bodies[0], itertools.count()

        def move() -> None:
            body.person.put((START[0] + next(steps) * step % STRIDE, START[1]))

        times = race(lambda: (move(), match.party.tick()), lambda: (move(), by_hand(body)))
        match.party.tick()
        assert match.party.companions[0].variables["spot"] == by_hand(body)
        return times


@table
def speed(given: Options) -> Rows:
    yield ("The companion", "A tick with `find`", "Plain Python", "Aim")
    for name, step in (("stands", 0), ("walks", STEP)):
        yield (name, *map(duration, timed(step)), "under 1 ms")


def traced(setup: Setup, has_queries: bool) -> int:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as patches:
        for module in () if has_queries else (find, picking):
            patches.enter_context(mock.patch.object(module, "note_query", lambda *_: None))
        path = Path(folder, "match.trace")
        with Match(setup, path, headless=True) as match:
            match.run()
        return path.stat().st_size


@table
def traces(given: Options) -> Rows:
    yield ("Tree", "Level", "Without queries", "With", "Growth", "Aim")
    trailing = QUERY.replace("around(me", "around(player") + "    - {do: move, at: spot}"
    trees = {"that query round the player, then `move`": tree_of(trailing)}
    trees["`turret/companion`"] = load("turret/companion")
    for (name, tree), level in zip(trees.items(), ("yard", "siege"), strict=True):
        setup = Setup(tree, level, ticks=given.size(60, 2) * tree.game.ticks_per_second)
        bare, whole = traced(setup, False), traced(setup, True)
        sizes = (f"{size / 1000:.0f} kB" for size in (bare, whole))
        yield (name, level, *sizes, f"{whole / bare - 1:.0%}", "under 50%")
