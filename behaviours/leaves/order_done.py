from __future__ import annotations

from typing import Self

from pydantic import ValidationInfo, model_validator

from ...engine.nodes import SUCCESS, Status
from ...engine.nodes.outlook import CERTAIN
from ...engine.reading import Declaration, Mistake
from .leaf import Leaf


class OrderDone(Leaf):
    """Ends the order that the companion is under, if there is one, and succeeds.

    ```yaml
    orders:
      rest: {key: r}
    tree:
      while: order.name == rest
      sequence: [wait: 5, order_done]
    ```
    """

    key = "order_done"
    outlook = CERTAIN

    class Params(Declaration):
        @model_validator(mode="after")
        def _has_orders(self, info: ValidationInfo) -> Self:
            if not info.context.sections["orders"]:  # pyright: ignore[reportOptionalMemberAccess]
                raise Mistake("this tree has no orders to end", "declare some under 'orders'")
            return self

    def update(self) -> Status:
        self.context.end_order(self)
        return SUCCESS
