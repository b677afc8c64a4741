"""The modifiers that test a condition."""

from __future__ import annotations

from ..context import Context
from ..expressions import Condition
from ..nodes.guard import Guard
from ..nodes.node import RUNNING, SUCCESS, Node, Status
from ..nodes.spec import NodeSpec
from ..shortcuts import Provisos
from .modifier import Modifier


class _Conditional(Modifier, Guard):
    takes = Condition

    def __init__(self, spec: NodeSpec, context: Context, child: Node) -> None:
        super().__init__(spec, context, child)
        self.condition = self.argument
        self._is_false = f"'{self.name}' is false"

    def repeats_if(self) -> Provisos:
        return Guard.repeats_if(self)


class If(_Conditional):
    """Tested only as the node starts. If it is false the node fails, without being ticked.

    ```yaml
    wait: 5
    if: time < 60
    ```
    """

    key = "if"

    def update(self) -> Status:
        if self.status is not RUNNING and not self.holds():
            return self.fail(self._is_false)
        return super().update()

    def repeats_if(self) -> Provisos:
        return [] if self.status is RUNNING else super().repeats_if()


class While(_Conditional):
    """Tested before every tick. When it is false the node is interrupted, and fails.

    ```yaml
    wait: 5
    while: time < 60
    ```
    """

    key = "while"

    def update(self) -> Status:
        return super().update() if self.holds() else self.fail(self._is_false)


class Until(_Conditional):
    """Tested before every tick. When it is true the node is interrupted, and succeeds.

    ```yaml
    wait: 5
    until: time >= 2
    ```
    """

    key = "until"

    def update(self) -> Status:
        return SUCCESS if self.holds() else super().update()
