"""The `auto` classifier: a blend of state models and sequence models."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.history import Demonstration
from ...data.states import State
from ...data.table import Table
from ..confidence import Calibrated, Temper
from ..fitted import best_first, heaviest
from ..model import EVIDENCE_SHOWN, Choice, Evidence, Model, Ranking
from .sequence_models import Sequences
from .state_models import Experts, Reading
from .weights import Stack

NAMES = (*Experts.NAMES, *Sequences.NAMES)
STATE_MODELS = len(Experts.NAMES)
STARTING_WEIGHTS = {
    **{"extra trees": 25, "pruned forest": 10, "likeness": 22, "forks": 5, "tallies": 18},
    **{"linear": 2, "even": 1, "commonest": 1, "recent": 1},
    **{"bigram": 1, "trigram": 1, "long runs": 15},
}
# A companion that has done nothing yet is not a player at the start of a match, so it asks only
# the models that can do without the previous actions.
FIRST_ACTION_WEIGHTS = np.array([0.5 * (name in ("pruned forest", "likeness")) for name in NAMES])


class _Seen(NamedTuple):
    reading: Reading | None
    guesses: NDArray[np.float64]
    weights: NDArray[np.float64]


class Auto(Calibrated):
    """Each demonstration first tests every model in the blend, then joins the count tables. So
    the weights rest only on honest predictions, and it goes on learning between fits.
    """

    EXPECTED = Temper(1.3, 0.05)
    running_state = (*Calibrated.running_state, "_stack")

    def __init__(
        self, table: Table, rows: Sequence[Demonstration], generator: np.random.RandomState
    ) -> None:
        super().__init__("auto", table.actions, 0, table.gains)
        self._experts = Experts(table, rows, generator) if rows else None
        self._sequences = Sequences(table.actions)
        self._stack = Stack([STARTING_WEIGHTS[name] for name in NAMES])
        self._first_seen: dict[str, int] = {}
        self._count_sequences(rows)

    def guess(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        if not self.actions:
            return Ranking((), self)
        seen = self._consult(state, previous)
        return Ranking(self._choices(seen), self, seen)

    def test_on(self, demonstration: Demonstration) -> None:
        reading, action = None, demonstration.action
        if self.actions:
            seen = self._consult(self.viewed(demonstration.state.unpack()), demonstration.previous)
            self.calibration.learn(self._choices(seen), action)
            reading = seen.reading
            if reading is not None and action in self.actions:
                self._stack.learn(seen.guesses, self.actions.index(action))
        self._count(demonstration, reading)

    def take_over(self, old: Model, missed: Iterable[Demonstration]) -> None:
        super().take_over(old, missed)
        for row in () if self.is_frozen else missed:
            if row.action not in self.left_out:
                experts, state = self._experts, self.viewed(row.state.unpack())
                self._count(row, experts and experts.read(state, row.previous))

    def inherit(self, old: Calibrated) -> None:
        super().inherit(old)
        if isinstance(old, Auto):
            self._stack = old._stack

    def explain(self, seen: _Seen, action: str) -> Evidence:
        confidences = seen.guesses[:, self.actions.index(action)].tolist()
        blend = [
            {"model": name, "weight": round(weight, 4), "confidence": round(confidence, 4)}
            for name, weight, confidence in zip(
                NAMES, seen.weights.tolist(), confidences, strict=True
            )
            if weight > 0
        ]
        blend.sort(key=lambda part: -part["weight"])
        experts, reading = self._experts, seen.reading
        if experts is None or reading is None or action not in experts.table.actions:
            return {"blend": blend, "features": [], "demonstrations": [self._first_seen[action]]}
        closeness = experts.grove.closeness(reading.leaves)
        return {
            "blend": blend,
            "features": heaviest(experts.grove.weights(reading.leaves, action), reading.values),
            "demonstrations": experts.table.examples_of(action, closeness, EVIDENCE_SHOWN),
        }

    def _consult(self, state: State, previous: Sequence[str]) -> _Seen:
        guesses = np.zeros((len(NAMES), len(self.actions)))
        guesses[STATE_MODELS:] = self._sequences.guesses(previous)
        if self._experts is None:
            weights = np.array(
                [STARTING_WEIGHTS[name] * (name in Sequences.NAMES) for name in NAMES]
            )
            return _Seen(None, guesses, weights / weights.sum())
        reading = self._experts.read(state, previous)
        self._experts.guess(reading, guesses)
        return _Seen(reading, guesses, self._stack.weights if previous else FIRST_ACTION_WEIGHTS)

    def _choices(self, seen: _Seen) -> list[Choice]:
        return best_first(self.actions, seen.weights.dot(seen.guesses).tolist())

    def _count(self, demonstration: Demonstration, reading: Reading | None) -> None:
        self._count_sequences([demonstration])
        if self._experts is not None and reading is not None:
            self._experts.count(reading, self.actions.index(demonstration.action))

    def _count_sequences(self, rows: Sequence[Demonstration]) -> None:
        self._sequences.add((row.previous, row.action) for row in rows)
        for row in rows:
            self._first_seen.setdefault(row.action, row.id)
        self.actions = tuple(self._sequences.actions)
        self.examples += len(rows)
