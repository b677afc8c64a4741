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

    def step(self) -> Status:
        # Checks are the commonest nodes, so this spares itself the general path.
        try:
            self.status, self.reason = SUCCESS if self.holds() else FAILURE, "it is false"
        except Fault as fault:
            self.status = self.faulted(fault)
        self.mark_visited(self)
        return self.status
