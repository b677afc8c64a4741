"""Blend weights, from how well each model has predicted this player so far."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

MEMORY = 0.99  # what is left of a past error after each demonstration
CAUTION = 12.0  # how firmly the weights hold to their starting values


class Stack:
    """The mixture with the least recent squared error, on guesses made before each action was
    seen. Models that err together share their weight, where a score for each would count it twice.
    """

    def __init__(self, start: Sequence[float]) -> None:
        self._start = np.array(start) / sum(start)
        self._errors = np.zeros((len(start), len(start)))
        self.weights: NDArray[np.float64] = self._start

    def learn(self, guesses: NDArray[np.float64], label: int) -> None:
        """`guesses` has a line for each model and a column for each action."""
        misses = guesses.copy()
        misses[:, label] -= 1
        self._errors = MEMORY * self._errors + misses @ misses.T
        self.weights = self._solve()

    def _solve(self) -> NDArray[np.float64]:
        """Ridge regression with weights that add up to 1, dropping any that go below 0."""
        costs = self._errors + CAUTION * np.eye(len(self._start))
        targets = np.column_stack([CAUTION * self._start, np.ones(len(self._start))])
        kept = np.arange(len(self._start))
        while True:
            free, spare = np.linalg.solve(costs[kept][:, kept], targets[kept]).T
            found = free + spare * (1 - free.sum()) / spare.sum()
            if found.min() >= 0:
                weights = np.zeros(len(self._start))
                weights[kept] = found
                return weights
            kept = np.delete(kept, found.argmin())
