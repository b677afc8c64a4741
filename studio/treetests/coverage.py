"""Which nodes of which files the tests made run."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...engine.tree import Tree
from ..node_states import RUNNING, SUCCESS


@dataclass
class _Node:
    name: str
    reached: bool = False
    ran: bool = False


class Coverage:
    """A node is counted once, where it is written, however many subtrees and trees use it.

    It was `reached` if it was ticked at all, and it `ran` if it was running or succeeded.
    """

    def __init__(self) -> None:
        self._files: dict[str, dict[tuple[int, int], _Node]] = {}

    def add(self, tree: Tree, seen: Iterable[tuple[int, str]]) -> None:
        nodes = {}
        for spec in (spec for root in tree.roots for spec in root.enabled()):
            in_file = self._files.setdefault(spec.spot.source.name, {})
            nodes[spec.index] = in_file.setdefault(
                (spec.spot.line, spec.spot.column), _Node(spec.title)
            )
        for index, status in seen:
            if index not in nodes:
                continue  # a root that is switched off
            nodes[index].reached = True
            nodes[index].ran |= status in (RUNNING, SUCCESS)

    def to_json(self) -> list[dict[str, Any]]:
        return [
            {
                "file": file,
                "total": len(nodes),
                "ran": sum(node.ran for node in nodes.values()),
                "nodes": [{"line": line, **vars(nodes[line, at])} for line, at in sorted(nodes)],
            }
            for file, nodes in sorted(self._files.items())
        ]
