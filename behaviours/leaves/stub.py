from __future__ import annotations

from typing import Annotated

from ...engine.expressions import Scope, reads
from ...engine.nodes import FAILURE, RUNNING, SUCCESS, Node, NodeSpec, Status
from ...engine.nodes.outlook import Outlook
from ...engine.reading import Declaration, Document, Holds, Mistake
from ...engine.reading.declaration import choose
from ...engine.shortcuts import Provisos
from ..sections.fields import each_of

_STATUSES = {"success": SUCCESS, "failure": FAILURE, "running": RUNNING}


def _status(written: Document, scope: Scope) -> Status:
    return _STATUSES[choose(scope.follow(written)[0], tuple(_STATUSES))]


def _statuses(written: Document, scope: Scope) -> tuple[Status, ...]:
    if statuses := each_of(written, scope, _status):
        return statuses
    raise Mistake("a stub needs a status", "write 'stub: success', or a list of statuses")


class Stub(Node):
    """Stands in for a leaf that is not written yet. Each tick gives the next status in the list,
    and the last one stays; it never starts over.

    ```yaml
    stub: [running, running, success]
    ```
    """

    key = "stub"
    reason = "it is a stub that fails"
    lasting_state = ("_ticks",)
    _ticks = 0

    class Params(Declaration):
        stub: Annotated[tuple[Status, ...], reads(_statuses), Holds(choices=tuple(_STATUSES))]

    @classmethod
    def foresee(cls, spec: NodeSpec) -> Outlook:
        statuses = spec.params.stub
        return Outlook(SUCCESS in statuses, FAILURE in statuses, RUNNING in statuses)

    def update(self) -> Status:
        statuses = self.params.stub
        if self._ticks >= len(statuses):
            return statuses[-1]
        self._ticks += 1
        return statuses[self._ticks - 1]

    def repeats_if(self) -> Provisos:
        return [] if self._ticks >= len(self.params.stub) else None
