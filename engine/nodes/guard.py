"""A node that tests a condition, and leaves the values it saw in the trace."""

from __future__ import annotations

from typing import Any

from ..expressions import Expression
from .node import Node
from .sequence import Sequence


class Guard(Node):
    """It records what it saw when its result changes, and next time after `forget`."""

    witnessed: bool | None = None
    _last_seen: tuple[bool, dict[str, Any]] | None = None

    def watch(self, condition: Expression) -> None:
        self.condition = condition
        self.test = condition.evaluate
        self.context.guards.append(self)

    def holds(self) -> bool:
        result = bool(self.test(self.context))
        if result is not self.witnessed:
            self.witness(result)
        return result

    def forget(self) -> None:
        self.witnessed = None
        if isinstance(self.parent, Sequence):
            self.parent.forget()

    def sample(self) -> dict[str, Any]:
        return self.condition.sample(self.context)

    def witness(self, result: bool) -> None:
        self.witnessed = result
        if self.context.notes is None:
            return
        seen = (result, self.sample())
        if seen != self._last_seen:
            self._last_seen = seen
            self.context.note("guard", self, guard=self.key, result=result, values=seen[1])
