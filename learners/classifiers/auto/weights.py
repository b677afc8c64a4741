"""Blend weights, from how well each model has predicted this player so far."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dposv  # pyright: ignore[reportAttributeAccessIssue]

from ...sums import added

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
        size = len(self._start)
        costs = self._errors + CAUTION * np.eye(size)
        targets = np.array([CAUTION * self._start, np.ones(size)]).T
        while True:
            free, spare = dposv(costs, targets)[1].T
            found = free + spare * ((1 - added(free.tolist())) / added(spare.tolist()))
            if found[worst := found.argmin()] >= 0:
                return found
            # With no ties to the others and nothing to aim for, it comes out as 0.
            costs[worst] = costs[:, worst] = targets[worst] = 0
            costs[worst, worst] = 1
