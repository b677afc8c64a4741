"""Applies a game's event to the party: first its opinions, then each tree's `events` rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...engine.expressions import Fault, plain
from ...engine.tree import EventRule
from .agent import Mind
from .services import Commons

_NO_NODE = -1


def apply_event(commons: Commons, event: str, fields: Mapping[str, Any]) -> None:
    if commons.notes is not None:
        commons.note("event", name=event, fields={k: plain(v) for k, v in fields.items()})
    commons.opinions.observe(event, fields)
    # A shared variable has one copy, so a rule sets it once however many companions apply it.
    has_set_shared: set[Any] = set()
    shared_before: dict[Any, dict[str, Any]] = {}
    for tree in commons.trees.values():
        for rule in tree.events:
            if rule.event != event:
                continue
            minds = [mind for mind in commons.minds if mind.tree is tree]
            for mind in minds or [commons.observer(tree)]:
                mind.event = fields
                try:
                    if _holds(rule, mind, shared_before):
                        _apply(rule, mind, has_set_shared)
                except Fault as fault:
                    mind.fault(fault)


def _holds(rule: EventRule, mind: Mind, shared_before: dict[Any, dict[str, Any]]) -> bool:
    """Each companion tests the shared variables as they were before the first applied the rule."""
    if rule.condition is None:
        return True
    shared = mind.shared
    mind.shared = shared_before.setdefault(rule.condition.spot, dict(shared))
    try:
        return bool(rule.condition.evaluate(mind))
    finally:
        mind.shared = shared


def _apply(rule: EventRule, mind: Mind, has_set_shared: set[Any]) -> None:
    for assignment in rule.assignments:
        if assignment.is_shared:
            # By its place in the file, as several trees may include the one rule.
            if assignment.value.spot in has_set_shared:
                continue
            has_set_shared.add(assignment.value.spot)
            assignment.apply(mind)
        elif mind.name is not None:
            assignment.apply(mind)
            mind.written.append((assignment.target, _NO_NODE))
