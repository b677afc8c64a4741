"""Measures a tree with its subtrees and aliases expanded, without expanding them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..nodes import Subtree
from ..reading import Document, Report, Scalar
from ..reading.converting import MAX_EXPANDED
from ..reading.document import as_text
from ..reading.syntax import nested_too_deeply
from .shapes import Shapes, orphans
from .subtrees import Definition

MAX_LEVELS = 64
MAX_NODES = 20_000


class Size(NamedTuple):
    nodes: int = 0
    levels: int = 0
    characters: int = 0

    def beside(self, other: Size) -> Size:
        levels = max(self.levels, other.levels)
        return Size(self.nodes + other.nodes, levels, self.characters + other.characters)

    def below_a_node(self, characters: int) -> Size:
        return Size(self.nodes + 1, self.levels + 1, self.characters + characters)

    @property
    def limit_passed(self) -> str | None:
        if self.nodes > MAX_NODES:
            return f"{MAX_NODES:,} nodes"
        return "2 MB of text" if self.characters > MAX_EXPANDED else None


class Measure:
    """Refuses a tree that is too large or too deep, and reports subtrees that use themselves."""

    def __init__(
        self, shapes: Shapes, subtrees: Mapping[str, Definition | None], report: Report
    ) -> None:
        self._shapes, self._subtrees, self._report = shapes, subtrees, report
        self._known: dict[int, Size] = {}
        self._chain: list[str] = []
        # The uses that close a loop, by id; they are not expanded.
        self.loops: set[int] = set()

    def check(self, roots: Iterable[Document], inside: str | None = None) -> Size:
        """What they expand to. `inside` names the subtree that they are the body of."""
        self._chain = [] if inside is None else [inside]
        total = Size()
        for root in roots:
            total = self._within_limits(root, total.beside(self._measure(root, 1)))
        return total

    def _measure(self, written: Document, level: int) -> Size:
        if level > MAX_LEVELS:
            raise nested_too_deeply(written.spot, self._report)
        if id(written) not in self._known:
            self._known[id(written)] = self._measure_new(written, level)
        size = self._known[id(written)]
        if level + size.levels - 1 > MAX_LEVELS:
            raise nested_too_deeply(written.spot, self._report)
        return size

    def _measure_new(self, written: Document, level: int) -> Size:
        shape = self._shapes.of(written)
        keys = (shape.own, shape.common, shape.role) if shape else ()
        characters = sum(map(len, map(as_text, filter(None, keys))))
        if shape and shape.type is Subtree and isinstance(shape.argument, Scalar):
            return self._measure_use(written, shape.argument, level).below_a_node(characters)
        children, total = shape.children if shape else orphans(written), Size()
        self._within_limits(written, Size(nodes=1 + len(children)))
        for child in children:
            total = self._within_limits(written, total.beside(self._measure(child, level + 1)))
        return total.below_a_node(characters)

    def _measure_use(self, written: Document, name: Scalar, level: int) -> Size:
        definition = self._subtrees.get(name)
        if definition is None:
            return Size()
        if name in self._chain:
            chain = " -> ".join([*self._chain[self._chain.index(name) :], name])
            message = f"this subtree leads back to itself: {chain}"
            self._report.error(name.spot, "cycle", message, "use 'repeat' to run something again")
            self.loops.add(id(written))
            return Size()
        self._chain.append(name)
        size = self._measure(definition.tree, level + 1)
        self._chain.pop()
        return size.beside(Size(characters=len(as_text(definition.params or Scalar()))))

    def _within_limits(self, written: Document, size: Size) -> Size:
        if limit := size.limit_passed:
            message = f"once expanded, this tree has more than the limit of {limit}"
            hint = "each use of a subtree or an alias makes a copy; use fewer"
            raise self._report.refuse(written.spot, "too-large", message, hint)
        return size
