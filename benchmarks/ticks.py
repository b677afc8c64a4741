"""Ticking beside stock py_trees.

Pardner's time is a whole `Party.tick`, and with a trace it includes compressing and saving.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

import py_trees
from reference import BRANCHES, party_of, reference_tree, stock_tree
from timing import Row, race

TICKS = 200
TICKS_A_WINNER = 10


def repeated(
    tick: Callable[[], None], variables: dict[str, int] | None = None
) -> Callable[[], None]:
    """`TICKS` ticks. With `variables`, the last two branches take turns to win."""

    def run() -> None:
        for turn in range(TICKS // TICKS_A_WINNER):
            if variables is not None:
                variables["winner"] = BRANCHES - 1 - turn % 2
            for _ in range(TICKS_A_WINNER):
                tick()

    return run


def plain_row() -> Row:
    party, _ = party_of(reference_tree())
    stock = stock_tree({"winner": BRANCHES - 1})
    times = race(repeated(party.tick), repeated(stock.tick_once), TICKS)
    return Row("One tick of the reference tree", "py_trees, `tick_once`", *times, 30)


def traced_row() -> Row:
    variables = {"winner": 0}
    stock = py_trees.trees.BehaviourTree(stock_tree(variables))
    stock.add_visitor(py_trees.visitors.SnapshotVisitor())
    with tempfile.TemporaryDirectory() as folder:
        party, [companion] = party_of(reference_tree(), trace=Path(folder, "run.trace"))
        with party:
            ours = repeated(party.tick, companion.variables)
            times = race(ours, repeated(stock.tick, variables), TICKS)
    return Row("The same, recording a trace", "py_trees with a `SnapshotVisitor`", *times, 12)


def rows() -> list[Row]:
    return [plain_row(), traced_row()]
