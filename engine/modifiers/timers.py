"""The modifiers that count game time."""

from __future__ import annotations

import math
from typing import Annotated

from ..expressions import Expression, Scope, Seconds, reads
from ..expressions.fields import seconds
from ..nodes.node import FAILURE, RUNNING, SUCCESS, Status
from ..reading import Document
from ..shortcuts import Provisos
from .modifier import Modifier


def _seconds_or_forever(written: Document, scope: Scope) -> Expression | float:
    return math.inf if scope.word(written) == "forever" else seconds(written, scope)


class Cooldown(Modifier):
    """For this many seconds after the node succeeds, it fails without being ticked. With
    `forever`, it succeeds only once.

    ```yaml
    say: Nice shot!
    cooldown: 20s
    ```
    """

    key = "cooldown"
    takes = Annotated[Expression | float, reads(_seconds_or_forever)]
    running_state = ("_ticks",)
    lasting_state = ("_ready_at", "_cooling")
    _ready_at: float = 0

    def update(self) -> Status:
        is_once = not isinstance(self.argument, Expression)
        if self.status is not RUNNING:
            if self._is_cooling():
                return self.fail(self._cooling)
            # Read as it starts, so that a job is never done and then failed for want of this.
            self._ticks = math.inf if is_once else self._length()
        status = super().update()
        if status is SUCCESS:
            self._ready_at = self.context.clock.tick + self._ticks
            until = "for good" if is_once else f"until tick {self._ready_at}"
            self._cooling = f"cooling down {until}"
        return status

    def repeats_if(self) -> Provisos:
        if self.status is FAILURE and self._is_cooling():
            return [(self._is_cooling, True)]
        is_fixed = getattr(self.argument, "is_constant", True)
        return [] if self.status is RUNNING or (self.status is FAILURE and is_fixed) else None

    def _is_cooling(self) -> bool:
        return self.context.clock.tick < self._ready_at

    def _length(self) -> int:
        return self.seconds_from_now(self.argument) - self.context.clock.tick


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
    running_state = ("_deadline",)

    def initialise(self) -> None:
        self._deadline = self.seconds_from_now(self.argument)

    def update(self) -> Status:
        return self.fail(f"'{self.name}' ran out") if self._is_up() else super().update()

    def repeats_if(self) -> Provisos:
        return [(self._is_up, False)] if self.status is RUNNING else None

    def _is_up(self) -> bool:
        return self.context.clock.tick >= self._deadline
