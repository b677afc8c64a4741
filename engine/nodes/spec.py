"""One node of a checked tree. It holds no running state."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..expressions import Assignment, Expression, Template
from ..reading import Declaration, Spot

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

    @cached_property
    def uses(self) -> set[str]:
        """The `uses` of all its own expressions."""
        own = _expressions([self.params, self.role, self.modifiers, self.opening])
        return {word for each in own for word in each.uses}

    @cached_property
    def has_resume(self) -> bool:
        """Whether it or a node below it has `resume`."""
        return "resume" in self.modifiers or any(each.has_resume for each in self.children)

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


def _expressions(value: Any) -> Iterator[Expression]:
    match value:
        case Expression():
            yield value
        case Assignment():
            yield value.value
        case Template():
            yield from _expressions(value.parts)
        case Declaration():
            yield from _expressions(vars(value))
        case Mapping() | list() | tuple():
            for each in value.values() if isinstance(value, Mapping) else value:
                yield from _expressions(each)
