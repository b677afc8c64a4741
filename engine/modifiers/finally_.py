from __future__ import annotations

from ..expressions import Assignments, Fault
from ..nodes.node import INVALID, RUNNING, Status
from ..writes import Write
from .modifier import Modifier


class Finally(Modifier):
    """Assignments, as in `set`, made once each time the node ends or is interrupted.

    Variables end as if it had run before any `set` in the branch that interrupts it.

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
    running_state = ("_incoming",)

    def update(self) -> Status:
        self._incoming = self.context.plan
        status = super().update()
        if status is not RUNNING:
            self._assign()
        return status

    def terminate(self, new_status: Status) -> None:
        if new_status is not INVALID:
            return
        context = self.context
        interrupters = self._take_back_interrupters_writes()
        interrupters_plan, context.plan = context.plan, self._incoming
        try:
            self._assign()
        except Fault as fault:
            context.fault(fault, self)
        context.plan = interrupters_plan
        self._make_again(interrupters)

    def _take_back_interrupters_writes(self) -> list[Write]:
        """The interrupter has been ticked already, though it is meant to come second."""
        by, log = self.interrupter, self.context.written
        if by is None or by.spec.contains(self.spec.index):
            return []
        first = next((at for at, write in enumerate(log) if by.spec.contains(write.node)), len(log))
        since, log[first:] = log[first:], []
        for write in reversed(since):
            write.undo()
        self._make_again([write for write in since if not by.spec.contains(write.node)])
        return [write for write in since if by.spec.contains(write.node)]

    def _make_again(self, writes: list[Write]) -> None:
        for write in writes:
            try:
                write.make(self.context.written)
            except Fault as fault:
                self.context.fault(fault, self)

    def _assign(self) -> None:
        for assignment in self.argument:
            assignment.apply(self.context, self.spec.index)
