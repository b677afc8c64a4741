"""Puts a list of candidates through a `where` and a `score`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import compress, takewhile
from typing import Any

from ...engine.expressions import Expression, Fault
from ...engine.expressions.runtime import MAX_ITEMS, MAX_WORK
from ...engine.nodes import Node
from ...engine.points import Points
from .outcome import NO_SCORE, Outcome
from .query import Terms, Tests

# Fewer candidates are asked sooner one by one. Each counts for more in a loop, and where the game
# would sooner give a fact for many tiles at once.
FEWEST_BATCHED, _IN_A_LOOP, _ON_A_TILE = 80, 3, 10
_JOINS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def ruled_out(node: Node, tests: Tests) -> Outcome | None:
    """If the first tests do not read `it`, one that fails spares listing the candidates."""
    with suppress(Fault):  # the query itself will report it
        for test in takewhile(lambda each: each.term.is_steady, tests):
            node.context.once = {}
            if not test.evaluate(node.context):
                return Outcome((), (), ruled_out_by=test.text)
    return None


def run_query(
    node: Node,
    candidates: Sequence[Any],
    tests: Tests,
    terms: Terms,
    judges: Mapping[str, Callable[[Sequence[Any]], Sequence[float]]] | None = None,
) -> Outcome:
    """Each test sees only what the tests before it let through, and so does each of `judges`,
    which give `it.likeness` and `it.wanted`."""
    if judges and len(candidates) >= FEWEST_BATCHED:
        from ...engine.columns import with_array  # numpy, which checking a tree does without

        candidates = with_array(candidates)
    run = _Run(node, Outcome(candidates, candidates), judges or {})
    for test in tests:
        run.keep(test.text, run.values(test))
    if terms:
        run.score(terms)
    return run.outcome


class _Judged(dict[str, Mapping[Any, float]]):
    """A judge is dear, so it is not asked until some candidate gets as far as needing it."""

    def __init__(self, outcome: Outcome, judges: Mapping[str, Any]) -> None:
        self._outcome, self._judges = outcome, judges
        self._said: dict[str, Any] = {}

    def of_all(self, name: str) -> Any:
        """An array that goes with those that have passed."""
        import numpy as np  # checking a tree does without it

        if name not in self._said:
            items = self._outcome.passed
            with np.errstate(all="warn", under="ignore"):  # a batch has made these into faults
                said = self._judges[name](items)
            self._outcome.judged[name], self._said[name] = (items, said), np.array(said, float)
        return self._said[name]

    def __missing__(self, name: str) -> Mapping[Any, float]:
        self[name] = dict(zip(self._outcome.passed, self.of_all(name).tolist(), strict=True))
        return self[name]

    def keep(self, results: bytes) -> None:
        is_kept = memoryview(results).cast("?")
        self._said = {name: said.compress(is_kept) for name, said in self._said.items()}


class _Run:
    """Values are a list, or an array if they were worked out for all the candidates at once."""

    def __init__(self, node: Node, outcome: Outcome, judges: Mapping[str, Any]) -> None:
        self._node, self.outcome = node, outcome
        self._rows: Any = None
        node.context.likeness = self._judged = _Judged(outcome, judges)

    def keep(self, test: str, values: Any) -> None:
        results = bytes(map(bool, values) if type(values) is list else values.astype(bool))
        self.outcome.keep(test, results)
        if 0 in results:
            self._rows = self._rows and self._rows.passing(self.outcome.passed, results)
            self._judged.keep(results)

    def score(self, terms: Terms) -> None:
        outcome, columns = self.outcome, self._of_the_scored([self.values(t) for _, t in terms])
        scores: Any = None
        for (sign, term), column in zip(terms, columns, strict=True):
            outcome.terms.append((f"{sign} {term}".strip(), column))
            if not sign:
                scores = column
            elif type(column) is list:
                scores = list(map(_JOINS[sign], scores, column))
            else:
                scores = _JOINS[sign](scores, column)
        outcome.scores = _listed(scores)

    def _of_the_scored(self, columns: list[Any]) -> list[Any]:
        if list not in map(type, columns):
            total: Any = sum(columns)
            if not (is_number := total == total).all():
                self.keep(NO_SCORE, is_number)
            return [column[is_number] for column in columns]
        columns = list(map(_listed, columns))
        if not any(None in column or math.isnan(sum(column)) for column in columns):
            return columns
        rows = zip(*columns, strict=True)
        is_scored = [None not in row and not math.isnan(sum(row)) for row in rows]
        self.keep(NO_SCORE, is_scored)
        return [list(compress(column, is_scored)) for column in columns]

    def values(self, expression: Expression) -> Any:
        context, items = self._node.context, self.outcome.passed
        context.work += len(items)
        if context.work > MAX_WORK:
            message = f"more than {MAX_WORK:,} items gone through in one tick, by '{expression}'"
            raise Fault(message, expression.spot)
        context.once = {}
        weight = _IN_A_LOOP if expression.is_costly else 1
        if context.ground.has_tile_facts and "c.ground.tile(" in expression.term.code:
            weight = _ON_A_TILE
        if items and len(items) * weight >= FEWEST_BATCHED:
            from ...engine import batches  # numpy, which checking a tree does without

            self._rows = self._rows or batches.Rows.of(items)
            if (values := batches.evaluate(expression, context, self._rows)) is not None:
                return values
        return self._in_turn(expression)

    def _in_turn(self, expression: Expression) -> list[Any]:
        """A candidate that has a fault has no value."""
        context, evaluate, values = self._node.context, expression.evaluate, []
        for context.it in self.outcome.passed:
            try:
                values.append(evaluate(context))
            except Fault as fault:
                if context.work > MAX_WORK:
                    raise
                context.fault(fault, self._node)
                values.append(None)
        return values


def _listed(values: Any) -> list[Any]:
    return values if type(values) is list else values.tolist()


def within_limit(candidates: Sequence[Any], among: Expression) -> Sequence[Any]:
    if len(candidates) > MAX_ITEMS:
        message = f"'{among}' has {len(candidates):,} items, and the limit is {MAX_ITEMS:,}"
        raise Fault(message, among.spot)
    is_shape = isinstance(candidates, Points)
    return candidates if is_shape else [each for each in candidates if each is not None]
