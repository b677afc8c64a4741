"""What the trees wanted to know and the game had not said. It is asked with the tick's reply."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...engine.clock import Clock
from ...engine.contract import Place
from ...engine.expressions.runtime import MAX_ITEMS
from .replies import Question


class Subject(NamedTuple):
    about: Any
    companion: str | None = None
    action: str | None = None
    at: Place | None = None
    to: Place | None = None


class Questions:
    """An answer holds for a game second. One that is in use is asked for again at half that age,
    so it is absent only at first."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._life = clock, max(2, clock.ticks_per_second)
        self._count = self._swept = 0
        self._asked: dict[Subject, int] = {}
        self._known: dict[Subject, tuple[int, Any]] = {}
        self._open: dict[int, tuple[int, Subject]] = {}
        self._new: list[Question] = []

    def answer_to(self, subject: Subject) -> Any:
        tick = self._clock.tick
        is_due = tick - self._asked.get(subject, -self._life) >= self._life // 2
        if is_due and len(self._new) < MAX_ITEMS:
            self._count += 1
            self._asked[subject], self._open[self._count] = tick, (tick, subject)
            self._new.append(Question(question=self._count, **subject._asdict()))
        since, value = self._known.get(subject, (tick, None))
        return value if tick - since < self._life else None

    def close(self, question: int) -> Subject | None:
        """None for one that is too old to matter."""
        if not 0 < question <= self._count:
            raise ValueError(f"there has been no question {question}")
        return self._open.pop(question, (0, None))[1]

    def learn(self, subject: Subject, value: Any) -> None:
        self._known[subject] = (self._clock.tick, value)

    def take(self) -> list[Question]:
        if self._clock.tick >= self._swept + self._life:
            self._keep_since(self._swept)
        new, self._new = self._new, []
        return new

    def forget(self) -> None:
        self._new, self._asked, self._known, self._open = [], {}, {}, {}
        self._swept = 0

    def _keep_since(self, tick: int) -> None:
        self._swept = self._clock.tick
        self._asked = {key: since for key, since in self._asked.items() if since >= tick}
        self._known = {key: each for key, each in self._known.items() if each[0] >= tick}
        self._open = {key: each for key, each in self._open.items() if each[0] >= tick}
