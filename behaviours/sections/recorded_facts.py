"""Expressions over a state as a history keeps it: flat, with numbers, booleans and text only."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from types import SimpleNamespace

from ...engine.contract import Game
from ...engine.contract.facts import BOOLEAN, NUMBER, Fact, Type
from ...engine.expressions import Expression, Fault, Scope, compile_expression
from ...engine.expressions.functions import FUNCTIONS
from ...engine.reading import Document, Mistake, Scalar, Source, Spot
from ...learners import Demonstration, History, LearningError
from ...learners.data.states import State, Value
from ...learners.settings import Formula

_NAME = re.compile(r"[\w.]+")


class _Facts:
    """A flat state, read by the dotted names that an expression uses."""

    def __init__(self, state: State, groups: Collection[str], prefix: str = "") -> None:
        self.__parts = (state, groups, prefix)

    def __getattr__(self, member: str) -> _Facts | Value:
        state, groups, prefix = self.__parts
        name = prefix + member
        return _Facts(state, groups, f"{name}.") if name in groups else state.get(name)


def formula(name: str, written: Document, scope: Scope) -> Formula:
    """It reads only recorded facts, so it has a value in every demonstration, however old."""
    if isinstance(written, Scalar):  # quotes are YAML's need here, and don't make it text
        written = Scalar.at(written.spot, str(written))
    used: set[tuple[str, str]] = set()
    expression = _compiled(written, None, Scope(scope.game, defines=scope.defines, used=used))
    if expression.is_constant or expression.type.kind not in ("number", "boolean", "text"):
        message = "a feature is a number, a boolean or text that depends on a fact"
        raise Mistake(message, "write one such as gold - 100", written.spot, "wrong-type")
    scope.used.update(each for each in used if each[0] == "define")
    # With its defines, as a learner is trained again when this text changes.
    text = "; ".join([expression.text, *(each.text for _, each in expression.reading.walk())])
    return Formula(name, text, _evaluator(expression))


def condition(text: str, history: History) -> Callable[[Demonstration], bool]:
    """An expression as a test of this history's demonstrations. It may name their facts, and
    `action`. Raises `LearningError`.
    """
    types = {"action": Type("text", choices=tuple(history.counts()))}
    for column in history.snapshot().columns:
        plain = {"number": NUMBER, "boolean": BOOLEAN}.get(column.kind)
        types.setdefault(column.name, plain or Type("text", choices=tuple(column.categories)))
    schema: dict[str, Fact] = {}
    for name, type_ in types.items():
        *groups, member = name.split(".")
        fields = schema
        for group in groups:
            fields = fields.setdefault(group, Fact(Type("group"))).type.fields
            if fields is NUMBER.fields or fields is BOOLEAN.fields:
                break  # a log may have both `gold` and `gold.spent`
        else:
            fields[member] = Fact(type_)
    game = Game("GAME", object)
    game.schema = schema
    try:
        expression = _compiled(Scalar.at(Spot(Source("", b"")), text), BOOLEAN, Scope(game))
    except Mistake as mistake:
        raise LearningError(f"in {text!r}: {mistake.message}", mistake.hint) from None
    evaluate = _evaluator(expression)
    return lambda row: bool(evaluate({**row.state.unpack(), "action": row.action}))


def _compiled(written: Document, expected: Type | None, scope: Scope) -> Expression:
    scope.functions.update(FUNCTIONS)
    expression = compile_expression(written, expected, scope)
    for name in sorted(filter(_NAME.fullmatch, expression.reads)):
        if name not in scope.game.features:
            hint = "use only the numbers, booleans and text that learners see"
            raise Mistake(f"a demonstration does not keep '{name}'", hint, written.spot)
    if expression.is_random:
        raise Mistake("this must give the same value every time", "leave out random", written.spot)
    return expression


def _evaluator(expression: Expression) -> Callable[[State], Value]:
    groups = {name[: dot.start()] for name in expression.reads for dot in re.finditer(r"\.", name)}

    def evaluate(state: State) -> Value:
        try:
            return expression.evaluate(SimpleNamespace(facts=_Facts(state, groups), work=0))
        except Fault:
            return None

    return evaluate
