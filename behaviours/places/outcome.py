"""What a query made of its candidates."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from ...engine.points import Points

NO_SCORE = "having no score"
_NEGATED = bytes.maketrans(b"\0\1", b"\1\0")


@dataclass
class Outcome:
    """`passed` are in their first order; `scores` and each term's values go with them. `judged`
    has what each judge was asked and said, and `left_out` why a search made no candidate of other
    places. One that was `ruled_out_by` a test has no candidates, as they were never listed."""

    candidates: Sequence[Any]
    passed: Sequence[Any]
    removed: list[tuple[str, Sequence[Any]]] = field(default_factory=list)
    terms: list[tuple[str, Sequence[float]]] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    judged: dict[str, tuple[Sequence[Any], Sequence[float]]] = field(default_factory=dict)
    left_out: Mapping[str, Any] | None = None
    ruled_out_by: str | None = None

    @property
    def best(self) -> Any:
        return self.passed[self.scores.index(max(self.scores)) if self.scores else 0]

    def ranking(self) -> list[int]:
        """Positions in `passed`, best first. Ties go to the earliest."""
        positions = range(len(self.passed))
        if not self.scores:
            return list(positions)
        return sorted(positions, key=self.scores.__getitem__, reverse=True)

    def keep(self, test: str, results: bytes) -> None:
        """`results` has a 1 or a 0 for each that has passed so far."""
        before: Any = self.passed
        if 0 not in results:
            gone = []
        elif 1 not in results:
            gone, self.passed = before, []
        else:
            gone = list(compress(before, results.translate(_NEGATED)))
            has_array = isinstance(before, Points)
            self.passed = before.only(results) if has_array else list(compress(before, results))
        self.removed.append((test, gone))

    def why_none(self) -> str:
        if self.ruled_out_by:
            return f"{self.ruled_out_by!r} does not hold"
        if not self.candidates:
            return "there is nothing to choose among"
        counts = (
            f"{test if test == NO_SCORE else repr(test)} removed {len(gone)}"
            for test, gone in self.removed
            if gone
        )
        return f"none of {len(self.candidates)} will do: {', '.join(counts)}"
