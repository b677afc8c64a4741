"""Reads rules that are about an event, in whose expressions `event.NAME` has a value."""

from __future__ import annotations

import dataclasses
from typing import Annotated

from pydantic import Field

from ..contract import Event
from ..contract.facts import Fact, type_of
from ..expressions import Assignments, Condition, Scope, reads
from ..reading import Declaration, Document, Entries, Report, Scalar, fold, validate
from .spec import EventRule


class OnEvent(Declaration):
    event: Annotated[
        Scalar, reads(lambda written, scope: scope.pick(written, "event", scope.game.events))
    ]
    if_: Condition | None = Field(None, alias="if")


class Remember(OnEvent):
    set: Assignments


def event_fields(event: Event) -> dict[str, Fact]:
    return {name: Fact(type_of(annotation)) for name, annotation in event.fields.items()}


def event_scope(rule: Document, scope: Scope) -> Scope:
    """`scope`, with the fields of the event that `rule` names."""
    keys = rule.items() if isinstance(rule, Entries) else ()
    name = next((value for key, value in keys if fold(key) == "event"), None)
    return scope_of_event(name if isinstance(name, Scalar) else None, scope)


def scope_of_event(name: str | None, scope: Scope) -> Scope:
    events = scope.game.events
    # If the name is wrong that is the one mistake to report, so any event's fields will do.
    named = [events[name]] if name in events else events.values()
    fields = {key: fact for event in named for key, fact in event_fields(event).items()}
    return dataclasses.replace(scope, event=fields, event_key=None)


def read_event_rule(written: Document, scope: Scope, report: Report) -> EventRule | None:
    rule = validate(Remember, written, report, event_scope(written, scope))
    return rule and EventRule(str(rule.event), rule.if_, rule.set)
