from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from typing import Annotated, Any

from ..context import Context
from ..contract.facts import NUMBER
from ..expressions import Expression, Fault, Scope, reads
from ..expressions.fields import seconds
from ..nodes import FAILURE, RUNNING, Node, NodeSpec, Sequence, Status, Subtree
from ..nodes.node import Absent
from ..nodes.wrapper import Wrapper
from ..notes import Note
from ..plan import Plan
from ..reading import Document, Mistake
from ..saving import record
from .modifier import Modifier

_PASSIVE_MODIFIERS = {"if", "while", "result"}
_LOOPS = {"repeat", "for_each", "retry"}


def _patience(written: Document, scope: Scope) -> Expression | None:
    if (word := scope.word(written)) in ("false", "no", "off"):
        return None
    if word in ("true", "yes", "on", "forever"):
        return Expression.holding(math.inf, NUMBER)
    return seconds(written, scope)


@record
@dataclass(frozen=True)
class Bookmark:
    """`plan` is one that the sequence made itself. With `was_claimed`, it held its claim. With
    `under_order`, the companion was under an order when the node began."""

    child: Node
    expires: float
    plan: Plan | None
    was_claimed: bool
    under_order: bool = True


class ResumeNote(Note, kind="resume", group="Resuming", mark="arrow"):
    """The child that it went on from, or else the reason that it started over."""

    topic = "resume"
    child: int | None
    reason: str

    def sentence(self) -> str:
        if self.child is None:
            return f"{self.agent} starts {self.mention(self.node)} over: {self.reason}"
        return f"{self.agent} resumes {self.mention(self.node)} at {self.mention(self.child)}"

    def aside(self) -> str:
        if self.child is None:
            return f"started over: {self.reason}"
        return f"resumed at {self.mention(self.child)}"


class Resume(Modifier):
    """After an interruption, a sequence goes on from the child that was cut short, `states` in
    the state that it was in, and a loop from its round or item. A sequence first tests its opening
    guards again and takes up its plan and claim, or else starts over. Give `true`, or the seconds
    away after which it starts over.

    ```yaml
    sequence: [wait: 1, wait: 2]
    resume: 20s
    ```
    """

    key = "resume"
    takes = Annotated[Expression | None, reads(_patience)]
    running_state = ("_under_order",)
    lasting_state = ("bookmark",)
    bookmark: Bookmark | None = None
    _under_order = True

    @classmethod
    def vet(cls, spec: NodeSpec) -> None:
        while spec.type is Subtree and spec.children and not spec.modifiers.keys() & _LOOPS:
            spec = spec.children[0]
        if spec.params is None or spec.modifiers.keys() & _LOOPS:
            return
        if not spec.type.can_resume:
            hint = "put it on a sequence or 'states', or beside 'for_each' or 'repeat'"
            raise Mistake(
                f"a '{spec.type.key}' has no steps to go on from, so it can't resume", hint
            )
        if getattr(spec.params, "reactive", False):
            message = "a reactive sequence starts from the top on every tick, so it can't resume"
            raise Mistake(message, "put its conditions in a 'while', and remove 'reactive'")

    def __init__(self, spec: NodeSpec, context: Context, child: Node) -> None:
        super().__init__(spec, context, child)
        self._inner = inner = self._adopt(child)
        if inner.can_resume and not getattr(inner.params, "reactive", False):
            inner.resumer = self
            for step in inner.children:
                self._adopt(step)

    def _adopt(self, node: Node) -> Node:
        """The loops and subtrees around a node go on with it. Gives that node."""
        while isinstance(node, Wrapper) and not isinstance(node, Resume):
            node.resumer, node = self, node.decorated
        return node

    def initialise(self) -> None:
        if self.bookmark and (reason := self._obstacle(self.bookmark)):
            self.context.note(ResumeNote(None, reason), self)
            self.bookmark = None
        if self.bookmark is None:
            self.start_afresh()
        self._under_order = self.bookmark.under_order if self.bookmark else bool(self.context.order)

    def can_go_on(self) -> bool:
        return self.bookmark is not None and not self._obstacle(self.bookmark)

    def update(self) -> Status:
        status = super().update()
        mark, self.bookmark = self.bookmark, None
        if mark is not None:
            self.context.note(self._outcome(mark.child), self)
        return status

    def steps_left(self) -> list[Node]:
        """The children that its sequence is to tick as it starts."""
        mark, steps = self.bookmark, self._inner.children
        if mark is None or mark.child is self:
            self._inner.start_afresh()  # each round of a loop starts over
            return steps
        if mark.plan is not None:
            self.context.plan = self.context.retake(mark.plan, mark.was_claimed)
        return [*_opening_guards(steps[: mark.child.position]), *steps[mark.child.position :]]

    def interrupt(self, by: Node | None) -> None:
        if self.status is RUNNING and not self.is_ended_by(by):
            self.bookmark = self._mark()
        super().interrupt(by)

    def start_afresh(self) -> None:
        self.bookmark = None
        super().start_afresh()

    def go_on(self) -> bool:
        if self.bookmark is not None and self.bookmark.child is None:
            self.bookmark = None
        return True

    def _mark(self) -> Bookmark | None:
        try:
            patience = self.argument.evaluate(self.context) or 0
        except Fault as fault:
            self.context.fault(fault, self)
            return None
        expires = self.context.clock.after(patience) if patience < math.inf else math.inf
        inner: Any = self._inner
        has_place = inner.status is RUNNING and inner.resumer is self
        plan = inner.plan if has_place and getattr(inner, "has_own_plan", False) else None
        was_claimed = bool(plan and plan.claim and not plan.claim.spent)
        child = inner.current_child if has_place else self
        return Bookmark(child, expires, plan, was_claimed, self._under_order)

    def _obstacle(self, mark: Bookmark) -> str | None:
        if self.context.clock.tick > mark.expires:
            return f"it was away for longer than {self.argument}"
        try:
            if mark.plan is not None:
                self.context.retake(mark.plan, mark.was_claimed)
        except Absent as why:
            return str(why)
        return None

    def _outcome(self, child: Node) -> ResumeNote:
        inner = self._inner
        last = inner.current_child if isinstance(inner, Sequence) else child
        if inner.status is FAILURE and child is not self and last.position < child.position:
            return ResumeNote(None, f"'{last.spec.title}' no longer holds")
        return ResumeNote(child.spec.index, "")


def _opening_guards(children: list[Node]) -> list[Node]:
    """Those that only test, and come before the first child that can take time."""
    instant = itertools.takewhile(lambda child: not _may_run(child.spec), children)
    return [child for child in instant if _only_tests(child.spec)]


def _may_run(spec: NodeSpec) -> bool:
    if spec.modifiers.keys() & _LOOPS:
        return True
    return any(map(_may_run, spec.children)) if spec.children else spec.type.foresee(spec).runs


def _only_tests(spec: NodeSpec) -> bool:
    is_test = all(map(_only_tests, spec.children)) if spec.children else spec.type.is_test
    return is_test and spec.modifiers.keys() <= _PASSIVE_MODIFIERS and not spec.closing
