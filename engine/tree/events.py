"""Reads rules that are about an event, in whose expressions `event.NAME` has a value."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from ..expressions import Assignments, Condition, Scope, reads
from ..expressions.events import scope_of_event
from ..reading import Declaration, Document, Entries, Report, Scalar, fold, validate
from .spec import EventRule


class OnEvent(Declaration):
    event: Annotated[
        Scalar, reads(lambda written, scope: scope.pick(written, "event", scope.game.events))
    ]
    if_: Condition | None = Field(None, alias="if")


class Remember(OnEvent):
    set: Assignments


def event_scope(rule: Document, scope: Scope) -> Scope:
    """`scope`, with the fields of the event that `rule` names."""
    keys = rule.items() if isinstance(rule, Entries) else ()
    name = next((value for key, value in keys if fold(key) == "event"), None)
    return scope_of_event(name if isinstance(name, Scalar) else None, scope)


def read_event_rule(written: Document, scope: Scope, report: Report) -> EventRule | None:
    rule = validate(Remember, written, report, event_scope(written, scope))
    return rule and EventRule(str(rule.event), rule.if_, rule.set)
