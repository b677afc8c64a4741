"""What the trace keeps of a query: its best candidates exactly, and a small map of them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...engine.expressions import plain
from ...engine.expressions.expression import Opened
from ...engine.nodes import Node
from ...engine.notes import Note
from ...engine.wording import shown
from .outcome import Outcome

PASSED, NO_CANDIDATE = ".", " "
LETTERS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_BEST_KEPT = 3
_DIGITS = 3
# A query that is asked on tick after tick is mapped no more often than this.
_SECONDS_BETWEEN_MAPS = 3
# One that has not been asked for this long is a fresh decision, which needs its own map.
_SECONDS_OF_REST = 1


class QueryNote(Note, kind="query", group="Queries", mark=None):
    """What a `find` or a `pick_location` chose among. Now and then it has a `map`, and a
    node's first has the `defines` that it uses. If it is `unchanged`, the last map still holds.
    If it was `ruled_out_by` a test that does not read `it`, no candidates were listed."""

    action: str | None
    candidates: int
    tests: list[list[Any]]
    terms: list[str]
    best: list[dict[str, Any]]
    map: Any
    defines: Sequence[Opened] = ()
    unchanged: bool = False
    ruled_out_by: str | None = None

    def sentence(self) -> str:
        what = f" for {self.action}" if self.action else ""
        found = shown(self.best[0]["it"]) if self.best else "nothing"
        found += f"{what} among {self.candidates:,}"
        if self.ruled_out_by:
            found = f"nothing{what}, as '{self.ruled_out_by}' does not hold"
        elif not self.candidates:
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
    answer = plain(outcome.best) if outcome.passed else outcome.ruled_out_by
    shunned = outcome.left_out and outcome.left_out["shunned"]
    is_due = notebook.is_news((node, action, "map"), shunned, _SECONDS_BETWEEN_MAPS) or has_rested
    is_new = notebook.is_news((node, action), answer)
    if not (is_new or is_due):
        return
    details = described(outcome, action)
    whole = (dict(details), outcome.scores, outcome.removed, outcome.judged, outcome.left_out)
    has_changed = is_due and notebook.is_news((node, action, "all"), whole)
    if not (is_new or has_changed):
        node.context.note(QueryNote(**details, map=None, unchanged=True), node)
    else:
        from .maps import mapped  # numpy, which checking a tree does without

        if notebook.is_news((node, "defines"), None):
            parts = (*node.params.where, *(term for _, term in node.params.score))
            texts = {at.text: depth for each in parts for depth, at in each.reading.walk()}
            details["defines"] = tuple((depth, text, {}) for text, depth in texts.items())
        node.context.note(QueryNote(**details, map=mapped(outcome) if is_due else None), node)


def described(outcome: Outcome, action: str | None) -> dict[str, Any]:
    best = [
        {
            "it": plain(outcome.passed[at]),
            "score": rounded(outcome.scores[at]) if outcome.scores else None,
            "terms": [rounded(values[at]) for _, values in outcome.terms],
        }
        for at in outcome.ranking()[:_BEST_KEPT]
    ]
    return {
        "action": action,
        "candidates": len(outcome.candidates),
        "tests": [[test, len(gone)] for test, gone in outcome.removed],
        "terms": [term for term, _ in outcome.terms],
        "best": best,
        **({"ruled_out_by": outcome.ruled_out_by} if outcome.ruled_out_by else {}),
    }


def rounded(value: float) -> Any:
    """Tiny scores must still be told apart."""
    return plain(
        float(f"{value:.{_DIGITS}g}") if 0 < abs(value) < 0.1 else round(float(value), _DIGITS)
    )
