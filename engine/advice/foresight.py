"""Works out each node's outlook from its children's and its modifiers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from ..nodes import Node, NodeSpec, Parallel, Selector, Subtree
from ..nodes import Sequence as SequenceNode
from ..nodes.outlook import Outlook, fixed

_NEVER = Outlook(succeeds=False, runs=False, declines=True)


class Foresight:
    def __init__(self) -> None:
        self._known: dict[NodeSpec, Outlook] = {}

    def of(self, spec: NodeSpec) -> Outlook:
        if spec not in self._known:
            outlook = _looped(self.bare(spec), spec)
            self._known[spec] = _with_result(_guarded(outlook, spec), spec)
        return self._known[spec]

    def reached(self, spec: NodeSpec) -> Sequence[NodeSpec]:
        """The children up to the first one that a selector or a sequence can never get past."""
        for position, child in enumerate(spec.children):
            if (spec.type is Selector and not self.of(child).fails) or (
                spec.type is SequenceNode and not self.of(child).succeeds
            ):
                return spec.children[: position + 1]
        return spec.children

    def bare(self, spec: NodeSpec) -> Outlook:
        """Without its modifiers."""
        children = [self.of(child) for child in self.reached(spec)]
        if not children or spec.type.outlook is not Node.outlook:
            return spec.type.foresee(spec)
        if spec.type in (SequenceNode, Subtree):
            return _in_turn(children)
        if spec.type is Parallel:
            return _together(children, spec)
        gives_up = all(child.declines or child.declines_late for child in children)
        return Outlook(
            succeeds=any(child.succeeds for child in children),
            # A `random` may be left with no child that has any weight.
            fails=all(child.fails for child in children)
            or any(map(_may_weigh_nothing, spec.children)),
            runs=any(child.runs for child in children),
            declines=all(child.declines for child in children),
            declines_late=gives_up and any(child.declines_late for child in children),
            always_runs=all(child.always_runs for child in children),
        )


def _may_weigh_nothing(child: NodeSpec) -> bool:
    return hasattr(child.role, "weight") and not fixed(child.role.weight)


def _in_turn(children: Sequence[Outlook]) -> Outlook:
    so_far = Outlook(fails=False, runs=False)
    for child in children:
        so_far = Outlook(
            succeeds=child.succeeds,
            fails=so_far.fails or child.fails,
            runs=so_far.runs or child.runs,
            declines=so_far.declines or (child.declines and not so_far.always_runs),
            declines_late=so_far.declines_late
            or child.declines_late
            or (child.declines and so_far.runs),
            always_runs=so_far.always_runs or child.always_runs,
        )
    return so_far


def _together(children: Sequence[Outlook], spec: NodeSpec) -> Outlook:
    needed = len(children) if spec.params.succeed is None else fixed(spec.params.succeed)
    if not isinstance(needed, int):
        return Outlook()
    spare = len(children) - needed
    return Outlook(
        succeeds=sum(child.succeeds for child in children) >= needed,
        fails=sum(child.fails for child in children) > spare,
        runs=any(child.runs for child in children),
        declines=sum(child.declines for child in children) > spare,
    )


def _looped(outlook: Outlook, spec: NodeSpec) -> Outlook:
    if "retry" in spec.modifiers:
        rounds = fixed(spec.modifiers["retry"])
        outlook = replace(outlook, runs=outlook.runs or outlook.fails)
        if rounds == math.inf:
            outlook = replace(outlook, fails=False, declines=False, declines_late=False)
        elif rounds != 1 and outlook.declines:
            outlook = replace(outlook, declines=False, declines_late=True)
    if "for_each" in spec.modifiers:
        outlook = replace(outlook, runs=True, succeeds=True, always_runs=False)
    if "repeat" in spec.modifiers:
        is_endless = fixed(spec.modifiers["repeat"]) == math.inf
        outlook = replace(outlook, runs=True, succeeds=outlook.succeeds and not is_endless)
    if "timeout" in spec.modifiers and outlook.runs:
        outlook = replace(outlook, fails=True)
    return outlook


def _guarded(outlook: Outlook, spec: NodeSpec) -> Outlook:
    modifiers = spec.modifiers
    if modifiers.keys() & {"cooldown", "at_most"}:
        outlook = replace(outlook, fails=True, declines=True)
    if "until" in modifiers and fixed(modifiers["until"]) is not False:
        outlook = replace(outlook, succeeds=True, always_runs=False)
    for key in ("while", "if"):
        if key in modifiers and (value := fixed(modifiers[key])) is not True:
            outlook = _NEVER if value is False else replace(outlook, fails=True, declines=True)
    return outlook


def _with_result(outlook: Outlook, spec: NodeSpec) -> Outlook:
    result, ends = spec.modifiers.get("result"), outlook.succeeds or outlook.fails
    if result == "success":
        return Outlook(ends, False, outlook.runs)
    if result is None:
        return outlook
    declines = outlook.succeeds and not outlook.always_runs
    if result == "invert":
        return Outlook(outlook.fails, outlook.succeeds, outlook.runs, declines)
    return Outlook(False, ends, outlook.runs, declines or outlook.declines)
