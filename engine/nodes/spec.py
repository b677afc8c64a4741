"""One node of a checked tree. It holds no running state."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..expressions import Assignment
from ..reading import Spot

if TYPE_CHECKING:
    from .node import Node


@dataclass(eq=False)
class NodeSpec:
    """One node of the file, with subtrees expanded.

    Nodes are numbered parents first, so those below one have the indexes from its own to `end`.
    `role` holds the keys that its parent reads, such as `score`. A subtree sets its own values with
    `opening` as it starts, and hands some back with `closing`. `children` are those of the `listed`
    that are enabled.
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
    show_keys: Callable[[], Mapping[str, str]] = dict
    opening: tuple[Assignment, ...] = ()
    closing: tuple[Assignment, ...] = ()
    children: tuple[NodeSpec, ...] = ()
    listed: tuple[NodeSpec, ...] = ()
    is_enabled: bool = True

    @cached_property
    def written(self) -> Mapping[str, str]:
        """The text of each key but the type's own. Checking a tree has no need of it."""
        return self.show_keys()

    @property
    def title(self) -> str:
        return self.name or self.label

    def contains(self, index: int) -> bool:
        return self.index <= index < self.end

    def walk(self) -> Iterator[NodeSpec]:
        """All that is written, enabled or not."""
        yield self
        for child in self.listed:
            yield from child.walk()

    def enabled(self) -> Iterator[NodeSpec]:
        """Those that can run."""
        if self.is_enabled:
            yield self
            for child in self.children:
                yield from child.enabled()
