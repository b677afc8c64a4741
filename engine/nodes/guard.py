"""A node that tests a condition, and leaves the values it saw in the trace."""

from __future__ import annotations

from typing import Any

from ..expressions import Expression
from .node import Node


class Guard(Node):
    is_test = True
    condition: Expression

    def holds(self) -> bool:
        return self.witness(bool(self.condition.evaluate(self.context)))

    def sample(self) -> dict[str, Any]:
        return self.condition.sample(self.context)

    def witness(self, result: bool) -> bool:
        """Records what it saw, if the result is not the one that the trace has."""
        notebook = self.context.notebook
        if notebook is not None and notebook.witnessed.get(self) is not result:
            notebook.witnessed[self], values = result, self.sample()
            if notebook.is_news(self, (result, values)):
                self.context.note("guard", self, guard=self.key, result=result, values=values)
        return result
