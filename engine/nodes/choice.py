"""What the selectors have in common: try children in some order until one does not fail."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import py_trees

from ..reading import Declaration
from .node import FAILURE, RUNNING, Node, Status


class Patient(Declaration):
    interrupts: bool = True
    """With `false`, this child is skipped while a later sibling is running."""


class Choice(Node, py_trees.composites.Selector):  # pyright: ignore[reportIncompatibleVariableOverride]
    current_child: Node | None = None  # pyright: ignore[reportIncompatibleVariableOverride]
    memory = False
    running_state = ("current_child",)

    def candidates(self, running: Node | None) -> Iterable[Node]:
        """The children to try in this tick, in order."""
        raise NotImplementedError

    def update(self) -> Status:
        running = self.current_child if self.status is RUNNING else None
        for child in self.candidates(running):
            status = child.step()
            if status is not FAILURE:
                self.current_child = child
                if running is not None and running is not child and running.status is RUNNING:
                    running.interrupt(child)
                    self.context.pre_empted(running, child)
                return status
        self.current_child = None
        return self.fail("every child failed")


def without_patient(order: Sequence[Node], running: Node) -> list[Node]:
    """`order`, less the children ahead of `running` that wait for it to end."""
    cut = order.index(running)
    return [child for child in order[:cut] if child.spec.role.interrupts] + list(order[cut:])
