from __future__ import annotations

import itertools
from collections import abc

import py_trees

from ..context import Context
from ..expressions.expression import first_false
from ..reading import Declaration
from .node import FAILURE, RUNNING, SUCCESS, Node, Status
from .spec import NodeSpec

_MOST_OPENING_TESTS = 20


class Sequence(Node, py_trees.composites.Sequence):  # pyright: ignore[reportIncompatibleVariableOverride]
    """Runs each child in turn; stops at the first that does not succeed, with its status.

    It resumes at the running child. With `reactive: true` it starts from the top on every tick,
    so an earlier child that stops succeeding interrupts a later one. The plan that one child
    makes is handed to the next.

    ```yaml
    sequence:
      - say: Ready
      - wait: 1
      - say: Go
    ```
    """

    key = "sequence"
    reason = "a child failed"

    class Params(Declaration):
        reactive: bool = False
        """With `true`, it starts from the first child on every tick."""

    def __init__(self, spec: NodeSpec, context: Context, children: abc.Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        self.memory = not self.params.reactive
        self.current_child: Node = children[0]  # pyright: ignore[reportIncompatibleVariableOverride]
        opening = itertools.takewhile(bool, (child.only_tests for child in children))
        tests = tuple(itertools.islice(opening, _MOST_OPENING_TESTS))
        self._opening_tests, self._first_false = len(tests), first_false(tests)
        self._stopped_at: int | None = None

    def forget(self) -> None:
        """Tick the opening tests one by one next time."""
        self._stopped_at = None

    def invalidate(self) -> None:
        super().invalidate()
        self.forget()

    def step(self) -> Status:
        context = self.context
        # Most branches fail on most ticks, at the same opening test as the tick before. Every
        # status is then as it should be already, and one call can confirm that.
        if self._stopped_at is not None and self._first_false(context) == self._stopped_at:
            context.visited.extend(self._stopped_path)
            self.status = FAILURE
            return FAILURE
        incoming = context.plan
        children = self.children
        child = previous = self.current_child
        if self.memory and self.status is RUNNING:
            context.plan = self.plan
            children = children[previous.position :]
        status = SUCCESS
        for child in children:
            status = child.step()
            if status is not SUCCESS:
                self.plan = context.plan
                context.plan = incoming
                break
        if child is not previous:
            previous.interrupt(child)
            self.current_child = child
        self._stopped_at = None
        if status is FAILURE and child.position < self._opening_tests:
            self._stopped_at = child.position
            self._stopped_path = (*self.children[: child.position + 1], self)
        self.status = status
        self.mark_visited(self)
        return status
