"""The `auto` classifier: a blend of state models and sequence models."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.history import Demonstration, Snapshot
from ...data.states import State
from ...data.table import tabulate
from ..fitted import best_first, heaviest
from ..model import EVIDENCE_SHOWN, Evidence, Model, Ranking
from ..tree_arrays import Values
from .sequence_models import Sequences
from .state_models import Experts
from .weights import Stack

NAMES = (*Experts.NAMES, *Sequences.NAMES)
STATE_MODELS = len(Experts.NAMES)
SEQUENCE_WEIGHTS = {"even": 2, "commonest": 0.5, "recent": 0.5, "bigram": 3, "trigram": 1}
STARTING_WEIGHTS = [2] * STATE_MODELS + [SEQUENCE_WEIGHTS[name] for name in Sequences.NAMES]
REHEARSE_FROM = 30  # demonstrations
MOST_REHEARSED = 100


class _Seen(NamedTuple):
    values: Values
    guesses: NDArray[np.float64]
    weights: NDArray[np.float64]


class Auto(Model):
    """Each demonstration first tests every model in the blend, then joins the count tables. So
    the weights rest only on honest predictions, and it goes on learning between fits.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        left_out: frozenset[str],
        drop_features: float,
        generator: np.random.RandomState,
    ) -> None:
        rows = [row for row in snapshot.demonstrations if row.action not in left_out]
        table = tabulate(snapshot, left_out).select(drop_features)
        super().__init__("auto", table.actions, 0, table.gains)
        self._left_out = left_out
        self._experts = Experts(table, rows, generator) if rows else None
        self._sequences = Sequences(table.actions)
        self._stack = Stack(STARTING_WEIGHTS)
        self._first_seen: dict[str, int] = {}
        for row in rows:
            self._count(row)

    def rank(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        if not self.actions:
            return Ranking((), self)
        seen = self._guess(state, previous)
        return Ranking(
            best_first(self.actions, seen.weights.dot(seen.guesses).tolist()), self, seen
        )

    def saw(self, demonstration: Demonstration) -> None:
        if self._experts is not None and demonstration.action in self.actions:
            seen = self._guess(demonstration.state.unpack(), demonstration.previous)
            self._stack.learn(seen.guesses, self.actions.index(demonstration.action))
        self._count(demonstration)

    def take_over(self, old: Model, missed: Iterable[Demonstration]) -> None:
        if isinstance(old, Auto) and old.tested:
            self._stack = old._stack
        for demonstration in missed:
            self._count(demonstration)

    @property
    def tested(self) -> bool:
        """Whether the weights have had any evidence."""
        return self._stack.tests > 0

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
        experts = self._experts
        if experts is None or action not in experts.table.actions:
            return {"blend": blend, "features": [], "demonstrations": [self._first_seen[action]]}
        grove = experts.grove
        closeness = grove.closeness(grove.leaves(seen.values, seen.values))
        return {
            "blend": blend,
            "features": heaviest(grove.weights(seen.values, action), seen.values),
            "demonstrations": experts.table.examples_of(action, closeness, EVIDENCE_SHOWN),
        }

    def _guess(self, state: State, previous: Sequence[str]) -> _Seen:
        guesses = np.zeros((len(NAMES), len(self.actions)))
        guesses[STATE_MODELS:] = self._sequences.guesses(previous)
        if self._experts is None:
            weights = np.array([SEQUENCE_WEIGHTS.get(name, 0) for name in NAMES])
            return _Seen({}, guesses, weights / weights.sum())
        known = guesses[:STATE_MODELS, : len(self._experts.table.actions)]
        return _Seen(self._experts.guess(state, previous, known), guesses, self._stack.weights)

    def _count(self, demonstration: Demonstration) -> None:
        if demonstration.action not in self._left_out:
            self._sequences.add(demonstration.previous, demonstration.action)
            self._first_seen.setdefault(demonstration.action, demonstration.id)
            self.actions = tuple(self._sequences.actions)
            self.examples += 1


def fit_auto(
    snapshot: Snapshot,
    left_out: frozenset[str],
    drop_features: float,
    generator: np.random.RandomState,
    has_forerunner: bool,
) -> Auto:
    """A history that arrives whole, as from a profile, has tested no model yet. So a first fit
    on its earlier part is tested on the rest, and hands on its weights.
    """
    model = Auto(snapshot, left_out, drop_features, generator)
    rows = snapshot.demonstrations
    if not has_forerunner and model.examples >= REHEARSE_FROM:
        cut = len(rows) - min(len(rows) // 3, MOST_REHEARSED)
        earlier = replace(snapshot, demonstrations=rows[:cut])
        rehearsal = Auto(earlier, left_out, drop_features, generator)
        for row in rows[cut:]:
            rehearsal.saw(row)
        model.take_over(rehearsal, ())
    return model
