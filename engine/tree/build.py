"""Makes one companion's own py_trees behaviours from a checked tree."""

from __future__ import annotations

import sys

from ..context import Context
from ..modifiers import MODIFIERS
from ..nodes import Node, NodeSpec, Status

# Ticking a node or a modifier takes at most three frames, and the caller needs room of its own.
_FRAMES_PER_NODE = 3
_ROOM = 500


class _SwitchedOff(Node):
    """Stands for a root that is not enabled."""

    key = "off"

    def update(self) -> Status:
        return self.fail("it is switched off")


def build(spec: NodeSpec, context: Context, depth: int = 0) -> Node:
    if not spec.is_enabled:
        return _SwitchedOff(spec, context)
    depth += 1 + len(spec.modifiers)
    if (needed := depth * _FRAMES_PER_NODE + _ROOM) > sys.getrecursionlimit():
        sys.setrecursionlimit(needed)
    node = spec.type(spec, context, [build(child, context, depth) for child in spec.children])
    for modifier in reversed(MODIFIERS):
        if modifier.key in spec.modifiers:
            node = modifier(spec, context, node)
    return node
