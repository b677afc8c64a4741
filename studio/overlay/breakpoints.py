"""Nodes at which the match pauses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ...behaviours.party.agent import Agent
from ...engine.nodes import NodeSpec
from ...engine.tree import Tree
from ..node_names import find_nodes
from ..node_states import settled, started

_FILE_AND_LINE = re.compile(r".+:\d+")


class Breakpoints:
    """They are kept by name or path, so they outlast a reload."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._first_paths: dict[tuple[str, str], set[str]] = {}
        self._toggled: dict[str, bool] = {}
        self._nodes: dict[Tree, dict[int, NodeSpec]] = {}
        self._before: dict[tuple[Agent, Tree], dict[int, str]] = {}

    def nodes(self, tree: Tree) -> dict[int, NodeSpec]:
        if tree not in self._nodes:
            named = {node for name in self._names for node in self._find(tree, name)}
            self._nodes[tree] = {
                node.index: node
                for node in tree.nodes()
                if self._toggled.get(node.path, node in named)
            }
        return self._nodes[tree]

    def _find(self, tree: Tree, name: str) -> list[NodeSpec]:
        """An edit moves lines, so `file:line` means the nodes that were there at first."""
        found = find_nodes(tree, name)
        if not _FILE_AND_LINE.fullmatch(name):
            return found
        paths = self._first_paths.setdefault((tree.name, name), {node.path for node in found})
        return [node for node in tree.nodes() if node.path in paths]

    def toggle(self, tree: Tree, node: NodeSpec) -> None:
        self._toggled[node.path] = node.index not in self.nodes(tree)
        self._nodes.clear()

    def hit(self, agents: Sequence[Agent]) -> tuple[Agent, NodeSpec] | None:
        """Ask after every tick: the first companion that has just started such a node."""
        before, keys = self._before, [(agent, agent.tree) for agent in agents]
        self._before = {key: settled(key[0], before.get(key, {})) for key in keys}
        for (agent, tree), now in self._before.items():
            nodes = self.nodes(tree)
            if hits := started(before.get((agent, tree), {}), now) & nodes.keys():
                return agent, nodes[min(hits)]
        return None
