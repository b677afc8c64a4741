"""The `bayes` classifier."""

from collections.abc import Sequence
from math import exp, sqrt

import numpy as np

from ..data.states import State, Value
from ..data.table import Table
from ..data.vectors import Reader, Vector, mean_and_spread
from ..sums import added
from .confidence import Calibration, Temper
from .fitted import Fitted, heaviest
from .model import EVIDENCE_SHOWN, Evidence, Ranking

VARIANCE_ADDED = 0.1  # of a feature's whole variance; without it one constant value has a veto
COUNT_ADDED = 0.1  # to each category, for each action
SEARCHED = 200  # demonstrations, for evidence, which is gathered on the frame's thread


class Bayes(Fitted):
    """Naive Bayes in log space: Gaussian for numbers, counts for categories. A missing value or
    an unseen category says nothing either way.
    """

    def __init__(self, table: Table) -> None:
        super().__init__("bayes", table)
        # It counts features that agree as separate evidence, so more of them need more tempering.
        self.calibration = Calibration(Temper(1.6 / sqrt(len(table.features) + 1), 0.2))
        self._reader = reader = Reader(table)
        members = (table.labels[:, None] == np.arange(len(self.actions))).astype(np.float64)
        centre, spread = mean_and_spread(reader.numbers)
        known = ~np.isnan(reader.numbers)
        scaled = np.where(known, (reader.numbers - centre[:, None]) / spread[:, None], 0)
        counts = known @ members
        mean = scaled @ members / np.maximum(counts, 1)
        variance = (scaled * scaled) @ members / np.maximum(counts, 1) - mean * mean
        variance = np.where(counts > 0, variance, 1) + VARIANCE_ADDED

        # Each log-likelihood is a x² + b x + c in the centred value x: one line for each part of
        # a vector, and a column for each action. A category has only b.
        flags = [_log_shares(lines @ members) for lines in reader.flags]
        self._linear = np.vstack([mean / variance / spread[:, None], *flags])
        self._square, self._constant = np.zeros_like(self._linear), np.zeros_like(self._linear)
        self._square[: len(centre)] = -0.5 / variance / spread[:, None] ** 2
        self._constant[: len(centre)] = -0.5 * (mean * mean / variance + np.log(variance))
        self._centre = np.zeros(len(self._linear))
        self._centre[: len(centre)] = centre
        self._prior = np.log(members.sum(axis=0))
        base = self._prior + self._constant.sum(axis=0)
        self._weights = np.ascontiguousarray(np.vstack([self._linear, self._square, base]).T)
        self._one = np.ones(1)

    def guess(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        values = self._reader.read(state)
        vector, complete = self._reader.vector(values)
        if complete:
            vector -= self._centre
            logs = self._weights.dot(np.concatenate((vector, vector * vector, self._one))).tolist()
        else:
            logs = (self._prior + self._terms(vector).sum(axis=0)).tolist()
        highest = max(logs)
        odds = [exp(log - highest) for log in logs]
        total = added(odds)
        return self.ranking([odd / total for odd in odds], values)

    def explain(self, seen: Sequence[Value], action: str) -> Evidence:
        """Weights are log odds against the strongest other action."""
        reader, label = self._reader, self.actions.index(action)
        vector, _ = reader.vector(seen)
        terms = self._terms(vector)
        order = np.argsort(-(self._prior + terms.sum(axis=0)), kind="stable").tolist()
        rival = next((other for other in order if other != label), label)
        weights = reader.by_feature(terms[:, label] - terms[:, rival])
        return {
            "rival": None if rival == label else self.actions[rival],
            "features": heaviest(weights, dict(zip(reader.names, seen, strict=True))),
            "demonstrations": self._likest(vector, label),
        }

    def _terms(self, vector: Vector) -> Vector:
        """The log-likelihood of each part of a vector, for each action."""
        centred = (vector - self._centre)[:, None]
        terms = (self._square * centred + self._linear) * centred + self._constant
        terms[np.isnan(vector)] = 0
        return terms

    def _likest(self, vector: Vector, label: int) -> list[int]:
        """Of the action's latest demonstrations, those most like this state by its variances."""
        reader = self._reader
        rows = np.flatnonzero(self.table.labels == label)[::-1][:SEARCHED]
        gaps = np.vstack([lines[:, rows] for lines in (reader.numbers, *reader.flags)])
        gaps -= vector[:, None]
        weights = np.where(self._square[:, label] < 0, -self._square[:, label], 1)
        order = np.argsort(weights @ np.fmax(gaps * gaps, 0), kind="stable")
        return self.table.ids[rows[order[:EVIDENCE_SHOWN]]].tolist()


def _log_shares(counts: Vector) -> Vector:
    smoothed = counts + COUNT_ADDED
    return np.log(smoothed / smoothed.sum(axis=0))
