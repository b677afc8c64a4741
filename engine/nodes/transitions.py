"""The `to` of a state, and `state.NAME` in expressions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo

from ..contract.facts import BOOLEAN, NUMBER, Type
from ..expressions import Expression, Member, Scope, Seconds, Term, compile_expression, reads
from ..expressions.events import scope_of_event
from ..expressions.names import choose_member
from ..reading import Declaration, Document, Entries, Holds, Word
from ..reading.document import is_blank


def with_states(scope: Scope, path: str, names: Sequence[str]) -> Scope:
    """The scope inside the `states` at `path`."""
    name, since = (f"c.locals[{path + '#' + each!r}]" for each in ("state.name", "state.since"))
    terms = {
        "name": Term(name, Type("text", choices=tuple(names))),
        "age": Term(f"((c.clock.tick - {since}) / c.clock.ticks_per_second)", NUMBER),
    }

    def member(asked: Member) -> Term:
        return terms[choose_member("state", asked.name, terms)]

    return replace(
        scope,
        namespaces={**scope.namespaces, "state": member},
        sections={**scope.sections, "states": dict.fromkeys(names)},
    )


def _state(written: Document, scope: Scope) -> str:
    return str(scope.pick(written, "state", scope.sections["states"]))


def _event(written: Document, scope: Scope) -> str:
    return str(scope.pick(written, "event", scope.game.events))


def _condition(written: Document, info: ValidationInfo) -> Expression:
    scope: Any = info.context
    # An event that is misspelt has no entry.
    if (event := info.data.get("event", "")) is not None:
        scope = scope_of_event(event, scope)
    return compile_expression(written, BOOLEAN, scope)


class Transition(Declaration):
    """A way out of a state. It is taken when all that it asks for holds."""

    state: Annotated[str, reads(_state), Holds("state")]
    """The name of the state that it leads to."""
    event: Annotated[str | None, reads(_event)] = None
    """An event that has just happened. The `if` can read its fields, as `event.NAME`."""
    ends: Annotated[Literal["success", "failure"], Word] | None = None
    """How the state's node has just ended."""
    if_: Annotated[Expression | None, PlainValidator(_condition)] = Field(None, alias="if")
    """A condition."""
    for_: Seconds | None = Field(None, alias="for")
    """How long the `if` must have held, or how long to wait after the `event` or the end."""

    def __str__(self) -> str:
        keys = {"event": self.event, "ends": self.ends, "if": self.if_, "for": self.for_}
        return ", ".join(f"{key}: {value}" for key, value in keys.items() if value)


def _listed(written: Document) -> Any:
    """One alone needs no brackets."""
    if isinstance(written, Entries):
        return [written]
    return [] if is_blank(written) else written


Transitions = Annotated[list[Transition], BeforeValidator(_listed)]
