"""A node that tests a condition, and leaves the values it saw in the trace."""

from __future__ import annotations

from collections.abc import Sequence
from types import MethodType
from typing import Any

from ..expressions import Expression
from ..expressions.expression import Opened
from ..notes import Note
from ..shortcuts import Provisos
from .node import Node

# Opening a condition's defines is dear, so while its own values stay the same that is done seldom.
SECONDS_BETWEEN_OPENINGS = 5


class GuardNote(Note, kind="guard"):
    """What a condition saw, and each of the `defines` in it: its depth, text and values."""

    guard: str
    result: bool
    values: dict[str, Any]
    defines: Sequence[Opened] = ()


class Guard(Node):
    is_test = True
    condition: Expression

    def holds(self) -> bool:
        context = self.context
        self.held = result = bool(self.condition.evaluate(context))
        return result if context.notebook is None else self.witness(result)

    def repeats_if(self) -> Provisos:
        if self.held is None or self.condition.is_random:
            return None
        return [(MethodType(self.condition.evaluate, self.context), self.held)]

    def sample(self) -> dict[str, Any]:
        return self.condition.sample(self.context)

    def witness(self, result: bool) -> bool:
        """Records what it saw, if the result is not the one that the trace has."""
        notebook = self.context.notebook
        if notebook is not None and notebook.witnessed.get(self) is not result:
            notebook.witnessed[self], values = result, self.sample()
            if not notebook.is_news((self, "outside"), (result, values), SECONDS_BETWEEN_OPENINGS):
                return result
            defines = self.condition.opened(self.context) if hasattr(self, "condition") else ()
            if notebook.is_news(self, (result, values, defines)):
                self.context.note(GuardNote(self.key, result, values, defines), self)
        return result
