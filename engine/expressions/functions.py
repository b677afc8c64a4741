"""The functions that an expression may call."""

from __future__ import annotations

import ast
from collections.abc import Callable

from ..contract.facts import BOOLEAN, NONE, NUMBER, PLACE, TEXT, Type
from ..reading import Mistake, Scalar, did_you_mean
from ..reading.mistakes import read_each
from .compiler import Compiler
from .defines import use
from .expression import Term
from .lists import fold
from .operators import alike
from .runtime import HELPERS
from .types import ANY_LIST

# Its docstring is what an editor shows: `name(values): What it gives.`
Function = Callable[[Compiler, list[ast.expr]], Term]


def call(compiler: Compiler, node: ast.Call, expected: Type | None) -> Term:
    scope, name = compiler.scope, compiler.show(node.func)
    define = scope.define(name, compiler.source, is_called=True)
    if define is None and name.lower() not in scope.functions:
        known = [*scope.functions, *(key for key, each in scope.defines.items() if each.parameters)]
        hint = f"write '{name}', with no brackets" if name in scope.defines else ""
        hint = hint or did_you_mean(name, known)
        raise Mistake(f"unknown function '{name}'", hint, code="unknown-name")
    if node.keywords:
        raise Mistake(f"'{name}' takes no named arguments", "give the values alone, in order")
    if define is None:
        return scope.functions[name.lower()](compiler, node.args)
    if len(node.args) != len(define.parameters):
        raise wrong_count(define.usage, node.args)
    return use(compiler, define, node, expected)


def wrong_count(usage: str, arguments: list[ast.expr]) -> Mistake:
    name, count = usage.partition("(")[0], len(arguments)
    return Mistake(f"'{name}' can't take {count} value{'s' * (count != 1)}", f"write {usage}")


def plain(
    doc: str, takes: tuple[Type, ...], gives: Type, optional: int = 0, certain: bool = True
) -> Function:
    """One that calls the helper of its name, and is absent if any of its values is."""
    usage = doc.partition(":")[0]

    def translate(compiler: Compiler, arguments: list[ast.expr]) -> Term:
        if not len(takes) - optional <= len(arguments) <= len(takes):
            raise wrong_count(usage, arguments)
        pairs = zip(arguments, takes, strict=False)
        terms = read_each(pairs, lambda pair: compiler.term(*pair))
        pattern = f"{name_of(translate)}({', '.join('{}' for _ in terms)})"
        return compiler.apply(pattern, terms, gives, certain)

    translate.__doc__ = doc
    return translate


def name_of(function: Function) -> str:
    return str(function.__doc__).partition("(")[0]


def _fold(doc: str) -> Function:
    def translate(compiler: Compiler, arguments: list[ast.expr]) -> Term:
        name = name_of(translate)
        if len(arguments) == 1:
            return fold(compiler, name, arguments[0])
        if name not in ("min", "max"):
            raise wrong_count(f"{name}(VALUE for x in xs if CONDITION)", arguments)
        return plain(doc, (NUMBER,) * max(2, len(arguments)), NUMBER)(compiler, arguments)

    translate.__doc__ = doc
    return translate


def _len(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """len(list): How many items it has."""
    if len(arguments) != 1:
        raise wrong_count("len(list)", arguments)
    return Term(f"len({compiler.term(arguments[0], ANY_LIST).code} or ())", NUMBER, False)


def _known(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """known(x): Whether it has a value."""
    if len(arguments) != 1:
        raise wrong_count("known(x)", arguments)
    if name := _level_name(compiler, arguments[0]):
        compiler.is_constant = False
        return Term(f"({name!r} in c.places or {name!r} in c.routes)", BOOLEAN, False)
    term = compiler.term(arguments[0])
    if not term.may_be_absent:
        return Term("True", BOOLEAN, False)
    term = term.as_place()
    return Term(f"({term.code} is not None)", BOOLEAN, False, ("known",), [term])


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
    """random(low, high): A number between the two, or from 0 to 1; or one of a list."""
    compiler.is_constant = False
    compiler.draws += 1
    if not arguments:
        return Term("c.rng.random()", NUMBER, False)
    if len(arguments) == 1:
        items = compiler.term(arguments[0], ANY_LIST)
        return compiler.apply("choice(c.rng, {})", [items], items.type.item or NONE, certain=False)
    if len(arguments) > 2:
        raise wrong_count("random(), random(low, high) or random(list)", arguments)
    return compiler.apply("c.rng.uniform({}, {})", compiler.terms(arguments, NUMBER), NUMBER)


def _otherwise(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """otherwise(x, fallback): `x` if it has a value, and else the fallback."""
    if len(arguments) != 2:
        raise wrong_count("otherwise(x, fallback)", arguments)
    if compiler.is_bare_word(arguments[1]):
        first = compiler.term(arguments[0], TEXT)
        (value, fallback), type_ = (first, compiler.term(arguments[1], first.type)), first.type
    else:
        (value, fallback), type_ = alike(compiler, arguments, None)
    held = compiler.fresh("t")
    test = Term(f"({held} := {value.code})", type_).as_place().code
    code = f"({held} if {test} is not None else {fallback.code})"
    return Term(code, type_, fallback.may_be_absent, ("otherwise",), [value, fallback])


def _curve(compiler: Compiler, arguments: list[ast.expr]) -> Term:
    """curve(x, xs, ys): Straight between the points, and level beyond them."""
    takes = (NUMBER, _NUMBERS, _NUMBERS)
    term = plain(str(_curve.__doc__), takes, NUMBER)(compiler, arguments)
    try:
        points = list(map(ast.literal_eval, arguments[1:]))
    except ValueError:
        return term  # they are known only as it runs
    try:
        HELPERS["curve"](0, *points)
    except ValueError as error:
        raise Mistake(str(error), "write curve(x, [0, 5, 10], [1, 0.2, 0])", code="range") from None
    return term


_NUMBERS = Type("list", item=NUMBER)
_ONE, _TWO, _THREE, _ENDS = (NUMBER,), (NUMBER,) * 2, (NUMBER,) * 3, (PLACE,) * 2
FUNCTIONS: dict[str, Function] = {
    name_of(function): function
    for function in (
        plain("abs(x): Without its sign.", _ONE, NUMBER),
        plain("angle(u, v): Degrees between two directions, 0 to 180.", _ENDS, NUMBER, 0, False),
        plain("clamp(x, low, high): Kept between the two.", _THREE, NUMBER),
        plain("direction(a, b): A step of length 1 from `a` towards `b`.", _ENDS, PLACE, 0, False),
        plain("distance(a, b): In a straight line.", _ENDS, NUMBER),
        plain("place(x, y) or place(x, y, z): The place there.", _THREE, PLACE, optional=1),
        plain("pow(x, power): `x` to that power.", _TWO, NUMBER),
        plain("round(x) or round(x, digits): To the nearest.", _TWO, NUMBER, optional=1),
        plain("sqrt(x): Its square root.", _ONE, NUMBER),
        plain("turned(u, degrees): Turned from the x axis towards y.", (PLACE, NUMBER), PLACE),
        _fold("all(VALUE for x in xs): Whether every one is true."),
        _fold("any(VALUE for x in xs): Whether at least one is true."),
        _fold("count(VALUE for x in xs): How many are neither absent nor false."),
        _fold("max(a, b, ...): The greatest of them, or of a list."),
        _fold("min(a, b, ...): The least of them, or of a list."),
        _fold("sum(VALUE for x in xs): Their total."),
        _curve,
        _known,
        _len,
        _otherwise,
        _random,
    )
}
