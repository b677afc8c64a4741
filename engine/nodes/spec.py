"""One node of a checked tree. It holds no running state."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..expressions import Assignment
from ..reading import Spot

if TYPE_CHECKING:
    from .node import Node


@dataclass(eq=False)
class NodeSpec:
    """One node of the file, with subtrees expanded.

    Nodes are numbered parents first, so those below one have the indexes from its own to `end`.
    `role` holds the keys that its parent reads, such as `score`. `written` has the text of each
    key but the type's own, for showing. A subtree sets its own values with `opening` as it starts.
    """

    type: type[Node]
    spot: Spot
    label: str
    path: str
    index: int
    end: int = 0
    name: str = ""
    note: str = ""
    params: Any = None
    role: Any = None
    modifiers: Mapping[str, Any] = field(default_factory=dict)
    written: Mapping[str, str] = field(default_factory=dict)
    opening: tuple[Assignment, ...] = ()
    children: tuple[NodeSpec, ...] = ()

    @property
    def title(self) -> str:
        return self.name or self.label

    def contains(self, index: int) -> bool:
        return self.index <= index < self.end

    def walk(self) -> Iterator[NodeSpec]:
        yield self
        for child in self.children:
            yield from child.walk()
