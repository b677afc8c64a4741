from __future__ import annotations

from collections.abc import Container

from ..expressions import Assignments, Fault
from ..nodes.node import INVALID, RUNNING, Status
from .modifier import Modifier


class Finally(Modifier):
    """Assignments, as in `set`, made once each time the node ends or is interrupted.

    A variable that the interrupting branch has just set is left alone.

    ```yaml
    variables: {busy: false}
    tree:
      sequence:
        - set: {busy: true}
        - wait: 3
      finally: {busy: false}
    ```
    """

    key = "finally"
    takes = Assignments

    def update(self) -> Status:
        self._incoming = self.context.plan
        status = super().update()
        if status is not RUNNING:
            self._assign(spared=())
        return status

    def terminate(self, new_status: Status) -> None:
        if new_status is not INVALID:
            return
        context = self.context
        interrupters_plan, context.plan = context.plan, self._incoming
        try:
            self._assign(spared=self._set_by_interrupter())
        except Fault as fault:
            context.fault(fault, self)
        context.plan = interrupters_plan

    def _set_by_interrupter(self) -> set[str]:
        if self.interrupter is None or self.interrupter.spec.contains(self.spec.index):
            return set()
        branch = self.interrupter.spec
        return {target for target, node in self.context.written if branch.contains(node)}

    def _assign(self, spared: Container[str]) -> None:
        for assignment in self.argument:
            if assignment.target not in spared:
                assignment.apply(self.context)
                self.context.written.append((assignment.target, self.spec.index))
