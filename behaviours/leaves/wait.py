from __future__ import annotations

from ...engine.expressions import Seconds
from ...engine.nodes import RUNNING, SUCCESS, Node, NodeSpec, Status
from ...engine.nodes.outlook import Outlook, fixed
from ...engine.reading import Declaration
from ...engine.shortcuts import Provisos


class Wait(Node):
    """Runs for this many seconds of game time, then succeeds.

    ```yaml
    wait: 500ms
    ```
    """

    key = "wait"
    running_state = ("_done_at",)

    class Params(Declaration):
        wait: Seconds

    @classmethod
    def foresee(cls, spec: NodeSpec) -> Outlook:
        seconds = fixed(spec.params.wait)
        return Outlook(fails=seconds is None, runs=seconds != 0, always_runs=bool(seconds))

    def initialise(self) -> None:
        self._done_at = self.seconds_from_now(self.params.wait)

    def update(self) -> Status:
        return SUCCESS if self._is_up() else RUNNING

    def repeats_if(self) -> Provisos:
        return [(self._is_up, False)] if self.status is RUNNING else None

    def _is_up(self) -> bool:
        return self.context.clock.tick >= self._done_at
