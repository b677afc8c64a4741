"""Count tables in the `auto` blend: what followed this action when a fact was as it is now."""

from collections.abc import Sequence
from math import nan, sqrt

import numpy as np
from numpy.typing import NDArray

from ...data.states import as_number
from ...data.table import Table
from ..tree_arrays import Values
from .forks import widened

MOST_ROWS = 200  # the latest, after each action
CAUTION = 2.0  # how many demonstrations the bigram's guess is worth, in each fact's table
BIGRAM_CAUTION = 0.3
# Facts that agree are not separate evidence, so the more there are, the less each counts.
TRUST = 1.6

Array = NDArray[np.float64]


class Tallies:
    """Naive Bayes on exact values, which suits the counts and kinds that games are full of. Where
    `Forks` picks one question, this adds up what every fact says."""

    def __init__(
        self, table: Table, features: Sequence[str], lasts: Sequence[str], targets: Array
    ) -> None:
        lines = [line for line, each in enumerate(table.features) if each.name in features]
        self._codes = [
            (each.name, {text: code for code, text in enumerate(each.categories)})
            for each in map(table.features.__getitem__, lines)
        ]
        self._totals, values = targets.sum(axis=0), table.values[lines]
        self._seen: dict[str, tuple[Array, Array]] = {}
        for last in dict.fromkeys(lasts):
            rows = np.flatnonzero([each == last for each in lasts])[-MOST_ROWS:]
            self._seen[last] = (np.ascontiguousarray(values[:, rows]), targets[rows])

    def guess(self, last: str, values: Values) -> Array:
        """It may be short of the newest actions."""
        usual = self._totals / self._totals.sum()
        if last not in self._seen:
            return usual
        seen, targets = self._seen[last]
        targets = widened(targets, len(usual))
        bigram = (targets.sum(axis=0) + BIGRAM_CAUTION * usual) / (len(targets) + BIGRAM_CAUTION)
        counts = (seen == self._column(values)) @ targets
        lifts = np.log(counts / (CAUTION * bigram) + 1).sum(axis=0) * TRUST / sqrt(len(seen) or 1)
        odds = bigram * np.exp(lifts - lifts.max())
        return odds / odds.sum()

    def add(self, last: str, values: Values, label: int) -> None:
        self._totals = widened(self._totals, label + 1)
        self._totals[label] += 1
        target = np.eye(len(self._totals))[label : label + 1]
        seen, targets = self._seen.get(last, (np.zeros((len(self._codes), 0)), target[:0]))
        self._seen[last] = (
            np.hstack([seen[:, 1 - MOST_ROWS :], self._column(values)]),
            np.vstack([widened(targets[1 - MOST_ROWS :], len(self._totals)), target]),
        )

    def _column(self, values: Values) -> Array:
        numbers = [
            codes.get(values[name], nan) if codes else as_number(values[name])
            for name, codes in self._codes
        ]
        return np.array(numbers, dtype=np.float64)[:, None]
