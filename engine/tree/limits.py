"""Measures a tree with its subtrees and aliases expanded, without expanding them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..nodes import Subtree
from ..reading import Document, Report, Scalar
from ..reading.syntax import nested_too_deeply
from .shapes import Shapes, orphans
from .subtrees import Definition

MAX_LEVELS = 64
MAX_NODES = 20_000


class Measure:
    """Refuses a tree that is too large or too deep, and reports subtrees that use themselves."""

    def __init__(
        self, shapes: Shapes, subtrees: Mapping[str, Definition | None], report: Report
    ) -> None:
        self._shapes, self._subtrees, self._report = shapes, subtrees, report
        self._known: dict[int, tuple[int, int]] = {}
        self._chain: list[str] = []
        # The uses that close a loop, by id; they are not expanded.
        self.loops: set[int] = set()

    def check(self, roots: Iterable[Document], inside: str | None = None) -> int:
        """How many nodes they expand to. `inside` names the subtree that they are the body of."""
        self._chain = [] if inside is None else [inside]
        total = 0
        for root in roots:
            total += self._measure(root, 1)[0]
            self._refuse_if_large(root, total)
        return total

    def _measure(self, written: Document, level: int) -> tuple[int, int]:
        """How many nodes and levels `written` expands to."""
        if level > MAX_LEVELS:
            raise nested_too_deeply(written.spot, self._report)
        if id(written) not in self._known:
            self._known[id(written)] = self._measure_new(written, level)
        nodes, levels = self._known[id(written)]
        if level + levels - 1 > MAX_LEVELS:
            raise nested_too_deeply(written.spot, self._report)
        return nodes, levels

    def _measure_new(self, written: Document, level: int) -> tuple[int, int]:
        shape = self._shapes.of(written)
        if shape and shape.type is Subtree and isinstance(shape.argument, Scalar):
            nodes, levels = self._measure_use(written, shape.argument, level)
            return nodes + 1, levels + 1
        total, deepest = 1, 0
        children = shape.children if shape else orphans(written)
        self._refuse_if_large(written, 1 + len(children))
        for child in children:
            nodes, levels = self._measure(child, level + 1)
            total, deepest = total + nodes, max(deepest, levels)
            self._refuse_if_large(written, total)
        return total, deepest + 1

    def _measure_use(self, written: Document, name: Scalar, level: int) -> tuple[int, int]:
        definition = self._subtrees.get(name)
        if definition is None:
            return 0, 0
        if name in self._chain:
            chain = " -> ".join([*self._chain[self._chain.index(name) :], name])
            message = f"this subtree leads back to itself: {chain}"
            self._report.error(name.spot, "cycle", message, "use 'repeat' to run something again")
            self.loops.add(id(written))
            return 0, 0
        self._chain.append(name)
        size = self._measure(definition.tree, level + 1)
        self._chain.pop()
        return size

    def _refuse_if_large(self, written: Document, nodes: int) -> None:
        if nodes > MAX_NODES:
            message = f"once expanded, this tree has more than the limit of {MAX_NODES:,} nodes"
            hint = "each use of a subtree or an alias makes a copy; use fewer"
            raise self._report.refuse(written.spot, "too-large", message, hint)
