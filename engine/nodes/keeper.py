"""A wrapper whose own state an errand needs, when it resumes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..context import Context
from ..expressions.expression import FIXED
from .guard import Guard
from .node import FAILURE, INVALID, SUCCESS, Node, Resumer, Status
from .spec import NodeSpec
from .wrapper import Wrapper


class Keeper(Wrapper):
    """Cut short along with a `resume` inside it or around it, it keeps its `progress` for as long
    as that can go on."""

    lasting_state = ("left_at",)
    left_at: Any = None

    def __init__(self, spec: NodeSpec, context: Context, children: Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        inside: Any = children[0].iterate() if spec.has_resume else ()
        self.resumes_inside: list[Resumer] = [each for each in inside if each.key == "resume"]

    def progress(self) -> Any:
        """What `take_up` is to give back; anything false if there is nothing to keep."""
        raise NotImplementedError

    def can_go_on(self) -> bool:
        resumes = (*self.resumes_inside, self.resumer)
        return bool(self.left_at) and any(each and each.can_go_on() for each in resumes)

    def take_up(self) -> Any:
        """Where it left off, or None if it starts anew."""
        if not self.left_at:
            return None
        left_at, self.left_at = self.left_at if self.can_go_on() else None, None
        return left_at

    def terminate(self, new_status: Status) -> None:
        super().terminate(new_status)
        if (self.resumes_inside or self.resumer) and self._is_paused(new_status):
            self.left_at = self.progress() or None

    def start_afresh(self) -> None:
        self.left_at = None
        super().start_afresh()

    def forget_errands(self) -> None:
        """The values that they were begun with have gone."""
        for each in self.resumes_inside:
            if each.bookmark is not None:
                each.start_afresh()

    def _is_paused(self, status: Status) -> bool:
        resumes = (*self.resumes_inside, self.resumer if status is INVALID else None)
        if status is SUCCESS or not any(each and each.bookmark for each in resumes):
            return False
        if status is INVALID:
            return not self.is_ended_by(self.interrupter)
        # Or it might fail for ever on a value, such as a target, that it will not give up.
        visited = (each for each in self.context.visited if self.spec.contains(each.spec.index))
        return not any(map(_fails_on_kept_value, visited))


def _fails_on_kept_value(node: Node) -> bool:
    if node.status is not FAILURE:
        return False
    if not node.children:
        return FIXED in node.spec.uses
    return isinstance(node, Guard) and node.held is False and FIXED in node.condition.uses
