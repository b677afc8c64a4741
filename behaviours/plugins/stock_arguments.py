"""The arguments of py_trees' blackboard leaves: any value, an operator, and comparisons."""

from __future__ import annotations

import operator
import re
import typing
from collections import abc
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from py_trees.common import ComparisonExpression

from ...engine.contract.facts import NONE, TEXT, Type
from ...engine.expressions import Expression, Scope, Term, compile_expression
from ...engine.reading import Document, Mistake, Scalar
from ...engine.reading.declaration import describe
from ...engine.reading.document import as_list

_SIGNS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_OPERATORS = {
    word: getattr(operator, f"__{word}__") for word in (*_SIGNS.values(), "and", "or", "xor")
}
_COMPARISON = re.compile(r"([\w./]+)\s*([=!<>]=|[<>])\s*(.+)")


@dataclass(frozen=True)
class Form:
    """How an argument is written, and what the constructor is given for its value."""

    read: Callable[[Document, Scope], Expression]
    convert: Callable[[Any], Any]


def stock_form(annotation: Any) -> Form | None:
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is Any:
        return Form(_anything, lambda value: value)
    if annotation is ComparisonExpression:
        return Form(_comparison, _compared)
    if origin is list and inner == (ComparisonExpression,):
        return Form(_comparisons, lambda values: list(map(_compared, values)))
    if origin is abc.Callable and inner[1:] == (bool,) and len(inner[0]) == 2:
        return Form(_operator, _OPERATORS.__getitem__)
    return None


def _anything(written: Document, scope: Scope) -> Expression:
    is_word = isinstance(written, Scalar) and written.isidentifier() and scope.is_word(written)
    return compile_expression(written, TEXT if is_word else None, scope)


def _operator(written: Document, scope: Scope) -> Expression:
    written = scope.follow(written)[0]
    word = _SIGNS.get(str(written), str(written))
    choices = Type("text", choices=tuple(_OPERATORS))
    return compile_expression(Scalar.at(written.spot, word, "'"), choices, scope)


def _comparison(written: Document, scope: Scope) -> Expression:
    match = _COMPARISON.fullmatch(written) if isinstance(written, Scalar) else None
    if match is None:
        hint = "write a blackboard key, a sign and a value, as in 'ammo > 3'"
        raise Mistake(f"expected a comparison, not {describe(written)}", hint, written.spot)
    value = _anything(Scalar.at(written.spot, match[3]), scope)
    code = f"({match[1]!r}, {_SIGNS[match[2]]!r}, {value.term.code})"
    return replace(value, term=Term(code, NONE, False))


def _comparisons(written: Document, scope: Scope) -> Expression:
    parts = [_comparison(each, scope) for each in as_list(written)]
    term = Term(f"[{', '.join(part.term.code for part in parts)}]", NONE, False)
    calls = {name: call for part in parts for name, call in part.calls.items()}
    return Expression("the comparisons", written.spot, term, calls=calls)


def _compared(parts: tuple[str, str, Any]) -> ComparisonExpression:
    key, word, value = parts
    return ComparisonExpression(key, value, _OPERATORS[word])
