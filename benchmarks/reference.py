"""The reference tree, for a crowd and for growth.

It is a reactive selector of ten reactive sequences, each with three checks on a variable and a
running stub. Only the winning branch's third check is true, so with the last one winning a tick
visits 42 of the 51 nodes.
"""

import tempfile
from pathlib import Path
from typing import Any

from pardner import Companion, Game, Party, SimpleBody, Tree, load

BRANCHES = 10


class NoFacts:
    pass


GAME = Game("reference", NoFacts, [], ticks_per_second=60)


def reference_tree(branches: int = BRANCHES, think_every: float = 0) -> Tree:
    lines = [f"think_every: {think_every}"]
    lines += [f"variables: {{winner: {branches - 1}}}", "tree:", "  selector:"]
    for branch in range(branches):
        checks = f"{{check: winner >= 0}}, {{check: winner < 1000}}, {{check: winner == {branch}}}"
        lines.append(f"    - {{sequence: [{checks}, {{stub: running}}], reactive: true}}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reference.yaml")
        path.write_text("\n".join(lines))
        return load(path, GAME)


def party_of(tree: Tree, count: int = 1, **options: Any) -> tuple[Party, list[Companion]]:
    party = Party(tree, (1, 1), **options)
    return party, [party.join(f"pal {index}", SimpleBody(None)) for index in range(count)]
