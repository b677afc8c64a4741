"""A `where` and a `score`, and the ranking that they give a list of candidates."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

from ...engine.context import Context
from ...engine.contract.facts import BOOLEAN, NUMBER, Type
from ...engine.expressions import Expression, Fault, Scope, Term, compile_expression
from ...engine.expressions.names import OFFERED
from ...engine.expressions.parse import as_scalar, parse, quantity
from ...engine.expressions.runtime import MAX_ITEMS, MAX_WORK
from ...engine.reading import Document, Scalar

LIKENESS = Term("c.likeness['likeness'][c.it]", NUMBER, False)
NO_SCORE = "having no score"
_JOINS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
Tests = tuple[Expression, ...]
# Each term of a sum or a product, after its sign.
Terms = tuple[tuple[str, Expression], ...]


def about(item: Type, scope: Scope, has_likeness: bool = False) -> Scope:
    """The scope of a `where` or a `score`."""
    names = {"it": Term("c.it", OFFERED if has_likeness else item, False)}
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


@dataclass
class Outcome:
    """`passed` are in their first order; `scores` and each term's values go with them."""

    candidates: Sequence[Any]
    passed: Sequence[Any]
    removed: list[tuple[str, list[Any]]] = field(default_factory=list)
    terms: list[tuple[str, list[float]]] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    @property
    def best(self) -> Any:
        return self.passed[self.scores.index(max(self.scores)) if self.scores else 0]

    def ranking(self) -> list[int]:
        """Positions in `passed`, best first. Ties go to the earliest."""
        positions = range(len(self.passed))
        if not self.scores:
            return list(positions)
        return sorted(positions, key=self.scores.__getitem__, reverse=True)

    def keep(self, test: str, results: Sequence[Any]) -> None:
        self.removed.append((test, list(compress(self.passed, map(operator.not_, results)))))
        self.passed = list(compress(self.passed, results))

    def why_none(self) -> str:
        if not self.candidates:
            return "there is nothing to choose among"
        counts = (
            f"{test if test == NO_SCORE else repr(test)} removed {len(gone)}"
            for test, gone in self.removed
            if gone
        )
        return f"none of {len(self.candidates)} will do: {', '.join(counts)}"


def run_query(
    context: Context,
    candidates: Sequence[Any],
    tests: Tests,
    terms: Terms,
    judges: Mapping[str, Callable[[Sequence[Any]], Sequence[float]]] | None = None,
) -> Outcome:
    """Each test sees only what the tests before it let through, and so does each of `judges`,
    which give `it.likeness` and `it.wanted`."""
    outcome, context.likeness = Outcome(candidates, candidates), {}

    def values(expression: Expression) -> list[Any]:
        items, evaluate = outcome.passed, expression.evaluate
        context.work += len(items)
        if context.work > MAX_WORK:
            message = f"more than {MAX_WORK:,} items gone through in one tick, by '{expression}'"
            raise Fault(message, expression.spot)
        for name, judge in (judges or {}).items():
            is_read = f"c.likeness[{name!r}]" in expression.term.code
            if items and is_read and name not in context.likeness:
                context.likeness[name] = dict(zip(items, judge(items), strict=True))
        context.once = {}
        return [evaluate(context) for context.it in items]

    for test in tests:
        outcome.keep(test.text, values(test))
    columns = [values(term) for _, term in terms]
    if any(None in column or math.isnan(sum(column)) for column in columns):
        rows = zip(*columns, strict=True)
        is_scored = [None not in row and not math.isnan(sum(row)) for row in rows]
        outcome.keep(NO_SCORE, is_scored)
        columns = [list(compress(column, is_scored)) for column in columns]
    for (sign, term), column in zip(terms, columns, strict=True):
        outcome.terms.append((f"{sign} {term}".strip(), column))
        outcome.scores = list(map(_JOINS[sign], outcome.scores, column)) if sign else column
    return outcome


def within_limit(candidates: Sequence[Any], among: Expression) -> list[Any]:
    if len(candidates) > MAX_ITEMS:
        message = f"'{among}' has {len(candidates):,} items, and the limit is {MAX_ITEMS:,}"
        raise Fault(message, among.spot)
    return [each for each in candidates if each is not None]
