"""The functions that an expression may call."""

from __future__ import annotations

import ast
from collections.abc import Callable

from ..contract.facts import BOOLEAN, NONE, NUMBER, PLACE, Type
from ..reading import Mistake, Scalar, did_you_mean
from .compiler import Compiler
from .expression import Term
from .lists import FOLDS, fold
from .types import ANY_LIST

Function = Callable[[Compiler, list[ast.expr]], Term]


def call(compiler: Compiler, node: ast.Call, expected: Type | None) -> Term:
    known = compiler.scope.functions
    name = compiler.show(node.func)
    if name.lower() not in known:
        hint = did_you_mean(name, known)
        raise Mistake(f"unknown function '{name}'", hint, code="unknown-name")
    if node.keywords:
        raise Mistake(f"'{name}' takes no named arguments", "give the values alone, in order")
    return known[name.lower()](compiler, node.args)


def wrong_count(usage: str, arguments: list[ast.expr]) -> Mistake:
    name, count = usage.partition("(")[0], len(arguments)
    return Mistake(f"'{name}' can't take {count} value{'s' * (count != 1)}", f"write {usage}")


def _plain(helper: str, usage: str, counts: tuple[int, ...], takes: Type, gives: Type) -> Function:
    def translate(compiler: Compiler, arguments: list[ast.expr]) -> Term:
        if len(arguments) not in counts:
            raise wrong_count(usage, arguments)
        terms = compiler.terms(arguments, takes)
        return compiler.apply(f"{helper}({', '.join('{}' for _ in terms)})", terms, gives)

    return translate


def _fold(name: str) -> Function:
    def translate(compiler: Compiler, arguments: list[ast.expr]) -> Term:
        if len(arguments) == 1:
            return fold(compiler, name, arguments[0])
        if name not in ("min", "max"):
            raise wrong_count(f"{name}(VALUE for x in xs if CONDITION)", arguments)
        counts = (max(2, len(arguments)),)
        return _plain(name, f"{name}(a, b, ...)", counts, NUMBER, NUMBER)(compiler, arguments)

    return translate


def _len(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    if len(arguments) != 1:
        raise wrong_count("len(list)", arguments)
    return Term(f"len({compiler.term(arguments[0], ANY_LIST).code} or ())", NUMBER, False)


def _known(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    if len(arguments) != 1:
        raise wrong_count("known(x)", arguments)
    if name := _level_name(compiler, arguments[0]):
        compiler.is_constant = False
        return Term(f"({name!r} in c.places or {name!r} in c.routes)", BOOLEAN, False)
    term = compiler.term(arguments[0])
    if not term.may_be_absent:
        return Term("True", BOOLEAN, False)
    return Term(f"({term.as_place().code} is not None)", BOOLEAN, False)


def _level_name(compiler: Compiler, node: ast.expr) -> str | None:
    """Nothing in `known(level.NAME)` says whether that is a place or a route."""
    given = compiler.scope.follow(Scalar(compiler.show(node)))[0]
    owner, _, name = str(given).partition(".")
    if owner != "level" or not name.isidentifier():
        return None
    if ("routes", name) not in compiler.scope.level_names:
        compiler.scope.level_names.setdefault(("places", name), compiler.spot(node))
    return name


def _random(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    compiler.is_constant = False
    compiler.draws += 1
    if not arguments:
        return Term("c.rng.random()", NUMBER, False)
    if len(arguments) == 1:
        items = compiler.term(arguments[0], ANY_LIST)
        return compiler.apply("choice(c.rng, {})", [items], items.type.item or NONE, certain=False)
    usage = "random(), random(low, high) or random(list)"
    return _plain("c.rng.uniform", usage, (2,), NUMBER, NUMBER)(compiler, arguments)


FUNCTIONS: dict[str, Function] = {
    "abs": _plain("abs", "abs(x)", (1,), NUMBER, NUMBER),
    "clamp": _plain("clamp", "clamp(x, low, high)", (3,), NUMBER, NUMBER),
    "distance": _plain("distance", "distance(a, b)", (2,), PLACE, NUMBER),
    "known": _known,
    "len": _len,
    "place": _plain("Place", "place(x, y) or place(x, y, z)", (2, 3), NUMBER, PLACE),
    "random": _random,
    "round": _plain("round", "round(x) or round(x, digits)", (1, 2), NUMBER, NUMBER),
    **{name: _fold(name) for name in FOLDS},
}
