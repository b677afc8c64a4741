"""Reads the `variables` and `shared` sections, and values given for them from outside."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from ..contract.facts import BOOLEAN, NUMBER, PLACE, TEXT, Type
from ..expressions import Fault, Scope, Variable, compile_expression
from ..expressions.functions import FUNCTIONS
from ..expressions.parse import quantity
from ..reading import (
    Declaration,
    Document,
    Entries,
    Holds,
    Items,
    Mistake,
    Report,
    Scalar,
    Word,
    validate,
)
from ..reading.words import did_you_mean, nearest
from .vocabulary import SANDBOX

_Item = Literal["number", "boolean", "text", "place", "entity"]
_TYPED = [f"{{type: {kind}}}" for kind in ("place", "entity", "number", "text", "boolean")]
# A starting value, which sets a variable's type; or a type, and it starts absent.
Start = Annotated[
    Any, Holds("start", choices=(*_TYPED, "{type: list, of: place}", "{one_of: [calm, angry]}"))
]
# These would be text, which is seldom what is meant: `0,5`, `(3, 4)`, `2 * 60`.
_SUM_OR_PAIR = re.compile(r"\(?-?[\d.]+((, ?| [-+*/] )-?[\d.]+)+\)?")
# A literal can name nothing, so it is read in a scope that holds nothing.
_EMPTY = Scope(SANDBOX, functions={"place": FUNCTIONS["place"]})


class Typed(Declaration):
    """A variable that starts absent."""

    type: Annotated[Literal[_Item, "list"], Word]
    of: Annotated[_Item, Word] = "place"
    """For a list, the type of its items."""


class OneOf(Declaration):
    """Text that can only be one of these words. It starts as the first."""

    one_of: list[str]


def _one_of(name: Scalar, written: Document, report: Report) -> Variable | None:
    declared = validate(OneOf, written, report)
    if declared is None:
        return None
    if not declared.one_of:
        raise Mistake("this has no values to choose from", "write {one_of: [calm, angry]}")
    choices = tuple(map(str, declared.one_of))
    return Variable(Type("text", choices=choices), choices[0], name.spot)


def read_variable(name: Scalar, written: Document, report: Report) -> Variable | None:
    if isinstance(written, Entries):
        if any(nearest(key, ["one_of"]) for key in written if len(key) > len("of")):
            return _one_of(name, written, report)
        if not any(nearest(key, ["type"]) for key in written):
            hint = "give it a value such as 0, calm or place(3, 4), or a type: {type: place}"
            raise Mistake("a variable can't hold a mapping", hint, code="wrong-type")
        typed = validate(Typed, written, report)
        if typed is None:
            return None
        if typed.type != "list" and "of" in typed.model_fields_set:
            raise Mistake("only a list has 'of'", f"write {{type: list, of: {typed.of}}}")
        item = Type(typed.of) if typed.type == "list" else None
        return Variable(Type(typed.type, item=item), None, name.spot)
    if isinstance(written, Scalar) and not written.quoted and _SUM_OR_PAIR.fullmatch(written):
        hint = "write a number as 0.5, a place as place(3, 4), or put text in quotes"
        raise Mistake(f"'{written}' is not a number or a place", hint, code="wrong-type")
    type_ = literal_type(written)
    if type_ is None:
        hint = "give it a starting value, or a type: {type: place}, {type: list, of: text}"
        raise Mistake(f"'{name}' has no value to set its type", hint, name.spot)
    return Variable(type_, literal(written, type_), name.spot)


def literal_type(written: Document) -> Type | None:
    """The type that a starting value sets; None if it is empty."""
    if isinstance(written, Items):
        if written and isinstance(written[0], Items):
            return Type("list", item=PLACE)
        item = literal_type(written[0]) if written else None
        return item and Type("list", item=item)
    if not isinstance(written, Scalar) or written.block:
        return TEXT
    word = written.lower()
    # Inside braces, a place needs quotes to keep its comma.
    if word.startswith("place("):
        return PLACE
    if written.quoted:
        return TEXT
    if written.blank or word == "none":
        return None
    if word in ("true", "false", "yes", "no"):
        return BOOLEAN
    try:
        return NUMBER if quantity(written) else TEXT
    except Mistake:
        return NUMBER


def literal(written: Document, type_: Type) -> Any:
    """Raises `Mistake` unless `written` is a fixed value of that type."""
    if type_.kind == "text" and isinstance(written, Scalar):
        if type_.choices and written not in type_.choices:
            message = f"'{written}' is not a choice here"
            hint = did_you_mean(written, type_.choices)
            raise Mistake(message, hint, written.spot, "unknown-name")
        return str(written)
    if type_.item and isinstance(written, Items):
        return [literal(item, type_.item) for item in written]
    try:
        expression = compile_expression(written, type_, _EMPTY)
        if expression.is_constant:
            return expression.evaluate(None)
    except Fault as fault:
        raise Mistake(fault.message, "give a plain value", written.spot) from None
    except Mistake as mistake:
        if mistake.code != "unknown-name":
            raise
    raise Mistake(f"this must be a plain {type_}", "a starting value can't use names", written.spot)
