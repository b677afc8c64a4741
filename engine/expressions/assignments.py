"""`variable: expression` pairs, as in `set`, `finally` and event rules."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Literal

from ..contract.facts import Type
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
class Destination:
    """A variable that a node sets: `key` in the context's `table`. `name` is as it is written."""

    name: str
    table: Literal["variables", "shared", "locals"]
    key: str
    type: Type

    def write(self, context: Any, node: int, value: Callable[[], Any]) -> None:
        Write(node, getattr(context, self.table), self.key, value).make(context.written)


@dataclass(frozen=True, slots=True)
class Assignment:
    target: Destination
    value: Expression

    @classmethod
    def local(cls, key: str, value: Expression) -> Assignment:
        return cls(Destination(key.rpartition("/")[2], "locals", key, value.type), value)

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

        self.target.write(context, node, value)

    def _value(self, context: Any) -> Any:
        value = self.value.evaluate(context)
        if not in_range(value):
            raise Fault(f"'{self.target.name}' would grow beyond ±1e15", self.value.spot)
        # The game may go on changing a list of its own.
        return list(value) if isinstance(value, list) else value


def destination(target: Scalar, scope: Scope) -> Destination:
    if target in scope.outputs:
        key, output = scope.outputs[target]
        return Destination(str(target), "locals", key, output.known_type())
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
        known = itertools.chain(
            scope.outputs, scope.variables, (_SHARED + each for each in scope.shared)
        )
        section = "shared" if is_shared else "variables"
        hint = did_you_mean(target, known, f"declare it under '{section}'")
        raise Mistake(f"unknown variable '{target}'", hint, target.spot, "unknown-name")
    scope.used.add(("shared variable" if is_shared else "variable", name))
    table = "shared" if is_shared else "variables"
    return Destination(str(target), table, name, declared[name].known_type())


def _assignment(name: Scalar, value: Document, scope: Scope) -> Assignment:
    target = destination(name, scope)
    return Assignment(target, compile_expression(value, target.type, scope))


def _assignments(written: Document, scope: Scope) -> tuple[Assignment, ...]:
    if not isinstance(written, Entries) or not written:
        message = f"expected variables and their new values, not {describe(written)}"
        raise Mistake(message, "write them as in {count: count + 1}", code="wrong-type")
    return tuple(read_each(written.items(), lambda pair: _assignment(*pair, scope)))


Assignments = Annotated[tuple[Assignment, ...], reads(_assignments)]
