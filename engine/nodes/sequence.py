from __future__ import annotations

import math
from collections import abc
from typing import Annotated

import py_trees

from ..context import Context
from ..contract.facts import NUMBER
from ..expressions import Expression, Fault, Scope, reads
from ..expressions.fields import seconds
from ..reading import Declaration, Document, Mistake
from ..shortcuts import Provisos
from .bookmark import Bookmark, ResumeNote, opening_guards
from .node import FAILURE, RUNNING, SUCCESS, Absent, Node, Status
from .spec import NodeSpec

_ENDINGS = ("until", "timeout")


def _resume(written: Document, scope: Scope) -> Expression | None:
    if (word := scope.word(written)) in ("false", "no", "off"):
        return None
    if word in ("true", "yes", "on", "forever"):
        return Expression.holding(math.inf, NUMBER)
    return seconds(written, scope)


class Sequence(Node, py_trees.composites.Sequence):  # pyright: ignore[reportIncompatibleVariableOverride]
    """Runs each child in turn; stops at the first that does not succeed, with its status.

    It resumes at the running child. With `reactive: true` it starts from the top on every tick,
    so an earlier child that stops succeeding interrupts a later one. The plan that one child
    makes is handed to the next.

    With `resume`, it goes on after an interruption from the child that was cut short. It first
    tests its opening guards again and takes up its plan and claim, or else starts over.

    ```yaml
    sequence:
      - say: Ready
      - wait: 1
      - say: Go
    ```
    """

    key = "sequence"
    reason = "a child failed"
    running_state = ("current_child", "_has_own_plan")
    lasting_state = ("_bookmark",)
    _bookmark: Bookmark | None = None

    class Params(Declaration):
        reactive: bool = False
        """With `true`, it starts from the first child on every tick."""
        resume: Annotated[Expression | None, reads(_resume, str | bool | float)] = None
        """`true`, or the seconds away after which it starts over."""

    @classmethod
    def vet(cls, spec: NodeSpec) -> None:
        if spec.params.reactive and spec.params.resume is not None:
            message = "a reactive sequence starts from the top on every tick, so it can't resume"
            raise Mistake(message, "put its conditions in a 'while', and remove 'reactive'")

    def __init__(self, spec: NodeSpec, context: Context, children: abc.Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        self.memory, self._has_own_plan = not self.params.reactive, False
        self.current_child: Node = children[0]  # pyright: ignore[reportIncompatibleVariableOverride]

    def step(self) -> Status:
        context = self.context
        incoming = context.plan
        children = self.children
        child = previous = self.current_child
        if self.memory and self.status is RUNNING:
            context.plan = self.plan
            children = children[previous.position :]
        elif self.params.resume is not None:
            children = self._take_up()
        status = SUCCESS
        for child in children:
            status = child.step()
            if status is not SUCCESS:
                self.plan, self._has_own_plan = context.plan, context.plan is not incoming
                context.plan = incoming
                break
        if child is not previous:
            previous.interrupt(child)
            self.current_child = child
        if self._bookmark is not None:
            self._note_resumption(child if status is FAILURE else None)
        self.status = status
        self.mark_visited(self)
        return status

    def repeats_if(self) -> Provisos:
        return [] if self.status is RUNNING or self.params.resume is None else None

    def interrupt(self, by: Node | None) -> None:
        if self.status is RUNNING and self.params.resume is not None:
            has_ended = by is not None and by.spec is self.spec and by.key in _ENDINGS
            self._bookmark = None if has_ended else self._mark()
        super().interrupt(by)

    def start_afresh(self) -> None:
        self._bookmark = None
        super().start_afresh()

    def go_on(self) -> bool:
        if self._bookmark is not None and self._bookmark.child is None:
            self._bookmark = None
        has_its_place = self.current_child is not None
        self.current_child = self.current_child or self.children[0]
        return has_its_place

    def _mark(self) -> Bookmark | None:
        try:
            patience = self.params.resume.evaluate(self.context) or 0
        except Fault as fault:
            self.context.fault(fault, self)
            return None
        expires = self.context.clock.after(patience) if patience < math.inf else math.inf
        plan = self.plan if self._has_own_plan else None
        was_claimed = bool(plan and plan.claim and not plan.claim.spent)
        return Bookmark(self.current_child, expires, plan, was_claimed)

    def _take_up(self) -> list[Node]:
        """The children to tick as it starts."""
        mark, context = self._bookmark, self.context
        if mark is not None:
            try:
                if context.clock.tick > mark.expires:
                    raise Absent(f"it was away for longer than {self.params.resume}")
                if mark.plan is not None:
                    context.plan = context.retake(mark.plan, mark.was_claimed)
            except Absent as why:
                context.note(ResumeNote(None, str(why)), self)
            else:
                at = mark.child.position
                return [*opening_guards(self.children[:at]), *self.children[at:]]
        self.start_afresh()
        return self.children

    def _note_resumption(self, failed: Node | None) -> None:
        mark, self._bookmark = self._bookmark, None
        assert mark is not None
        if failed is not None and failed.position < mark.child.position:
            reason = f"'{failed.spec.title}' no longer holds"
            self.context.note(ResumeNote(None, reason), self)
        else:
            self.context.note(ResumeNote(mark.child.spec.index, ""), self)
