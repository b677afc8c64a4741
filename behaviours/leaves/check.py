from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...engine.advice.outlook import CERTAIN, TEST, Outlook, fixed
from ...engine.context import Context
from ...engine.expressions import Condition, Fault
from ...engine.nodes import FAILURE, SUCCESS, Guard, Node, Status
from ...engine.reading import Declaration
from ...engine.tree import NodeSpec


class Check(Guard):
    """Succeeds if the expression is true, and fails if it is not.

    ```yaml
    check: time > 30 and me.index == 0
    ```
    """

    key = "check"

    class Params(Declaration):
        check: Condition

    @classmethod
    def foresee(cls, spec: NodeSpec) -> Outlook:
        value = fixed(spec.params.check)
        return CERTAIN if value else replace(TEST, succeeds=value is None)

    def __init__(self, spec: NodeSpec, context: Context, children: Sequence[Node] = ()) -> None:
        super().__init__(spec, context, children)
        self.watch(self.params.check)
        self.only_tests = None if self.condition.is_random else self.condition

    def step(self) -> Status:
        # Most nodes of most ticks are checks, so this spares itself the general path.
        try:
            result = self.test(self.context)
        except Fault as fault:
            self.witnessed = None
            self.status = self.faulted(fault)
        else:
            if (True if result else False) is not self.witnessed:  # noqa: SIM210
                self.reason = "it is false"
                self.witness(bool(result))
            self.status = SUCCESS if result else FAILURE
        self.mark_visited(self)
        return self.status
