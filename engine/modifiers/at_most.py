from __future__ import annotations

from typing import Annotated

from ..expressions import Expression, reads
from ..expressions.fields import whole_number
from ..nodes.node import RUNNING, Absent, Node, Status
from .modifier import Modifier


class AtMost(Modifier):
    """Only this many companions may run the node at once. For any other it fails, without being
    ticked. All uses of a subtree count together.

    ```yaml
    wait: 5
    at_most: 2
    ```
    """

    key = "at_most"
    takes = Annotated[Expression, reads(whole_number, str | int)]

    def initialise(self) -> None:
        names = dict.fromkeys(str(node.context.name) for node in self._running)
        if self.context.name not in names and len(names) >= self.value(self.argument):
            raise Absent(f"'{self.name}' is taken up by {' and '.join(names) or 'nobody'}")
        self._running.append(self)

    def go_on(self) -> bool:
        if self.status is RUNNING:
            self._running.append(self)
        return True

    def terminate(self, new_status: Status) -> None:
        if self in self._running:
            self._running.remove(self)
        super().terminate(new_status)

    @property
    def _running(self) -> list[Node]:
        spot = self.spec.spot
        return self.context.seats.setdefault((spot.source.name, spot.line, spot.column), [])
