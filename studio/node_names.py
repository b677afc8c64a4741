"""Finds the nodes that a person means by a name."""

from __future__ import annotations

from collections.abc import Iterable

from ..engine.nodes import NodeSpec
from ..engine.reading import did_you_mean
from ..engine.tree import Tree
from .why.outline import Outline


def find_nodes(tree: Tree, name: str) -> list[NodeSpec]:
    """By name, label ("do: heal"), `branch/name`, path or `file:line`, as `pardner why` does."""
    nodes = tree.nodes()
    return [nodes[index] for index in Outline(0, tree.outline()).find(name)]


def node_hint(trees: Iterable[Tree], name: str) -> str:
    nodes = sorted((node for tree in trees for node in tree.nodes()), key=lambda n: not n.name)
    return did_you_mean(name, dict.fromkeys(node.title for node in nodes))
