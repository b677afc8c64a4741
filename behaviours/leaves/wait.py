from __future__ import annotations

from ...engine.expressions import Seconds
from ...engine.nodes import RUNNING, SUCCESS, Node, Status
from ...engine.reading import Declaration


class Wait(Node):
    """Runs for this many seconds of game time, then succeeds.

    ```yaml
    wait: 500ms
    ```
    """

    key = "wait"

    class Params(Declaration):
        wait: Seconds

    def initialise(self) -> None:
        self._done_at = self.seconds_from_now(self.params.wait)

    def update(self) -> Status:
        return SUCCESS if self.context.clock.tick >= self._done_at else RUNNING
