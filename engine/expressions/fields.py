"""Types for the parameters of a node: each reads an expression in the scope being checked."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

from pydantic import PlainValidator

from ..contract.facts import BOOLEAN, ENTITY, NUMBER, PLACE, TEXT, Type
from ..reading import Document, Mistake, Scalar
from .expression import Expression, Term
from .parse import quantity
from .scope import Scope
from .translations import compile_expression
from .types import called


def reads(reader: Callable[[Document, Scope], Any]) -> PlainValidator:
    """Annotates a field that `reader` checks."""
    return PlainValidator(lambda written, info: reader(written, info.context))


def _required(written: Document, expected: Type, scope: Scope) -> Expression:
    """A node given `none` for a number or a condition could only ever fail."""
    expression = compile_expression(written, expected, scope)
    if expression.term.code == "None":
        message = f"this needs {called(expected)}, not '{expression}'"
        raise Mistake(message, "give a value, or leave the key out", expression.spot, "empty")
    return expression


def number(
    written: Document,
    scope: Scope,
    low: float = -math.inf,
    high: float = math.inf,
    units: tuple[str, ...] = ("s", "ms", "%"),
) -> Expression:
    if isinstance(written, Scalar) and not written.strip() and not written.block:
        example = "2s" if "s" in units else "1"
        raise Mistake(
            "this is empty, but needs a number",
            f"write one after a colon, such as {example}",
            written.spot,
            "empty",
        )
    expression = _required(written, NUMBER, scope)
    given = scope.follow(written)[0]
    spot, lone = given.spot, quantity(given) if isinstance(given, Scalar) else None
    if lone and lone[1] and lone[1] not in units:
        hint = "write seconds as 2, 2s or 500ms" if "s" in units else "remove the unit"
        raise Mistake(f"'{lone[1]}' is not a unit for this value", hint, spot)
    value = expression.constant
    if value is not None and not low <= value <= high:
        bounds = f"{low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"
        hint = f"for {value:g} per cent, write {value:g}%" if high == 1 and value > 1 else ""
        raise Mistake(
            f"this must be {bounds}, not {value:g}",
            hint or f"give a number that is {bounds}",
            spot,
            "range",
        )
    return expression


def seconds(written: Document, scope: Scope) -> Expression:
    return number(written, scope, low=0, units=("s", "ms"))


def whole_number(written: Document, scope: Scope) -> Expression:
    expression = number(written, scope, low=1, units=())
    value = expression.constant
    if value is not None and value != int(value):
        raise Mistake(f"this must be a whole number, not {value:g}", "round it", expression.spot)
    return expression


def _count(written: Document, scope: Scope) -> Expression:
    if scope.word(written) == "forever":
        spot = scope.follow(written)[0].spot
        return Expression("forever", spot, Term("1e999", NUMBER, False), is_constant=True)
    if scope.word(written) in ("true", "yes", "always"):
        hint = "write how many times, or 'forever'"
        raise Mistake("this needs a number", hint, scope.follow(written)[0].spot, "wrong-type")
    return whole_number(written, scope)


def _target(written: Document, scope: Scope) -> Expression:
    """An entity is kept as one, so that it can be followed."""
    if isinstance(written, Scalar):
        with suppress(Mistake):
            return compile_expression(written, ENTITY, scope)
    return compile_expression(written, PLACE, scope)


def read_key(written: Document, scope: Scope) -> Expression:
    """Text, or else a number such as `me.index`."""
    try:
        return compile_expression(written, TEXT, scope)
    except Mistake as not_text:
        try:
            return compile_expression(written, NUMBER, scope)
        except Mistake:
            raise not_text from None


Condition = Annotated[
    Expression,
    reads(lambda written, scope: _required(written, BOOLEAN, scope)),
]
Number = Annotated[Expression, reads(number)]
Seconds = Annotated[Expression, reads(seconds)]
Share = Annotated[
    Expression,
    reads(lambda written, scope: number(written, scope, 0, 1, units=("%",))),
]
Count = Annotated[Expression, reads(_count)]
Target = Annotated[Expression, reads(_target)]
Location = Annotated[
    Expression,
    reads(lambda written, scope: compile_expression(written, PLACE, scope)),
]
Key = Annotated[Expression, reads(read_key)]
# Left for its owner to read, in a scope or a way that depends on the other keys.
AsWritten = Annotated[Any, reads(lambda written, scope: written)]
