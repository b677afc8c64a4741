"""What the trace keeps of a query: its best candidates exactly, and a small map of them all.

The map's `fates` has a letter for each candidate: `.` if it passed, or else the position of the
test that removed it. They go with `places`, or row by row with the tiles of `box`, where a space
is no candidate. Each of `layers` has a letter for each that passed, for its value between `low`
and `high`: first the score, and then its terms if it has several.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.contract.places import Place, place_of
from ...engine.expressions import plain
from ...engine.expressions.expression import Opened
from ...engine.nodes import Node
from ...engine.notes import Note
from ...engine.wording import shown
from .query import Outcome

PASSED, NO_CANDIDATE = ".", " "
LETTERS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_BEST_KEPT = 3
_DIGITS = 3
# A query that is asked on tick after tick is mapped no more often than this.
_SECONDS_BETWEEN_MAPS = 3
# One that has not been asked for this long is a fresh decision, which needs its own map.
_SECONDS_OF_REST = 1
_MOST_PLACES_LISTED = 200
# A box may have this many tiles for each candidate before a list is shorter.
_SPARSEST_BOX = 12


class QueryNote(Note, kind="query", group="Queries", mark=None):
    """What a `find` or a `pick_location` chose among. Now and then it has a `map`, and a
    node's first has the `defines` that it uses."""

    action: str | None
    candidates: int
    tests: list[list[Any]]
    terms: list[str]
    best: list[dict[str, Any]]
    map: Any
    defines: Sequence[Opened] = ()

    def sentence(self) -> str:
        what = f" for {self.action}" if self.action else ""
        found = shown(self.best[0]["it"]) if self.best else "nothing"
        found += f"{what} among {self.candidates:,}"
        if not self.candidates:
            found = f"no legal place{what}" if what else "no candidates"
        return f"{self.agent} finds {found}, in {self.mention(self.node)}"

    def news(self) -> tuple[object, object]:
        return self.action, [each["it"] for each in self.best[:1]]


def note_query(node: Node, outcome: Outcome, action: str | None = None) -> None:
    """It is noted when its answer changes, and now and then while that stays the same."""
    notebook = node.context.notebook
    if notebook is None:
        return
    clock, last = node.context.clock, notebook.queries.get(node.spec.index)
    has_rested = last is None or clock.tick - last[0] >= _SECONDS_OF_REST * clock.ticks_per_second
    notebook.queries[node.spec.index] = (clock.tick, action, outcome)
    answer = plain(outcome.best) if outcome.passed else None
    is_due = notebook.is_news((node, action, "map"), None, _SECONDS_BETWEEN_MAPS) or has_rested
    is_new = notebook.is_news((node, action), answer)
    if not (is_new or is_due):
        return
    details = described(outcome, action)
    if is_due:
        is_new |= notebook.is_news((node, action, "all"), (details, outcome.scores))
    if is_new:
        if notebook.is_news((node, "defines"), None):
            parts = (*node.params.where, *(term for _, term in node.params.score))
            texts = {at.text: depth for each in parts for depth, at in each.reading.walk()}
            details["defines"] = tuple((depth, text, {}) for text, depth in texts.items())
        node.context.note(QueryNote(**details, map=mapped(outcome) if is_due else None), node)


def described(outcome: Outcome, action: str | None) -> dict[str, Any]:
    best = [
        {
            "it": plain(outcome.passed[at]),
            "score": _number(outcome.scores[at]) if outcome.scores else None,
            "terms": [_number(values[at]) for _, values in outcome.terms],
        }
        for at in outcome.ranking()[:_BEST_KEPT]
    ]
    return {
        "action": action,
        "candidates": len(outcome.candidates),
        "tests": [[test, len(gone)] for test, gone in outcome.removed],
        "terms": [term for term, _ in outcome.terms],
        "best": best,
    }


def _number(value: float) -> Any:
    """Tiny scores must still be told apart."""
    return plain(
        float(f"{value:.{_DIGITS}g}") if 0 < abs(value) < 0.1 else round(float(value), _DIGITS)
    )


def mapped(outcome: Outcome) -> dict[str, Any] | None:
    first = next(iter(outcome.candidates), None)
    if not (isinstance(first, tuple) or hasattr(first, "place")):
        return None
    fates = {
        place_of(each): LETTERS[min(number, len(LETTERS) - 1)]
        for number, (_, gone) in enumerate(outcome.removed)
        for each in gone
    }
    # Of several at one place, the best stands for them.
    passed = {place_of(outcome.passed[at]): at for at in reversed(outcome.ranking())}
    fates |= dict.fromkeys(passed, PASSED)
    layout, cells = _layout([place for place in reversed(fates) if place is not None])
    order = [passed[cell] for cell in cells if cell in passed]
    columns = [outcome.scores] if outcome.scores else []
    columns += [values for _, values in outcome.terms] if outcome.terms[1:] else []
    return {
        **layout,
        "fates": "".join([fates.get(cell, NO_CANDIDATE) for cell in cells]),
        "layers": [_layer([column[at] for at in order]) for column in columns],
    }


def _layout(places: list[Place]) -> tuple[dict[str, Any], Sequence[Any]]:
    if places and all(len(place) == 2 and place[0] % 1 == place[1] % 1 == 0 for place in places):
        xs, ys = (range(int(min(axis)), int(max(axis)) + 1) for axis in zip(*places, strict=True))
        if len(xs) * len(ys) <= _SPARSEST_BOX * len(places):
            box = [xs.start, ys.start, len(xs), len(ys)]
            return {"box": box}, [(x, y) for y in ys for x in xs]
    listed = places[:_MOST_PLACES_LISTED]
    return {"places": [list(map(_number, place)) for place in listed]}, listed


def _layer(values: Sequence[float]) -> Mapping[str, Any]:
    finite = list(filter(math.isfinite, values))
    low, high = min(finite, default=0), max(finite, default=0)
    scale = (len(LETTERS) - 1) / (high - low) if high > low else 0
    letters = [LETTERS[round((max(low, min(high, value)) - low) * scale)] for value in values]
    return {"low": _number(low), "high": _number(high), "letters": "".join(letters)}
