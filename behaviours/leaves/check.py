from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...engine.context import Context
from ...engine.expressions import Condition, Fault
from ...engine.nodes import FAILURE, SUCCESS, Guard, Node, NodeSpec, Status
from ...engine.nodes.outlook import CERTAIN, TEST, Outlook, fixed
from ...engine.reading import Declaration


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
        self.condition = self.params.check
        self._test = self.condition.evaluate
        self.only_tests = (
            None if self.condition.is_random or self.condition.is_costly else self.condition
        )

    def step(self) -> Status:
        # Most nodes of most ticks are checks, so this spares itself the general path.
        context = self.context
        try:
            result = self._test(context)
        except Fault as fault:
            self.status = self.faulted(fault)
        else:
            self.status, self.reason = SUCCESS if result else FAILURE, "it is false"
            if context.notebook is not None:
                self.witness(bool(result))
        self.mark_visited(self)
        return self.status
