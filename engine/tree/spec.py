"""A checked tree. It holds no running state, so any number of companions can share one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..contract import Game
from ..expressions import Assignment, Expression, Variable
from ..nodes import NodeSpec
from ..reading import Problem, Source, Spot
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class EventRule:
    event: str
    condition: Expression | None
    assignments: tuple[Assignment, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A tree file that has passed its checks; `pardner.load` makes one.

    `root` is None for a file meant only for `include`. `sources` are the file and all that it
    includes. `level_names` says where it names each of a level's places and routes. `used` is
    all that it names, as its `Scope` gathered that. `thinking_ticks` is its `think_every`.
    """

    name: str
    game: Game
    description: str
    root: NodeSpec | None
    background: tuple[NodeSpec, ...]
    variables: Mapping[str, Variable]
    shared: Mapping[str, Variable]
    events: tuple[EventRule, ...]
    sections: Mapping[str, Mapping[str, Any]]
    attachments: Mapping[str, Any]
    sources: Mapping[str, Source]
    level_names: Mapping[tuple[str, str], Spot]
    used: frozenset[tuple[str, str]]
    vocabulary: Vocabulary
    warnings: tuple[Problem, ...] = ()
    thinking_ticks: int = 1
    asks_per_tick: int | None = None

    @property
    def roots(self) -> tuple[NodeSpec, ...]:
        return self.background if self.root is None else (self.root, *self.background)

    @cached_property
    def has_clean_ups(self) -> bool:
        return any("finally" in node.modifiers for node in self.nodes())

    def nodes(self) -> list[NodeSpec]:
        """Every node, in the order of its `index`."""
        return list(self._nodes)

    @cached_property
    def _nodes(self) -> tuple[NodeSpec, ...]:
        return tuple(node for root in self.roots for node in root.walk())

    def outline(self) -> list[dict[str, Any]]:
        """The nodes as plain data, in index order: all that a diagram or a trace needs."""
        return [
            {
                "path": node.path,
                "name": node.title,
                "type": node.type.key,
                "label": node.label,
                "note": node.note,
                "keys": dict(node.written),
                "file": node.spot.source.name,
                "line": node.spot.line,
                "children": [child.index for child in node.listed],
                **({} if node.is_enabled else {"enabled": False}),
                **_transitions(node),
                "background": self.root is None or not self.root.contains(node.index),
            }
            for node in self.nodes()
        ]

    def __repr__(self) -> str:
        return f"<Tree {self.name} for {self.game.name}>"


def _transitions(state: NodeSpec) -> dict[str, Any]:
    ways = getattr(state.role, "to", None)
    return {"to": [[way.state, str(way)] for way in ways]} if ways else {}
