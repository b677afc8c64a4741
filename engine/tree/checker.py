"""Checks nodes against their declarations, expanding subtrees, and names each by its path."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..expressions import Parameter, Scope
from ..modifiers import MODIFIERS, ForEach
from ..nodes import Node, NodeSpec, Sequence, Subtree
from ..reading import Document, Entries, Mistake, Report, Scalar, fold, validate
from ..reading.document import as_text, folded
from ..reading.mistakes import attempt
from ..reading.words import shortened
from .events import scope_of_event
from .limits import Measure
from .shapes import INSIDE_FOR_EACH, ROLE_OWNERS, Common, Shape, Shapes, orphans
from .subtrees import Definition, bind, closing, opening

_LONGEST_LABEL = 100
_FIELDS = [(each.key, f"{each.key}_") for each in MODIFIERS]


class _Unknown(Node):
    """Stands where a node could not be read. It may have been meant to make a plan, or to
    hear an event."""

    key = "unknown"
    makes_plan = True

    @classmethod
    def scope_after(cls, spec: NodeSpec, scope: Scope) -> Scope:
        return scope_of_event(None, scope)


class Checker:
    def __init__(
        self,
        shapes: Shapes,
        measure: Measure,
        subtrees: Mapping[str, Definition | None],
        report: Report,
    ) -> None:
        self._shapes, self._measure, self._subtrees = shapes, measure, subtrees
        self._report = report
        self._count = 0
        self.expanded: set[str] = set()

    def root(self, written: Document, scope: Scope, path: str) -> NodeSpec:
        return self._node(written, scope, None, path, None)

    def siblings(
        self, nodes: Iterable[Document], scope: Scope, parent: type[Node] | None, path: str
    ) -> tuple[NodeSpec, ...]:
        taken: Counter[str] = Counter()
        specs = []
        for node in nodes:
            specs.append(spec := self._node(node, scope, parent, path, taken))
            if parent is Sequence and spec.is_enabled:
                scope = spec.type.scope_after(spec, scope)
        return tuple(specs)

    def _node(
        self,
        written: Document,
        scope: Scope,
        parent: type[Node] | None,
        path: str,
        taken: Counter[str] | None,
    ) -> NodeSpec:
        index, self._count = self._count, self._count + 1
        shape = self._shapes.of(written)
        if shape is None:
            for orphan in orphans(written):
                self._node(orphan, scope, _Unknown, path, None)
            return NodeSpec(_Unknown, written.spot, "", path, index, self._count)
        spec = NodeSpec(shape.type, written.spot, _label(shape, scope), path, index)
        scope = self._read_keys(spec, shape, scope, parent, taken)
        if shape.type is Subtree:
            spec.listed = self._expand(written, spec, scope)
        else:
            names = [self._name_of(child) for child in shape.children]
            inside = shape.type.scope_inside(spec, names, scope)
            spec.listed = self.siblings(shape.children, inside, shape.type, spec.path)
        spec.children = tuple(child for child in spec.listed if child.is_enabled)
        spec.is_enabled &= bool(spec.children or not spec.listed)
        spec.end = self._count
        if spec.params is not None:
            for each in (shape.type, *(m for m in MODIFIERS if m.key in spec.modifiers)):
                attempt(self._report, spec.spot, each.vet, spec)
        return spec

    def _name_of(self, written: Document) -> str:
        shape = self._shapes.of(written)
        name = folded(shape.common).get("name") if shape else None
        return " ".join(as_text(name).split()) if name else ""

    def _read_keys(
        self,
        spec: NodeSpec,
        shape: Shape,
        scope: Scope,
        parent: type[Node] | None,
        taken: Counter[str] | None,
    ) -> Scope:
        """Gives the scope of the node itself, which has the item of its `for_each`."""
        report = self._report
        role = parent.ChildParams if parent else None
        shape = shape.under(role)
        outer, inner = Entries.at(shape.common.spot), Entries.at(shape.common.spot)
        for key, value in shape.common.items():
            (inner if fold(key) in INSIDE_FOR_EACH else outer)[key] = value
        if outer and (common := validate(Common, outer, report, scope)):
            spec.name, spec.note = " ".join(common.name.split()), common.note.strip()
            spec.is_enabled, spec.modifiers = common.enabled, _modifiers(common)
        if taken is not None:
            spec.path = f"{spec.path}/{_segment(spec.title, taken)}"
        inside = scope
        if each := spec.modifiers.get(ForEach.key):
            inside = each.scope(scope, spec.path)
        elif isinstance(faulty := folded(outer).get("foreach"), Entries):
            # Its uses are not to be reported as well.
            unknown = {name: Parameter(Scalar.at(name.spot, ""), scope) for name in faulty}
            inside = replace(scope, parameters={**scope.parameters, **unknown})
        spec.params = validate(shape.type.Params, shape.own, report, inside)
        if inner and (common := validate(Common, inner, report, inside)):
            spec.modifiers = {**spec.modifiers, **_modifiers(common)}
        allowed = Entries.at(shape.role.spot)
        for key, value in shape.role.items():
            if role and fold(key) in role.model_fields:
                allowed[key] = value
            elif parent is not _Unknown:
                owners = " or ".join(f"'{owner}'" for owner in ROLE_OWNERS[fold(key)])
                message = f"'{key}' means something only on a child of {owners}"
                report.error(key.spot, "misplaced-key", message, "move it there, or remove it")
        spec.role = role and validate(role, allowed, report, scope)
        spec.show_keys = shape.shown_keys
        return inside

    def _expand(self, written: Document, spec: NodeSpec, scope: Scope) -> tuple[NodeSpec, ...]:
        definition = self._subtrees[spec.params.subtree] if spec.params else None
        if definition is None or id(written) in self._measure.loops:
            return (NodeSpec(_Unknown, spec.spot, "", spec.path, spec.index),)
        inside = bind(definition, spec, scope, self._report)
        self.expanded.add(spec.params.subtree)
        children = self.siblings([definition.tree], inside, Subtree, spec.path)
        spec.opening = opening(inside)
        spec.closing = attempt(self._report, spec.spot, closing, spec, inside, scope) or ()
        return children


def _modifiers(common: object) -> dict[str, Any]:
    given = vars(common)
    return {key: given[field] for key, field in _FIELDS if given[field] is not None}


def _label(shape: Shape, scope: Scope) -> str:
    if shape.key not in shape.own or shape.argument == "":
        return shape.type.key
    argument = shape.argument
    with contextlib.suppress(Mistake):
        argument = scope.follow(argument)[0]
    return shortened(f"{shape.type.key}: {as_text(argument)}", _LONGEST_LABEL)


def _segment(title: str, taken: Counter[str]) -> str:
    """A path step made from the node's own name or label, so that edits elsewhere leave it be."""
    segment = shortened(title, _LONGEST_LABEL)
    segment = segment.replace("%", "%25").replace("/", "%2F").replace("#", "%23")
    taken[segment] += 1
    return segment if taken[segment] == 1 else f"{segment}#{taken[segment]}"
