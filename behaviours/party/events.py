"""Applies a game's event to the party: first its opinions, then each tree's `events` rules,
and then its `on_event` nodes."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from ...engine.expressions import Fault, plain
from ...engine.tree import EventRule
from .agent import Agent
from .notes import EventNote
from .roster import Roster
from .services import Services

_NO_NODE = -1


def apply_event(services: Services, roster: Roster, event: str, fields: Mapping[str, Any]) -> None:
    if services.journal.notes is not None:
        services.journal.note(EventNote(event, {k: plain(v) for k, v in fields.items()}))
    _observe(services, roster, event, fields)
    # A shared variable has one copy, so a rule sets it once however many companions apply it.
    has_set_shared: set[Any] = set()
    shared_before: dict[Any, dict[str, Any]] = {}
    for tree in services.trees.values():
        for rule in tree.events:
            if rule.event != event:
                continue
            for agent in roster.running(tree) or [roster.observer(tree)]:
                with _hearing(agent, fields):
                    if _holds(rule, agent, shared_before):
                        if agent.name is not None:
                            agent.wake(event)
                        _apply(rule, agent, has_set_shared)
    for agent in roster.agents:
        for listener in agent.listeners:
            with _hearing(agent, fields):
                listener.hear(event, fields)


def _observe(services: Services, roster: Roster, event: str, fields: Mapping[str, Any]) -> None:
    for name, held, observation, key in services.opinions.observing(event):
        is_personal = held.declared.is_personal
        for agent in roster.running(held.tree) if is_personal else [roster.observer(held.tree)]:
            with _hearing(agent, fields):
                services.opinions.observe(name, observation, key, agent)


@contextlib.contextmanager
def _hearing(agent: Agent, fields: Mapping[str, Any]) -> Iterator[None]:
    agent.event = fields
    try:
        yield
    except Fault as fault:
        agent.fault(fault)


def _holds(rule: EventRule, agent: Agent, shared_before: dict[Any, dict[str, Any]]) -> bool:
    """Each companion tests the shared variables as they were before the first applied the rule."""
    if rule.condition is None:
        return True
    shared = agent.shared
    agent.shared = shared_before.setdefault(rule.condition.spot, dict(shared))
    try:
        return bool(rule.condition.evaluate(agent))
    finally:
        agent.shared = shared


def _apply(rule: EventRule, agent: Agent, has_set_shared: set[Any]) -> None:
    for assignment in rule.assignments:
        if assignment.target.table == "shared":
            # By its place in the file, as several trees may include the one rule.
            if assignment.value.spot in has_set_shared:
                continue
            has_set_shared.add(assignment.value.spot)
            assignment.apply(agent, _NO_NODE)
        elif agent.name is not None:
            assignment.apply(agent, _NO_NODE)
