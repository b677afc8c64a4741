"""Records what one companion's tree did, on the ticks when that differs from the tick before."""

from __future__ import annotations

from typing import Any

from ..context import Context
from ..nodes import FAILURE, INVALID, SUCCESS, Node, Status
from .writer import TraceWriter


class TickRecorder:
    def __init__(self, writer: TraceWriter, context: Context, tree_id: int) -> None:
        self._writer, self._context, self._tree_id = writer, context, tree_id
        self._nodes: list[Node] | None = None
        self._statuses: list[Status] = []
        self._reasons: list[str] = []

    def record(self, is_keyframe: bool) -> None:
        context = self._context
        nodes, tick = context.visited, context.clock.tick
        statuses = [node.status for node in nodes]
        reasons = [node.reason for node in nodes]
        is_same = nodes == self._nodes and statuses == self._statuses and reasons == self._reasons
        if is_keyframe or not is_same:
            self._nodes, self._statuses, self._reasons = nodes.copy(), statuses, reasons
            self._writer.add("nodes", [tick, context.name, self._tree_id, entries(nodes)])
        if tick % context.clock.ticks_per_second == 0:
            # So that the values which explain a guard are never much older than a second.
            for guard in context.guards:
                guard.witnessed = None


def entries(visited: list[Node]) -> list[list[Any]]:
    """[index, status], with the reason for a failure or the index of an interrupter.

    A node that was ticked and then interrupted stands once, where it was interrupted.
    """
    found: dict[Node, list[Any]] = {}
    for node in visited:
        if not node.is_outermost:
            continue
        index, status = node.spec.index, node.status
        if status is FAILURE:
            found[node] = [index, "f", node.reason]
        elif status is INVALID:
            found.pop(node, None)
            found[node] = [index, "i", node.interrupter and node.interrupter.spec.index]
        else:
            found[node] = [index, "s" if status is SUCCESS else "r"]
    return list(found.values())
