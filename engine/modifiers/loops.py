"""The modifiers that start a node again. Each round begins on the tick after the last ended."""

from __future__ import annotations

from typing import ClassVar

from ..expressions import Count
from ..nodes.keeper import Keeper
from ..nodes.node import FAILURE, RUNNING, SUCCESS, Status
from .modifier import Modifier


class _Loop(Modifier, Keeper):
    takes = Count
    running_state = ("_rounds_left",)
    goes_on_after: ClassVar[Status]

    _rounds_left: float = 0

    def initialise(self) -> None:
        self._rounds_left = self.take_up() or self.value(self.argument)

    def progress(self) -> float:
        return self._rounds_left

    def update(self) -> Status:
        if self._rounds_left <= 0:
            self.reason = f"'{self.name}' allows no attempt"
            return self.goes_on_after
        status = super().update()
        if status is self.goes_on_after:
            self._rounds_left -= 1
            if self._rounds_left > 0:
                return RUNNING
        return status


class Repeat(_Loop):
    """The node must succeed this many times, or `forever`. A failure ends it. If the number
    works out as 0, it succeeds at once.

    ```yaml
    wait: 1
    repeat: 3
    ```
    """

    key = "repeat"
    goes_on_after = SUCCESS


class Retry(_Loop):
    """The node gets this many attempts in all, or `forever`. A success ends it.

    ```yaml
    check: time > 1
    retry: forever
    ```
    """

    key = "retry"
    goes_on_after = FAILURE
