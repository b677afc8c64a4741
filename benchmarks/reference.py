"""The reference tree, in Pardner and in stock py_trees.

It is a reactive selector of ten reactive sequences, each with three checks on a variable and a
running stub. Only the winning branch's third check is true, so with the last one winning a tick
visits 42 of the 51 nodes.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import py_trees
from py_trees.common import Status

from pardner import Companion, Party, SimpleBody, Tree, load

BRANCHES = 10


def reference_tree(branches: int = BRANCHES) -> Tree:
    lines = [f"variables: {{winner: {branches - 1}}}", "tree:", "  selector:"]
    for branch in range(branches):
        checks = f"{{check: winner >= 0}}, {{check: winner < 1000}}, {{check: winner == {branch}}}"
        lines.append(f"    - {{sequence: [{checks}, {{stub: running}}], reactive: true}}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reference.yaml")
        path.write_text("\n".join(lines))
        return load(path)


def party_of(tree: Tree, count: int = 1, **options: Any) -> tuple[Party, list[Companion]]:
    party = Party(tree, (1, 1), **options)
    return party, [party.join(f"pal {index}", SimpleBody(None)) for index in range(count)]


class StockCheck(py_trees.behaviour.Behaviour):
    """It reads a plain dict, which is quicker than py_trees' blackboard."""

    def __init__(self, test: Callable[[], bool]) -> None:
        super().__init__("check")
        self.test = test

    def update(self) -> Status:
        return Status.SUCCESS if self.test() else Status.FAILURE


def stock_tree(variables: dict[str, int]) -> py_trees.behaviour.Behaviour:
    def branch(number: int) -> py_trees.composites.Sequence:
        children = [
            StockCheck(lambda: variables["winner"] >= 0),
            StockCheck(lambda: variables["winner"] < 1000),
            StockCheck(lambda: variables["winner"] == number),
            py_trees.behaviours.Running("stub"),
        ]
        return py_trees.composites.Sequence("sequence", memory=False, children=children)

    branches = [branch(number) for number in range(BRANCHES)]
    return py_trees.composites.Selector("selector", memory=False, children=branches)
