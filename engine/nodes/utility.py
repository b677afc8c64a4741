from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from ..expressions import Expression, Fault, Number, plain
from ..notes import Note
from ..reading import Declaration
from .choice import Choice, Patient, without_patient
from .node import Node


class ScoresNote(Note, kind="scores"):
    """Each child's score, when their order changes."""

    scores: list[Any]


class Utility(Choice):
    """A reactive selector that tries its children from the highest `score` down.

    The running child has `stickiness` added to its score. Equal scores keep the written order,
    and a child whose score is absent comes last.

    ```yaml
    utility:
      - {wait: 1, score: 5}
      - {wait: 2, score: time}
    stickiness: 0.5
    ```
    """

    key = "utility"

    class Params(Declaration):
        stickiness: Number = Expression.of(0)
        """Added to the running child's score."""

    class ChildParams(Patient):  # pyright: ignore[reportIncompatibleVariableOverride]
        score: Number
        """The higher, the sooner this child is tried."""

    def candidates(self, running: Node | None) -> Iterable[Node]:
        scores = [self._score(child) for child in self.children]
        if running is not None:
            scores[running.position] += self.params.stickiness.evaluate(self.context) or 0
        order = sorted(self.children, key=lambda child: -scores[child.position])
        notebook = self.context.notebook
        if notebook is not None and (notebook.is_news(self, order) or running is None):
            shown = [None if score == -math.inf else plain(score) for score in scores]
            self.context.note(ScoresNote(shown), self)
        return order if running is None else without_patient(order, running)

    def _score(self, child: Node) -> float:
        try:
            score = child.spec.role.score.evaluate(self.context)
        except Fault as fault:
            # One child's bad score must not take its siblings down with it.
            self.context.fault(fault, child)
            score = None
        return -math.inf if score is None else score
