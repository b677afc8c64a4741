from __future__ import annotations

from collections import abc

import py_trees

from ..context import Context
from ..reading import Declaration
from ..shortcuts import Provisos
from .node import RUNNING, SUCCESS, Node, Status
from .spec import NodeSpec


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
    can_resume = True
    reason = "a child failed"
    running_state = ("current_child", "has_own_plan")

    class Params(Declaration):
        reactive: bool = False
        """With `true`, it starts from the first child on every tick."""

    def __init__(self, spec: NodeSpec, context: Context, children: abc.Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        self.memory, self.has_own_plan = not self.params.reactive, False
        self.current_child: Node = children[0]  # pyright: ignore[reportIncompatibleVariableOverride]

    def step(self) -> Status:
        context = self.context
        incoming = context.plan
        children = self.children
        child = previous = self.current_child
        if self.memory and self.status is RUNNING:
            context.plan = self.plan
            children = children[previous.position :]
        elif self.resumer is not None:
            children = self.resumer.steps_left()
        status = SUCCESS
        for child in children:
            status = child.step()
            if status is not SUCCESS:
                self.plan, self.has_own_plan = context.plan, context.plan is not incoming
                context.plan = incoming
                break
        if child is not previous:
            previous.interrupt(child)
            self.current_child = child
        self.status = status
        self.mark_visited(self)
        return status

    def repeats_if(self) -> Provisos:
        return []

    def go_on(self) -> bool:
        has_its_place = self.current_child is not None
        self.current_child = self.current_child or self.children[0]
        return has_its_place
