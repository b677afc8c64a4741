from __future__ import annotations

from typing import Annotated

import py_trees
from py_trees.common import ParallelPolicy

from ..expressions import Expression, Scope, reads
from ..expressions.fields import whole_number
from ..reading import Declaration, Document, Mistake
from .node import FAILURE, INVALID, RUNNING, SUCCESS, Node, Status
from .spec import NodeSpec


def _enough(written: Document, scope: Scope) -> Expression | None:
    """None stands for all."""
    if (word := scope.word(written)) in ("all", "any"):
        return None if word == "all" else Expression.of(1)
    try:
        return whole_number(written, scope)
    except Mistake as mistake:
        mistake.hint = "write 'all', 'any' or a whole number"
        raise


class Parallel(Node, py_trees.composites.Parallel):  # pyright: ignore[reportIncompatibleVariableOverride]
    """Ticks every child that has not ended. Then it succeeds if enough have succeeded, or fails
    if too few are left, and interrupts the rest.

    `succeed` is `all`, `any` or a number. Each child starts from the plan that came in, and the
    last plan that a child succeeded with is handed on.

    ```yaml
    parallel:
      - wait: 5
      - wait: 2
    succeed: any
    ```
    """

    key = "parallel"
    running_state = ("current_child", "_needed")
    current_child: Node | None = None  # pyright: ignore[reportIncompatibleVariableOverride]

    class Params(Declaration):
        succeed: Annotated[Expression | None, reads(_enough)] = None
        """How many children must succeed: `all` (the default), `any` or a number."""

    @classmethod
    def vet(cls, spec: NodeSpec) -> None:
        enough, count = spec.params.succeed, len(spec.children)
        if enough is not None and 0 < count < (enough.constant or 0):
            message = f"{enough} children must succeed, but there are only {count}"
            raise Mistake(message, "lower it, or write 'all'", enough.spot, "range")

    def initialise(self) -> None:
        self._unfinished = self.children
        self._successes = 0
        self.plan = None
        enough = self.params.succeed
        self._needed = len(self.children) if enough is None else self.value(enough)

    def go_on(self) -> bool:
        """A child that an edit has added or changed has yet to run."""
        statuses = [child.status for child in self.children]
        self._unfinished = [each for each in self.children if each.status in (RUNNING, INVALID)]
        self._successes = statuses.count(SUCCESS)
        if self.params.succeed is None:
            self._needed = len(self.children)
        return True

    def update(self) -> Status:
        context = self.context
        incoming = context.plan
        last: dict[Status, Node] = {}
        for child in self._unfinished:
            status = child.step()
            last[status] = self.current_child = child
            if status is SUCCESS:
                self._successes += 1
                if context.plan is not incoming:
                    self.plan, context.plan = context.plan, incoming
        self._unfinished = [child for child in self._unfinished if child.status is RUNNING]
        if self._successes >= self._needed:
            status = SUCCESS
            context.plan = self.plan or incoming
        elif self._successes + len(self._unfinished) < self._needed:
            status = self.fail("too many children failed")
        else:
            self.current_child = last[RUNNING]
            return RUNNING
        decider = last.get(SUCCESS if status is SUCCESS else FAILURE, self)
        for child in self._unfinished:
            child.interrupt(decider)
        return status

    @property
    def policy(self) -> ParallelPolicy.Base:  # pyright: ignore[reportIncompatibleVariableOverride]
        """The nearest of py_trees' policies, for its displays."""
        if self.params.succeed is None:
            return ParallelPolicy.SuccessOnAll()
        return ParallelPolicy.SuccessOnOne()
