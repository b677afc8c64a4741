"""What a place query costs, beside the same search in Python."""

from __future__ import annotations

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
from pardner.behaviours.places import ranking
from pardner.games.kit.match import Match, Setup

CANDIDATES, RADIUS = 200, 8.2
QUERY = f"""
    - find: spot
      among: around(me, {RADIUS})[:{CANDIDATES}]
      where: can(move, it) and not sees(it, targets.turret)
      score: tile(it).cover - walk(me, it) / 4
"""
SIDE = 128
WHOLE_MAP = """
    - find: spot
      among: {}
      score: tile(it).cover - distance(it, me) / 20 - 3 * tile(it).forward
"""
HEADING = "variables: {spot: {type: place}}\ntree:\n  sequence:"
# In the open, with the turret in sight. No two steps end alike, as in a real walk.
START, STEP, STRIDE = (9, 15), 0.1467001, 4


def tree_of(nodes: str, game: str = "turret") -> Tree:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "query.yaml")
        path.write_text(f"game: {game}\n{HEADING}{nodes}", encoding="utf-8")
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
    yield ("The companion", "A tick with `find`", "Plain Python")
    for name, step in (("stands", 0), ("walks", STEP)):
        yield (name, *map(duration, timed(step)))


@table
def whole_map(given: Options) -> Rows:
    """Towers, on open ground. The companion moves, so nothing is kept from the tick before."""
    yield ("Among", "Candidates", "At once", "One at a time")
    rows = ["." * (SIDE - 1) + ("E" if abs(y - SIDE // 2) < 6 else ".") for y in range(SIDE)]
    for y, marks in ((0, "H"), (SIDE // 2, "T.P"), (SIDE - 1, "Q")):
        rows[y] = marks + rows[y][len(marks) :]
    level = "game: towers\ngold: 500\narrivals: {first: 0}\nmap: |\n  " + "\n  ".join(rows)
    for among in (f"around(me, {2 * SIDE})", "legal(build_tower)"):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "open.yaml").write_text(level, encoding="utf-8")
            tree = tree_of(WHOLE_MAP.format(among), "towers")
            with Match(Setup(tree, f"{folder}/open.yaml", player=None), headless=True) as match:
                yield (f"`{among}`", *_both_ways(match))


def _both_ways(match: Match) -> tuple[str, ...]:
    match.step()
    person, steps, seen = match.world.people[-1], itertools.count(), []

    def tick() -> None:
        person.x = 2 + next(steps) * STEP % STRIDE
        match.party.tick()

    def in_turn() -> None:
        with mock.patch.object(ranking, "FEWEST_BATCHED", math.inf):
            tick()

    times = race(tick, in_turn)
    with mock.patch.object(find, "note_query", lambda _, outcome: seen.append(outcome)):
        tick()
    return f"{len(seen[0].candidates):,}", *map(duration, times)
