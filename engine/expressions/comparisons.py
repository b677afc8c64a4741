"""Translates comparisons. One with an absent value is false, but an absent list is empty."""

from __future__ import annotations

import ast

from ..contract.facts import BOOLEAN, NUMBER, PLACE, TEXT, Type
from .compiler import Compiler
from .expression import Term
from .types import ANY_LIST, mismatch

_ORDERINGS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_EQUALITIES = {ast.Eq: "==", ast.NotEq: "!="}
_MEMBERSHIPS = {ast.In: "in", ast.NotIn: "not in"}


def comparison(compiler: Compiler, node: ast.Compare, expected: Type | None) -> Term:
    sides = [node.left, *node.comparators]
    _refuse_pole(compiler, node)
    if len(node.ops) == 1 and type(node.ops[0]) not in _ORDERINGS:
        symbol, terms = _match(compiler, node)
        symbols = [symbol]
        form = "({} or ())" if symbol in _MEMBERSHIPS.values() else "list({} or ())"
        terms = [
            Term(form.format(each.code), each.type, False, is_steady=each.is_steady)
            if each.type.kind == "list"
            else each
            for each in terms
        ]
    elif all(type(op) in _ORDERINGS or type(op) in _EQUALITIES for op in node.ops):
        symbols = [(_ORDERINGS | _EQUALITIES)[type(op)] for op in node.ops]  # pyright: ignore[reportArgumentType]
        terms = compiler.terms(sides, NUMBER)
    else:
        raise compiler.not_allowed(node)
    tests, values = compiler.present(terms)
    chain = values[0] + "".join(f" {s} {v}" for s, v in zip(symbols, values[1:], strict=True))
    return Term(f"({' and '.join([*tests, chain])})", BOOLEAN, False, ("compare", *symbols), terms)


def _refuse_pole(compiler: Compiler, node: ast.Compare) -> None:
    if isinstance(node.ops[0], ast.Eq | ast.Is) and compiler.is_bare_word(node.comparators[0]):
        owner, _, opinion = compiler.show(node.left).partition(".")
        if owner == "opinion" and opinion.isidentifier():
            hint = f"write 'leans({opinion}, {compiler.show(node.comparators[0])})'"
            raise compiler.mistake(node, f"'opinion.{opinion}' is a number, not a pole", hint)


def _match(compiler: Compiler, node: ast.Compare) -> tuple[str, list[Term]]:
    """`==`, `!=` or `in`: the side with a type of its own tells how to read the other."""
    left, op, right = node.left, type(node.ops[0]), node.comparators[0]
    for side, other in ((left, right), (right, left)):
        if isinstance(side, ast.Name | ast.Constant) and compiler.show(side).lower() == "none":
            name = compiler.show(other)
            hint = f"write 'known({name})' or 'not known({name})'"
            raise compiler.mistake(node, "a comparison with none is always false", hint)
    is_word = compiler.is_bare_word(left) or isinstance(left, ast.Constant)
    if op in _MEMBERSHIPS:
        if is_word and not isinstance(right, ast.List | ast.Tuple):
            items = compiler.term(right, ANY_LIST)
            return _MEMBERSHIPS[op], [compiler.term(left, items.type.item), items]
        item = compiler.term(left, _as_word(compiler, left))
        return _MEMBERSHIPS[op], [item, compiler.term(right, Type("list", item=item.type))]
    if op not in _EQUALITIES:
        raise compiler.mistake(node, "'is' is not allowed in an expression", "write '=='")
    if is_word and (not compiler.is_bare_word(right) or _as_word(compiler, right)):
        left, right = right, left
    first = compiler.term(left, _as_word(compiler, left))
    if first.type.kind == "entity" and not compiler.is_bare_word(right):
        second = compiler.guess(right, PLACE)
        if second.type.kind == "place":
            return _EQUALITIES[op], [first.as_place(), second]
        if second.type.kind != "entity":
            raise compiler.mistake(right, *mismatch(compiler.show(right), second.type, first.type))
        return _EQUALITIES[op], [first, second]
    return _EQUALITIES[op], [first, compiler.term(right, first.type)]


def _as_word(compiler: Compiler, node: ast.expr) -> Type | None:
    """A parameter that was given a word is text. Any other bare word here is a misspelt name."""
    is_parameter = isinstance(node, ast.Name) and node.id in compiler.scope.parameters
    return TEXT if is_parameter and compiler.is_bare_word(node) else None
