"""`variable: expression` pairs, as in `set`, `finally` and event rules."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import Annotated, Any

from ..reading import Document, Entries, Mistake, Scalar, did_you_mean
from ..reading.declaration import describe
from ..reading.mistakes import read_each
from .expression import Expression
from .fields import reads
from .runtime import Fault, in_range
from .scope import Scope
from .translations import compile_expression

_SHARED = "shared."


@dataclass(frozen=True, slots=True)
class Assignment:
    """`target` is as written: `reserve` or `shared.alarm`."""

    target: str
    name: str
    is_shared: bool
    value: Expression

    def apply(self, context: Any) -> None:
        value = self.value.evaluate(context)
        if not in_range(value):
            raise Fault(f"'{self.target}' would grow beyond ±1e15", self.value.spot)
        if isinstance(value, list):
            value = list(value)  # the game may go on changing its own
        (context.shared if self.is_shared else context.variables)[self.name] = value


def _assignment(target: Scalar, value: Document, scope: Scope) -> Assignment:
    is_shared = target.startswith(_SHARED)
    name = target.removeprefix(_SHARED)
    declared = scope.shared if is_shared else scope.variables
    if name not in declared:
        if name in scope.shared:
            hint = f"did you mean '{_SHARED}{name}'?"
            raise Mistake(f"unknown variable '{target}'", hint, target.spot, "unknown-name")
        if scope.knows(target.partition(".")[0]) and not is_shared:
            message = f"'{target}' is not a variable, so a tree can't set it"
            hint = "declare one of your own under 'variables'"
            if target == "shared":
                hint = f"write '{_SHARED}NAME: ...'"
            raise Mistake(message, hint, target.spot)
        known = itertools.chain(scope.variables, (_SHARED + each for each in scope.shared))
        section = "shared" if is_shared else "variables"
        hint = did_you_mean(target, known, f"declare it under '{section}'")
        raise Mistake(f"unknown variable '{target}'", hint, target.spot, "unknown-name")
    scope.used.add(("shared variable" if is_shared else "variable", name))
    expression = compile_expression(value, declared[name].known_type(), scope)
    return Assignment(str(target), name, is_shared, expression)


def _assignments(written: Document, scope: Scope) -> tuple[Assignment, ...]:
    if not isinstance(written, Entries) or not written:
        message = f"expected variables and their new values, not {describe(written)}"
        raise Mistake(message, "write them as in {count: count + 1}", code="wrong-type")
    return tuple(read_each(written.items(), lambda pair: _assignment(*pair, scope)))


Assignments = Annotated[tuple[Assignment, ...], reads(_assignments, dict[str, Any])]
