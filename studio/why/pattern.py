"""What one tick did to a tree. Ticks that did the same share one pattern."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from ...engine.trace.format import STATUS_NAMES
from .outline import Outline

SUCCESS, FAILURE, RUNNING, INTERRUPTED = (STATUS_NAMES[letter] for letter in "sfri")
ROOT = 0


class Pattern:
    def __init__(self, outline: Outline, entries: Sequence[Sequence[Any]]) -> None:
        self.outline = outline
        # Children before parents, and siblings in the order that they were ticked.
        self.statuses: dict[int, str] = {entry[0]: STATUS_NAMES[entry[1]] for entry in entries}
        self.reasons: dict[int, str] = {each[0]: each[2] for each in entries if each[1] == "f"}
        self.interrupters: dict[int, int | None] = {
            entry[0]: entry[2] for entry in entries if entry[1] == "i"
        }

    @cached_property
    def below(self) -> dict[int | None, list[int]]:
        """Each node's children that were ticked or interrupted."""
        children: dict[int | None, list[int]] = {}
        for node in self.statuses:
            children.setdefault(self.outline.parents.get(node), []).append(node)
        return children

    def ticked(self, parent: int, status: str | None = None) -> list[int]:
        """The children that a node ticked, in that order."""
        wanted = (status,) if status else (SUCCESS, FAILURE, RUNNING)
        return [child for child in self.below.get(parent, ()) if self.statuses[child] in wanted]

    def tips(self, node: int) -> list[int]:
        """Where a branch that has not failed is at work, or has just ended."""
        status = self.statuses.get(node)
        if status not in (RUNNING, SUCCESS):
            return []
        # A loop between two rounds is running, though its child has ended.
        deeper = self.ticked(node, RUNNING) or self.ticked(node, SUCCESS)[-1:]
        return [tip for child in deeper for tip in self.tips(child)] or [node]

    @cached_property
    def active(self) -> list[int]:
        return self.tips(ROOT)

    @cached_property
    def branch(self) -> int | None:
        """The highest node on the way to the action that was one choice among several."""
        if not self.active:
            return None
        outline = self.outline
        lineage = outline.lineage(self.active[0])
        for parent, child in pairwise(lineage):
            if len(outline.children(parent)) > 1 and outline.type(parent) != "parallel":
                return child
        return lineage[-1]
