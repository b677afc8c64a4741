"""The warnings that `pardner check` gives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ..expressions import Expression, Scope
from ..nodes import NodeSpec, Selector, States
from ..nodes.choice import Choice
from ..nodes.outlook import fixed
from ..reading import Report, Scalar, Source
from .foresight import Foresight


def warn_of_unused(
    tables: Mapping[str, Iterable[Scalar]], own: Source, scope: Scope, report: Report
) -> None:
    """`tables` are by what `Scope.used` calls an entry. An included file may well offer more than
    one tree needs, so only `own` is looked at."""
    for noun, names in tables.items():
        for name in names:
            if name.spot.source.name == own.name and (noun, name) not in scope.used:
                message = f"the {noun} '{name}' is never used"
                report.warn(name.spot, "unused", message, "use it, or remove it")


def warn_of_nodes(root: NodeSpec | None, background: tuple[NodeSpec, ...], report: Report) -> None:
    foresight = Foresight()
    for top in (root, *background) if root else background:
        for spec in top.enabled():
            _constant_conditions(spec, report)
            _unreachable(spec, foresight, report)
            if spec.type is States:
                _stranded_states(spec, foresight, report)
            if spec.type is Selector and spec.params.reactive:
                _starving(spec, foresight, report)
    if root and root.is_enabled and issubclass(root.type, Choice):
        outlook = foresight.bare(root)
        if outlook.declines or outlook.declines_late:
            message = "every branch of the root can fail, and then the companion does nothing"
            hint = "end with a default that has no condition, such as 'wait: 1'"
            report.warn(root.spot, "no-default", message, hint)


def _conditions(spec: NodeSpec) -> Iterator[Expression]:
    values = (getattr(spec.params, spec.type.key, None), *spec.modifiers.values())
    return (each for each in values if isinstance(each, Expression) and each.type.kind == "boolean")


def _constant_conditions(spec: NodeSpec, report: Report) -> None:
    for condition in _conditions(spec):
        if (value := fixed(condition)) is not None:
            message = f"'{condition}' is always {str(value).lower()}"
            hint = "test a fact or a variable, or remove it"
            report.warn(condition.spot, "constant-condition", message, hint)


def _unreachable(spec: NodeSpec, foresight: Foresight, report: Report) -> None:
    reached = foresight.reached(spec)
    if len(reached) == len(spec.children):
        return
    blocker, first = reached[-1], spec.children[len(reached)]
    never, cure = "succeeds", "give that one an 'until', or use a 'parallel'"
    if spec.type is Selector:
        never, cure = "fails", "give that one a condition, or move it to the end"
    message = (
        f"this can never be reached: '{blocker.title}' on line {blocker.spot.line} never {never}"
    )
    report.warn(first.spot, "unreachable", message, cure)


def _stranded_states(machine: NodeSpec, foresight: Foresight, report: Report) -> None:
    stranded = {state.name: state for state in machine.children[1:]}
    for state in (reached := [machine.children[0]]):
        outlook = foresight.of(state)
        can_end = {None: True, "success": outlook.succeeds, "failure": outlook.fails}
        for way in state.role.to:
            if way.state in stranded and can_end[way.ends] and fixed(way.if_) is not False:
                reached.append(stranded.pop(way.state))
    for name, state in stranded.items():
        message = f"the state '{name}' can never be reached from '{machine.children[0].name}'"
        hint = f"give another state a way to it, as in 'to: [{{state: {name}, if: ...}}]'"
        report.warn(state.spot, "unreachable", message, hint)


def _starving(selector: NodeSpec, foresight: Foresight, report: Report) -> None:
    children = foresight.reached(selector)
    runners = [at for at, child in enumerate(children) if foresight.of(child).runs]
    for child in children[: max(runners, default=0)]:
        if not child.role.interrupts:
            continue
        outlook, bare = foresight.of(child), foresight.bare(child)
        is_hopeless = outlook.runs and outlook.fails and not outlook.succeeds
        is_periodic = isinstance(child.modifiers.get("cooldown"), Expression)
        is_unguarded = not bare.declines and not child.modifiers.keys() & {"if", "while"}
        if not outlook.declines and (outlook.declines_late or is_hopeless):
            message = "this branch runs before it fails, so those below it get one tick at a time"
            hint = "test its condition first, or add 'interrupts: false'"
            report.warn(child.spot, "starves", message, hint)
        elif is_periodic and is_unguarded and outlook.succeeds:
            message = "this branch cuts in on those below it whenever its cooldown ends"
            hint = "add a condition or 'interrupts: false', or move it to 'background'"
            report.warn(child.spot, "starves", message, hint)
