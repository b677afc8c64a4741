from __future__ import annotations

from typing import Annotated

from ..expressions import Expression, reads
from ..expressions.fields import whole_number
from ..nodes.node import RUNNING, Absent, Node, Status
from ..shortcuts import Provisos
from .modifier import Modifier


class AtMost(Modifier):
    """Only this many companions may run the node at once. For any other it fails, without being
    ticked. All uses of a subtree count together. If the number falls, those who joined last are
    interrupted.

    ```yaml
    wait: 5
    at_most: 2
    ```
    """

    key = "at_most"
    takes = Annotated[Expression, reads(whole_number)]

    def initialise(self) -> None:
        names = dict.fromkeys(str(node.context.name) for node in self._running)
        if self.context.name not in names and len(names) >= self.value(self.argument):
            raise Absent(f"'{self.name}' is taken up by {' and '.join(names) or 'nobody'}")
        self._running.append(self)

    def update(self) -> Status:
        if self.status is RUNNING and not self.argument.is_constant and self._is_one_too_many():
            return self.fail(f"'{self.name}' has fallen, and others came first")
        return super().update()

    def repeats_if(self) -> Provisos:
        provisos = super().repeats_if()
        is_fixed = provisos is None or self.argument.is_constant
        return provisos if is_fixed else [(self._is_one_too_many, False)]

    def go_on(self) -> bool:
        if self.status is RUNNING:
            if self.argument.is_constant and self._is_one_too_many():
                return False
            self._running.append(self)
        return True

    def _is_one_too_many(self) -> bool:
        context = self.context
        limit = None if self.argument.is_random else self.argument.evaluate(context)
        indexes = {node.context.index or 0 for node in self._running}
        return limit is not None and sum(each < (context.index or 0) for each in indexes) >= limit

    def terminate(self, new_status: Status) -> None:
        if self in self._running:
            self._running.remove(self)
        super().terminate(new_status)

    @property
    def _running(self) -> list[Node]:
        spot = self.spec.spot
        return self.context.seats.setdefault((spot.source.name, spot.line, spot.column), [])
