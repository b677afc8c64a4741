"""Where a sequence with `resume` was when it was interrupted."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from ..notes import Note
from ..plan import Plan
from ..saving import record
from .node import Node
from .spec import NodeSpec

_PASSIVE_MODIFIERS = {"if", "while", "result"}


@record
@dataclass(frozen=True)
class Bookmark:
    """`plan` is one that the sequence made itself. With `was_claimed`, it held its claim."""

    child: Node
    expires: float
    plan: Plan | None
    was_claimed: bool


def opening_guards(children: Sequence[Node]) -> list[Node]:
    """Those that only test, and come before the first child that can take time."""
    instant = itertools.takewhile(lambda child: not _may_run(child.spec), children)
    return [child for child in instant if _only_tests(child.spec)]


def _may_run(spec: NodeSpec) -> bool:
    if spec.modifiers.keys() & {"repeat", "retry"}:
        return True
    return any(map(_may_run, spec.children)) if spec.children else spec.type.foresee(spec).runs


def _only_tests(spec: NodeSpec) -> bool:
    is_test = all(map(_only_tests, spec.children)) if spec.children else spec.type.is_test
    return is_test and spec.modifiers.keys() <= _PASSIVE_MODIFIERS and not spec.closing


class ResumeNote(Note, kind="resume", group="Resuming", mark="arrow"):
    """The child that a sequence went on from, or else the reason that it started over."""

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
