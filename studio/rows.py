"""A companion's tree as the rows of a list, opened along what it is doing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..behaviours.party.agent import Agent
from ..engine.nodes import NodeSpec
from ..engine.trace.ticks import entries
from .node_states import FAILURE, INTERRUPTED, RUNNING, SUCCESS

# A child that a running sequence has got past, on an earlier tick.
DONE = "done"
# A node that is switched off, or is inside one that is.
OFF = "off"


@dataclass(frozen=True)
class Row:
    """`status` is None if the node was not reached. `cause` is why it failed or was interrupted."""

    node: NodeSpec
    depth: int
    status: str | None
    cause: str
    is_open: bool


class Rows:
    """`folds` has the nodes that a person has opened or closed, by path."""

    def __init__(self, agent: Agent, folds: Mapping[str, bool], shown: int | None = None) -> None:
        self._tree, self._folds, self._shown = agent.tree, folds, shown
        self._entries = {index: rest for index, *rest in entries(agent.visited)}

    def __iter__(self) -> Iterator[Row]:
        for root in self._tree.roots:
            yield from self._below(root, 0)

    def _below(self, node: NodeSpec, depth: int, unticked: str | None = None) -> Iterator[Row]:
        status = self._status(node) or (unticked if node.is_enabled else OFF)
        is_open = bool(node.listed) and self._folds.get(node.path, self._opens_itself(node))
        explains_itself = not is_open or self._culprit(node) is node
        yield Row(node, depth, status, self._cause(node) if explains_itself else "", is_open)
        reached = next((child.index for child in node.children if self._status(child)), 0)
        for child in node.listed if is_open else ():
            is_done = node.type.key == "sequence" and child.index < reached
            yield from self._below(
                child, depth + 1, OFF if status == OFF else DONE if is_done else None
            )

    def _status(self, node: NodeSpec) -> str | None:
        return self._entries.get(node.index, [None])[0]

    def _opens_itself(self, node: NodeSpec) -> bool:
        leads_to_shown = self._shown is not None and node.contains(self._shown)
        return node.index == 0 or leads_to_shown or self._status(node) in (RUNNING, SUCCESS)

    def _culprit(self, node: NodeSpec) -> NodeSpec:
        """The node that a failure began at: of a selector's children, the last that it tried."""
        failed = [child for child in node.children if self._status(child) == self._status(node)]
        return self._culprit(failed[-1]) if failed and self._status(node) == FAILURE else node

    def _cause(self, node: NodeSpec) -> str:
        status = self._status(node)
        if status == INTERRUPTED:
            by = self._entries[node.index][1]
            return "interrupted" if by is None else f"by {self._tree.nodes()[by].title}"
        if status != FAILURE:
            return ""
        culprit = self._culprit(node)
        reason = self._entries[culprit.index][1]
        return f"{culprit.name}: {reason}" if culprit is not node and culprit.name else reason
