"""The modifiers that count game time."""

from __future__ import annotations

from ..expressions import Seconds
from ..nodes.node import RUNNING, SUCCESS, Status
from .modifier import Modifier


class Cooldown(Modifier):
    """For this many seconds after the node succeeds, it fails without being ticked.

    ```yaml
    say: Nice shot!
    cooldown: 20s
    ```
    """

    key = "cooldown"
    takes = Seconds
    _ready_at = 0

    def update(self) -> Status:
        clock = self.context.clock
        if self.status is not RUNNING and clock.tick < self._ready_at:
            return self.fail(self._cooling)
        status = super().update()
        if status is SUCCESS:
            self._ready_at = self.seconds_from_now(self.argument)
            self._cooling = f"cooling down until tick {self._ready_at}"
        return status


class Timeout(Modifier):
    """After this many seconds the node is interrupted, and fails. It is tested before the node's
    tick, so it beats a `wait` of the same length.

    ```yaml
    stub: running
    timeout: 500ms
    ```
    """

    key = "timeout"
    takes = Seconds

    def initialise(self) -> None:
        self._deadline = self.seconds_from_now(self.argument)

    def update(self) -> Status:
        if self.context.clock.tick >= self._deadline:
            return self.fail(f"'{self.name}' ran out")
        return super().update()
