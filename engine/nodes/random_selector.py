from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Annotated

from ..expressions import Expression, reads
from ..expressions.fields import number
from ..reading import Declaration
from .choice import Choice
from .node import RUNNING, Absent, Node

Weight = Annotated[
    Expression, reads(lambda written, scope: number(written, scope, 0, units=("%",)))
]


class RandomSelector(Choice):
    """A selector whose order is drawn when it starts, favouring children with more `weight`.

    A child whose weight is zero or absent is left out.

    ```yaml
    random:
      - {say: Hello, weight: 3}
      - say: Howdy
    ```
    """

    key = "random"
    memory = True
    running_state = ("_order",)

    class ChildParams(Declaration):  # pyright: ignore[reportIncompatibleVariableOverride]
        weight: Weight = Expression.of(1)
        """How likely this child is to come first."""

    def initialise(self) -> None:
        # Racing exponential clocks draws a weighted order without replacement in one pass.
        finishes = {}
        for child in self.children:
            weight = child.spec.role.weight.evaluate(self.context)
            if weight is not None and weight > 0:
                finishes[child] = -math.log(1 - self.context.rng.random()) / weight
        self._order = sorted(finishes, key=finishes.__getitem__)
        if not self._order:
            raise Absent("no child has any weight")

    def go_on(self) -> bool:
        if self.status is RUNNING:
            self._order = [child for child in self._order if child is not None]
        return True

    def candidates(self, running: Node | None) -> Iterable[Node]:
        return self._order if running is None else self._order[self._order.index(running) :]
