"""Count tables in the `auto` blend: after this action, one question decides what comes next."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .questions import Answers

CAUTION = 2.0  # how many demonstrations the bigram's guess is worth, on each side of a question

Array = NDArray[np.float64]


class Forks:
    """For each last action, every question has a table of what followed a yes and a no. Each table
    counts by how likely it makes what was seen. They learn from every demonstration as it happens.
    """

    def __init__(self, lasts: Sequence[str], answers: Answers, targets: Array) -> None:
        self._totals = targets.sum(axis=0)
        self._counts: dict[str, Array] = {}  # by answer, question and action
        self._guesses: dict[str, tuple[Array, Array]] = {}
        answers = np.vstack([answers, np.ones(len(lasts))])  # the last stands for no question
        for last in dict.fromkeys(lasts):
            rows = np.array([each == last for each in lasts])
            self._counts[last] = np.stack([1 - answers[:, rows], answers[:, rows]]) @ targets[rows]
            self._weigh(last)

    def guess(self, last: str, answers: Answers) -> Array:
        """It may be short of the newest actions."""
        if last not in self._guesses:
            return self._totals / self._totals.sum()
        with_all_no, per_yes = self._guesses[last]
        return np.maximum(with_all_no + answers.dot(per_yes), 0)

    def add(self, last: str, answers: Answers, label: int) -> None:
        self._totals = widened(self._totals, label + 1)
        self._totals[label] += 1
        counts = self._counts.get(last, np.zeros((2, len(answers) + 1, 0)))
        counts = self._counts[last] = widened(counts, len(self._totals))
        answers = np.append(answers, 1)
        counts[:, :, label] += (1 - answers, answers)
        self._weigh(last)

    def _weigh(self, last: str) -> None:
        counts = self._counts[last]
        followers = counts[1, -1]
        prior = CAUTION * (followers + self._totals / self._totals.sum()) / (followers.sum() + 1)
        sizes = counts.sum(axis=2, keepdims=True)
        logs = _log_rising(prior, counts) - _log_rising(np.array([CAUTION]), sizes)
        weights = np.exp(logs - logs.max())
        no, yes = (counts + prior) / (sizes + CAUTION) * (weights / weights.sum())[:, None]
        self._guesses[last] = (no[:-1].sum(axis=0) + yes[-1], (yes - no)[:-1])


def widened(counts: Array, actions: int) -> Array:
    """With room in its last axis for this many actions."""
    lacking = actions - counts.shape[-1]
    if lacking <= 0:
        return counts
    return np.concatenate([counts, np.zeros((*counts.shape[:-1], lacking))], axis=-1)


def _log_rising(starts: Array, counts: Array) -> Array:
    """For each question, the sum of log(start (start + 1) ... (start + count - 1))."""
    table = np.zeros((int(counts.max()) + 1, len(starts)))
    np.cumsum(np.log(starts + np.arange(len(table) - 1)[:, None]), axis=0, out=table[1:])
    return table[counts.astype(np.intp), np.arange(len(starts))].sum(axis=(0, 2))
