"""A node with one child."""

from __future__ import annotations

import py_trees

from ..shortcuts import Provisos
from .node import FAILURE, RUNNING, Node, Status


class Wrapper(Node, py_trees.decorators.Decorator):  # pyright: ignore[reportIncompatibleVariableOverride]
    @property
    def decorated(self) -> Node:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self.children[0]

    def update(self) -> Status:
        """Tick the child, and end as it does."""
        child = self.children[0]
        status = child.step()
        if status is FAILURE:
            self.reason = child.reason
        return status

    def repeats_if(self) -> Provisos:
        return [] if self.status is self.children[0].status is RUNNING else None
