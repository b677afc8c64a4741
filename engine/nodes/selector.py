from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..context import Context
from ..reading import Declaration
from ..shortcuts import Provisos
from .choice import Choice, Patient, without_patient
from .node import Node
from .spec import NodeSpec


class Selector(Choice):
    """Runs the first child that does not fail; fails if all do.

    It starts from the top on every tick, so a higher child interrupts a lower one. With
    `reactive: false` it resumes at the running child instead.

    ```yaml
    selector:
      - check: time > 60
      - wait: 1
    ```
    """

    key = "selector"
    ChildParams = Patient

    class Params(Declaration):
        reactive: bool = True
        """With `false`, it resumes at the running child."""

    def __init__(self, spec: NodeSpec, context: Context, children: Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        self.memory = not self.params.reactive
        self._some_wait = not all(child.spec.role.interrupts for child in children)

    def candidates(self, running: Node | None) -> Iterable[Node]:
        if running is None:
            return self.children
        if self.memory:
            return self.children[running.position :]
        return without_patient(self.children, running) if self._some_wait else self.children

    def repeats_if(self) -> Provisos:
        return []
