"""How long `pursue` searches, on problems of twelve children whose cheapest way has ten steps."""

import json
import tempfile
from pathlib import Path
from typing import Any

from tables import Options, Rows, table
from timing import duration, race

from pardner import Party, SimpleBody, load
from pardner.engine.nodes.search import Search

Problem = tuple[str, list[tuple[str, dict[str, str], float]]]


def makes(thing: str, needs: str = "", cost: float = 1) -> tuple[str, dict[str, str], float]:
    return " and ".join(f"{each} > 0" for each in needs.split()) or "true", {thing: "1"}, cost


PROBLEMS: dict[str, Problem] = {
    "A chain, with two dear short cuts": (
        "j > 0",
        [
            *(makes(b, a) for a, b in zip(["", *"abcdefghi"], "abcdefghij", strict=True)),
            makes("e", cost=7),
            makes("j", "f", cost=6),
        ],
    ),
    "Ten chores in any order": (
        " and ".join(f"{each} > 0" for each in "abcdefghij"),
        [*map(makes, "abcdefghij"), makes("a", cost=2), makes("j", cost=3)],
    ),
    "A recipe": (
        "j > 0",
        [
            *map(makes, "abcd"),
            *(makes(*each) for each in (("e", "a b"), ("f", "c d"), ("g", "e"), ("h", "f"))),
            *(makes("i", "g h"), makes("j", "i"), makes("g", "a", 5), makes("h", cost=9)),
        ],
    ),
    "Three stocks, gathered, traded and spent": (
        "d >= 2 and e >= 1",
        [
            ("true", {"a": "a + 40"}, 3),
            ("true", {"b": "b + 2"}, 3),
            ("f > 0", {"c": "c + 1"}, 3),
            ("b >= 2", {"b": "b - 2", "f": "1"}, 2),
            ("a >= 40", {"a": "a - 40", "b": "b + 3"}, 2),
            ("b >= 2", {"b": "b - 2", "a": "a + 30"}, 2),
            ("a >= 80", {"a": "a - 80", "c": "c + 2"}, 4),
            ("c >= 1", {"c": "c - 1", "a": "a + 50"}, 2),
            ("a >= 40 and b >= 1", {"a": "a - 40", "b": "b - 1", "d": "d + 1"}, 2),
            ("c >= 2", {"c": "c - 2", "d": "d + 1"}, 3),
            ("c >= 1 and b >= 2", {"c": "c - 1", "b": "b - 2", "e": "e + 1"}, 2),
            ("a >= 200", {"a": "a - 200", "e": "e + 1"}, 2),
        ],
    ),
}


def pursuer(problem: Problem) -> Any:
    goal, steps = problem
    children = [{"wait": 1, "needs": n, "gives": gives, "cost": cost} for n, gives, cost in steps]
    tree = {"variables": dict.fromkeys("abcdefghij", 0), "tree": {"goal": goal, "pursue": children}}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "goal.yaml")
        path.write_text(json.dumps(tree), encoding="utf-8")
        return Party(load(path), (10, 10)).join("Ada", SimpleBody(None)).root


@table
def searches(given: Options) -> Rows:
    yield "Problem", "Steps", "States", "A search", "Trying every order"
    for name, problem in PROBLEMS.items():
        node = pursuer(problem)
        ours, plain = (Search(node.params.goal, [c.role for c in node.spec.children]) for _ in "ab")
        # With no stocks, and every step bearing on every test, it is Dijkstra's search alone.
        plain._stocks._stocks = []
        plain._goal = [(test, -1) for test, _ in plain._goal]
        runs = [
            lambda each=each, node=node: each.run(node.context, (), 20) for each in (ours, plain)
        ]
        way, peers = (run() for run in runs)
        assert way.steps and (peers.steps is None or peers.cost == way.cost)
        yield name, len(way.steps), way.states, *map(duration, race(*runs))
