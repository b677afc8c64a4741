"""Records what one companion's tree did, on the ticks when that differs from the tick before."""

from __future__ import annotations

import functools
from typing import Any

from ..context import Context
from ..nodes import FAILURE, INVALID, SUCCESS, Node, Status
from .format import encode
from .writer import TraceWriter

_MOST_PATTERNS = 256
# A new pattern is mostly made of old entries.
_encoded = functools.lru_cache(maxsize=4096)(encode)


class TickRecorder:
    def __init__(self, writer: TraceWriter, context: Context, tree_id: int) -> None:
        self._writer, self._context = writer, context
        self._opening = encode([context.name, tree_id])[1:-1]
        self._nodes: list[Node] | None = None
        self._statuses: list[Status] = []
        self._reasons: list[str] = []
        assert context.notebook is not None
        self._witnessed = context.notebook.witnessed
        self._guards: list[Node] = []
        self._patterns: dict[tuple[Any, ...], tuple[str, list[Node]]] = {}

    def record(self, is_keyframe: bool) -> None:
        context = self._context
        nodes, tick = context.visited, context.clock.tick
        if context.is_unchanged and not is_keyframe and self._nodes is not None:
            self._freshen_guards(tick)
            return
        statuses = [node.status for node in nodes]
        reasons = [node.reason for node in nodes]
        is_same = nodes == self._nodes and statuses == self._statuses and reasons == self._reasons
        if is_keyframe or not is_same:
            self._nodes, self._statuses, self._reasons = nodes.copy(), statuses, reasons
            rest_of_row, self._guards = self._describe(nodes)
            self._writer.add("nodes", f"[{tick},{rest_of_row}")
        self._freshen_guards(tick)

    def _describe(self, nodes: list[Node]) -> tuple[str, list[Node]]:
        """A tree goes round the same few patterns, so each is encoded once."""
        interrupters = [node.interrupter for node in nodes if node.status is INVALID]
        pattern = (*nodes, *map(id, self._statuses), *self._reasons, *interrupters)
        if (known := self._patterns.get(pattern)) is None:
            if len(self._patterns) >= _MOST_PATTERNS:
                self._patterns.clear()
            row = f"{self._opening},[{','.join(map(_encoded, entries(nodes)))}]]"
            known = self._patterns[pattern] = (row, [node for node in nodes if node.is_test])
        return known

    def _freshen_guards(self, tick: int) -> None:
        """Keep the values that explain a guard recent, though its result stays the same.

        Guards that are being ticked take turns, so that a tick's cost does not grow with them.
        The others will record what they see when they are next reached.
        """
        period = self._context.clock.ticks_per_second
        turn = tick % max(period, len(self._guards))
        if turn < len(self._guards):
            self._witnessed.pop(self._guards[turn], None)
        if tick % period == 0:
            for guard in self._witnessed.keys() - self._guards:
                del self._witnessed[guard]


def entries(visited: list[Node]) -> list[tuple[Any, ...]]:
    """(index, status), with the reason for a failure or the index of an interrupter.

    A node that was ticked and then interrupted stands once, where it was interrupted.
    """
    found: dict[Node, tuple[Any, ...]] = {}
    for node in visited:
        if not node.is_outermost:
            continue
        index, status = node.spec.index, node.status
        if status is FAILURE:
            found[node] = (index, "f", node.reason)
        elif status is INVALID:
            found.pop(node, None)
            found[node] = (index, "i", node.interrupter and node.interrupter.spec.index)
        else:
            found[node] = (index, "s" if status is SUCCESS else "r")
    return list(found.values())
