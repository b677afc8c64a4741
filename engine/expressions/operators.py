"""Translates literals and operators. Arithmetic on an absent value is absent."""

from __future__ import annotations

import ast
import dataclasses

from ..contract.facts import BOOLEAN, NONE, NUMBER, PLACE, TEXT, Type
from ..reading.mistakes import read_each
from .compiler import Compiler
from .expression import Term
from .parse import bounded
from .runtime import LARGEST_NUMBER
from .types import called, fits, mismatch

_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%"}
_ON_PLACES = {
    ("place", "+", "place"): "add_places({0}, {1})",
    ("place", "-", "place"): "subtract_places({0}, {1})",
    ("place", "*", "number"): "scale({0}, {1})",
    ("number", "*", "place"): "scale({1}, {0})",
    ("place", "/", "number"): "shrink({0}, {1})",
}


def constant(compiler: Compiler, node: ast.Constant, expected: Type | None) -> Term:
    value = node.value
    if value is None:
        return Term("None", NONE)
    if isinstance(value, bool):
        return Term(str(value), BOOLEAN, False)
    if isinstance(value, str):
        return compiler.text(value, expected)
    if isinstance(value, int | float):
        return Term(repr(bounded(value)), NUMBER, False)
    raise compiler.not_allowed(node)


def _operands(compiler: Compiler, node: ast.BinOp, expected: Type | None) -> list[Term]:
    """Of two lists, the one that is read first says how to read the other."""
    lists = [expected] if expected and expected.kind == "list" else []

    def read(side: ast.expr) -> Term:
        term = compiler.term(side, lists[-1]) if lists else compiler.guess(side).as_place()
        if term.type.kind == "list" and isinstance(node.op, ast.Add):
            lists.extend([term.type] if term.type.item or not lists else [])
        elif term.type.kind not in ("number", "place"):
            message, hint = mismatch(compiler.show(side), term.type, NUMBER)
            raise compiler.mistake(side, message, hint, "wrong-type")
        return term

    step = -1 if isinstance(node.left, ast.List) else 1
    return read_each((node.left, node.right)[::step], read)[::step]


def arithmetic(compiler: Compiler, node: ast.BinOp, expected: Type | None) -> Term:
    if (symbol := _SYMBOLS.get(type(node.op))) is None:
        raise compiler.not_allowed(node)
    left, right = _operands(compiler, node, expected)
    if left.type.kind == right.type.kind == "list":
        return Term(
            f"join({left.code}, {right.code})", left.type if left.type.item else right.type, False
        )
    if left.type.kind == right.type.kind == "number":
        pattern, limit = f"{{}} {symbol} {{}}", LARGEST_NUMBER
        if symbol not in "*/":
            return compiler.apply(pattern, [left, right], NUMBER)
        # Only these can make a number too large to work with. Most results need no call to tell.
        quick = f"(n if {-limit} <= (n := {pattern}) <= {limit} else bounded(n))"
        term = compiler.apply(quick, [left, right], NUMBER)
        return dataclasses.replace(term, form=("apply", f"bounded({pattern})"))
    if pattern := _ON_PLACES.get((left.type.kind, symbol, right.type.kind)):
        return compiler.apply(pattern, [left, right], PLACE)
    message = f"'{symbol}' can't join {called(left.type)} and {called(right.type)}"
    hint = "places can be added and subtracted, or multiplied and divided by a number"
    raise compiler.mistake(node, message, hint, "wrong-type")


def unary(compiler: Compiler, node: ast.UnaryOp, expected: Type | None) -> Term:
    if isinstance(node.op, ast.Not):
        term = compiler.term(node.operand, BOOLEAN)
        return Term(f"(not {term.code})", BOOLEAN, False, ("not",), [term])
    if isinstance(node.op, ast.Invert):
        raise compiler.not_allowed(node)
    sign = "-" if isinstance(node.op, ast.USub) else "+"
    return compiler.apply(sign + "{}", [compiler.term(node.operand, NUMBER)], NUMBER)


def logic(compiler: Compiler, node: ast.BoolOp, expected: Type | None) -> Term:
    terms = compiler.terms(node.values, BOOLEAN)
    word = " and " if isinstance(node.op, ast.And) else " or "
    code = word.join(term.code for term in terms)
    if any(term.may_be_absent for term in terms):
        code = f"True if {code} else False"
    return Term(f"({code})", BOOLEAN, False, (word.strip(),), terms)


def conditional(compiler: Compiler, node: ast.IfExp, expected: Type | None) -> Term:
    test = compiler.term(node.test, BOOLEAN)
    (then, otherwise), type_ = alike(compiler, [node.body, node.orelse], expected)
    code = f"({then.code} if {test.code} else {otherwise.code})"
    may_be_absent = then.may_be_absent or otherwise.may_be_absent
    return Term(code, type_, may_be_absent, ("if",), [test, then, otherwise])


def list_of(compiler: Compiler, node: ast.List | ast.Tuple, expected: Type | None) -> Term:
    wanted = expected.item if expected else None
    terms, item = alike(compiler, node.elts, wanted)
    if item.kind in ("list", "group"):
        raise compiler.mistake(node, f"a list can't hold {called(item)}", "use a flat list")
    if wanted and wanted.kind == "place" and item.kind == "entity":
        terms, item = [Term(f"place_of({term.code})", PLACE) for term in terms], PLACE
    code = f"[{', '.join(term.code for term in terms)}]"
    return Term(code, Type("list", item=None if item is NONE else item), False)


def bracketed(compiler: Compiler, node: ast.Tuple, expected: Type | None) -> Term:
    if expected and expected.kind == "list":
        return list_of(compiler, node, expected)
    if expected and expected.kind == "place" and len(node.elts) in (2, 3):
        terms = [compiler.term(each, NUMBER) for each in node.elts]
        return compiler.apply(f"place({', '.join('{}' for _ in terms)})", terms, PLACE)
    hint = "write a decimal with a point (0.5), a place as place(3, 4), a list as [3, 4]"
    raise compiler.mistake(node, "this comma is out of place", hint)


def alike(
    compiler: Compiler, nodes: list[ast.expr], expected: Type | None
) -> tuple[list[Term], Type]:
    """Terms of one type, and that type. Entities become places if they are mixed with places."""
    if expected is None and nodes and all(map(compiler.is_bare_word, nodes)):
        expected = TEXT
    terms = [compiler.guess(node, expected) for node in nodes]
    if any(term.type.kind == "place" for term in terms):
        terms = [term.as_place() for term in terms]
    types = [term.type for term in terms if term.type is not NONE]
    for node, term in zip(nodes, terms, strict=True):
        if types and not fits(term.type, types[0]):
            raise compiler.mistake(node, *mismatch(compiler.show(node), term.type, types[0]))
    if not types or all(each is types[0] for each in types):
        return terms, types[0] if types else NONE
    return terms, dataclasses.replace(types[0], fields={}, choices=())
