"""`variable: expression` pairs, as in `set`, `finally` and event rules."""

from __future__ import annotations

import copy
import itertools
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Literal

from ..reading import Document, Entries, Mistake, Scalar, did_you_mean
from ..reading.declaration import describe
from ..reading.mistakes import read_each
from ..writes import Write
from .expression import Expression
from .fields import reads
from .runtime import Fault, in_range
from .scope import Scope
from .translations import compile_expression

_SHARED = "shared."


@dataclass(frozen=True, slots=True)
class Assignment:
    """`target` is as written: `reserve` or `shared.alarm`. `table` is where a context keeps it."""

    target: str
    name: str
    table: Literal["variables", "shared", "locals"]
    value: Expression

    @classmethod
    def local(cls, key: str, value: Expression) -> Assignment:
        return cls(key.rpartition("/")[2], key, "locals", value)

    def apply(self, context: Any, node: int) -> None:
        plan, draws = context.plan, context.rng.getstate() if self.value.is_random else None
        is_repeat = False

        def value() -> Any:
            nonlocal is_repeat
            view = context
            if is_repeat:
                # After a clean-up, it is worked out with the same plan and the same draws.
                view = copy.copy(context)
                view.plan, view.rng = plan, Random(0)
                view.rng.setstate(draws or view.rng.getstate())
            is_repeat = True
            return self._value(view)

        Write(node, getattr(context, self.table), self.name, value).make(context.written)

    def _value(self, context: Any) -> Any:
        value = self.value.evaluate(context)
        if not in_range(value):
            raise Fault(f"'{self.target}' would grow beyond ±1e15", self.value.spot)
        # The game may go on changing a list of its own.
        return list(value) if isinstance(value, list) else value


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
    return Assignment(str(target), name, "shared" if is_shared else "variables", expression)


def _assignments(written: Document, scope: Scope) -> tuple[Assignment, ...]:
    if not isinstance(written, Entries) or not written:
        message = f"expected variables and their new values, not {describe(written)}"
        raise Mistake(message, "write them as in {count: count + 1}", code="wrong-type")
    return tuple(read_each(written.items(), lambda pair: _assignment(*pair, scope)))


Assignments = Annotated[tuple[Assignment, ...], reads(_assignments, dict[str, Any])]
