"""Makes one companion's own py_trees behaviours from a checked tree."""

from __future__ import annotations

import sys

from ..context import Context
from ..modifiers import MODIFIERS
from ..nodes import Node, NodeSpec

# Ticking a node or a modifier takes at most three frames, and the caller needs room of its own.
_FRAMES_PER_NODE = 3
_ROOM = 500


def build(spec: NodeSpec, context: Context, depth: int = 0) -> Node:
    depth += 1 + len(spec.modifiers)
    if (needed := depth * _FRAMES_PER_NODE + _ROOM) > sys.getrecursionlimit():
        sys.setrecursionlimit(needed)
    node = spec.type(spec, context, [build(child, context, depth) for child in spec.children])
    for modifier in reversed(MODIFIERS):
        if modifier.key in spec.modifiers:
            node = modifier(spec, context, node)
    return node
