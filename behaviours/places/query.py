"""Reads a `where` and a `score`."""

from __future__ import annotations

import ast
from dataclasses import replace

from ...engine.contract.facts import BOOLEAN, NUMBER, Type
from ...engine.expressions import Expression, Scope, Term, compile_expression
from ...engine.expressions.names import OFFERED
from ...engine.expressions.parse import as_scalar, parse, quantity
from ...engine.reading import Document, Scalar

_IT = Term("c.it", OFFERED, False)
LIKENESS = Term("c.likeness['likeness'][c.it]", NUMBER, False, ("judged", "likeness"), [_IT])
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
Tests = tuple[Expression, ...]
# Each term of a sum or a product, after its sign.
Terms = tuple[tuple[str, Expression], ...]


def about(item: Type, scope: Scope, has_likeness: bool = False) -> Scope:
    """The scope of a `where` or a `score`."""
    names = {"it": _IT if has_likeness else Term("c.it", item, False)}
    return replace(scope, bound=names, candidate=names)


def read_tests(written: Document, scope: Scope) -> Tests:
    """The parts that `and` joins, so that each can be asked how many it removed."""
    whole, node = _whole(written, BOOLEAN, scope)
    if not (isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)):
        return (whole,)
    return tuple(compile_expression(written, BOOLEAN, scope, part) for part in node.values)


def read_terms(written: Document, scope: Scope) -> Terms:
    whole, node = _whole(written, NUMBER, scope)
    parts: list[tuple[str, ast.expr]] = []
    is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
    while isinstance(node, ast.BinOp) and isinstance(
        node.op, ast.Mult if is_product else ast.Add | ast.Sub
    ):
        parts.insert(0, (_SIGNS[type(node.op)], node.right))
        node = node.left
    if node is None or not parts:
        return (("", whole),)
    return tuple(
        (sign, compile_expression(written, NUMBER, scope, part))
        for sign, part in [("", node), *parts]
    )


def _whole(written: Document, type_: Type, scope: Scope) -> tuple[Expression, ast.expr | None]:
    whole, scalar = compile_expression(written, type_, scope), as_scalar(written, False)
    is_plain = isinstance(written, Scalar) and (written.blank or quantity(written))
    return whole, None if is_plain else parse(scalar)
