from __future__ import annotations

from typing import Annotated, Literal

from ..nodes.node import FAILURE, RUNNING, SUCCESS, Status
from ..reading import Word
from ..shortcuts import Provisos
from .modifier import Modifier


class Result(Modifier):
    """Changes how the node ends: `invert`, or always `success`, or always `failure`.

    ```yaml
    say: Just passing through
    result: failure
    ```
    """

    key = "result"
    takes = Annotated[Literal["invert", "success", "failure"], Word]

    def update(self) -> Status:
        status = super().update()
        if status is RUNNING:
            return RUNNING
        if self.argument == "success" or (self.argument == "invert" and status is FAILURE):
            return SUCCESS
        if status is SUCCESS:
            return self.fail(f"it succeeded, but has 'result: {self.argument}'")
        return FAILURE

    def repeats_if(self) -> Provisos:
        return []
