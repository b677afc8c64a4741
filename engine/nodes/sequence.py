from __future__ import annotations

from collections import abc
from typing import TYPE_CHECKING

import py_trees

from ..reading import Declaration
from .node import RUNNING, SUCCESS, Node, Status

if TYPE_CHECKING:
    from ..context import Context
    from ..tree.spec import NodeSpec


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

    def __init__(self, spec: NodeSpec, context: Context, children: abc.Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        self.memory = not self.params.reactive
        self.current_child: Node = children[0]  # pyright: ignore[reportIncompatibleVariableOverride]

    def step(self) -> Status:
        context = self.context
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
        self.status = status
        self.mark_visited(self)
        return status
