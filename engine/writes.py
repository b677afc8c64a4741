"""A tick's changes to variables, kept so that a clean-up can be put before them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class Write:
    """`node` is the index of the node that made it, and `value` works out what is written."""

    node: int
    table: dict[str, Any]
    name: str
    value: Callable[[], Any]
    before: Any = None

    def make(self, log: list[Write]) -> None:
        self.before, self.table[self.name] = self.table.get(self.name), self.value()
        log.append(self)

    def undo(self) -> None:
        self.table[self.name] = self.before
