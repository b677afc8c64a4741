"""The scope in which `event.NAME` has a value."""

from __future__ import annotations

import dataclasses

from ..contract import Event
from ..contract.facts import Fact, type_of
from .scope import Scope


def event_fields(event: Event) -> dict[str, Fact]:
    return {name: Fact(type_of(annotation)) for name, annotation in event.fields.items()}


def scope_of_event(name: str | None, scope: Scope) -> Scope:
    events = scope.game.events
    # If the name is wrong that is the one mistake to report, so any event's fields will do.
    named = [events[name]] if name in events else events.values()
    fields = {key: fact for event in named for key, fact in event_fields(event).items()}
    return dataclasses.replace(scope, event=fields, event_key=None)
