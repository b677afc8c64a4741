"""Fits the placer's weights: a conditional logit, drawn towards a prior.

An action's weights are the prior's, plus a change that all actions share, plus one of its own.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ..data.states import State
from .cues import CLOSENESS, CUES, HABITS
from .tastes import Taste, tastes_in, terms_of

# How far each kind of weight is expected to stray from the prior, as a standard deviation.
PATTERN_SPREAD, HABIT_SPREAD, FACT_SPREAD = 0.35, 1.0, 2.0
CLOSENESS_SPREAD = 0.35  # of all those weights together, as a share of the prior's
SHARED = 0.5  # the shared change's spread, against that of an action's own
HALF_LIFE = 40  # in demonstrations of one action


class Lesson(NamedTuple):
    """One choice. Each table has a row of cues for each place, with the chosen place first.

    `imagined` sets it against what geometry suggests, and `offered` against the game's rivals,
    whose `facts` are known. `offsets` is the log of how many places each imagined one stands for.
    """

    imagined: np.ndarray
    offsets: np.ndarray
    offered: np.ndarray
    facts: tuple[State, ...]


class Weights(NamedTuple):
    """For cues and then for the terms of `tastes`. `typical` is the score of a usual choice."""

    values: np.ndarray
    typical: float


class Fit(NamedTuple):
    tastes: tuple[Taste, ...]
    shared: Weights
    actions: dict[str, Weights]
    examples: int


class Choices:
    """Tables of rivals, each with its winner first, their offsets, and how much each counts."""

    def __init__(self, choices: Sequence[tuple[np.ndarray, np.ndarray, float]]) -> None:
        tables, offsets, importance = zip(*choices, strict=True)
        self._offsets = np.concatenate(offsets)
        self.rows = np.vstack(tables, dtype=np.float32)
        self._sizes = np.array([len(table) for table in tables])
        self.firsts = np.cumsum(self._sizes) - self._sizes
        self._importance = np.array(importance)

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log likelihood, and its gradient."""
        # einsum keeps to this thread, where BLAS would take every core from the game.
        scores = np.einsum("ij,j->i", self.rows, weights.astype(np.float32)) + self._offsets
        scores -= np.repeat(np.maximum.reduceat(scores, self.firsts), self._sizes)
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, self.firsts)
        errors = odds * np.repeat(self._importance / totals, self._sizes)
        errors[self.firsts] -= self._importance
        loss = (self._importance * (np.log(totals) - scores[self.firsts])).sum()
        return float(loss), np.einsum("ij,i->j", self.rows, errors.astype(np.float32)).astype(float)


def minimised(
    loss: Callable[[np.ndarray], tuple[float, np.ndarray]], size: int, tolerance: float = 1e-4
) -> np.ndarray:
    """The best parameters, where each is expected to be 0, give or take 1."""

    def penalised(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(flat)
        return value + float(flat @ flat) / 2, gradient + flat

    options = {"maxiter": 200, "ftol": tolerance}
    return minimize(penalised, np.zeros(size), jac=True, method="L-BFGS-B", options=options).x


def fit_weights(lessons: Mapping[str, Sequence[Lesson]], prior: Weights) -> Fit:
    """`lessons` holds each action's, oldest first."""
    if not lessons:
        return Fit((), prior, {}, 0)
    facts = [[each for lesson in own for each in lesson.facts] for own in lessons.values()]
    tastes = tastes_in(list(chain(*facts)))
    terms = [terms_of(tastes, own).T for own in facts]
    choices = list(map(_choices, lessons.values(), terms))
    start = np.append(prior.values, np.zeros(terms[0].shape[1]))
    spreads = [HABIT_SPREAD if cue in HABITS else PATTERN_SPREAD for cue in CUES]
    basis = np.diag([*spreads, *[FACT_SPREAD] * (len(start) - len(CUES))])
    together = np.zeros(len(start))
    together[: len(CUES)] = prior.values * [CLOSENESS_SPREAD * (cue in CLOSENESS) for cue in CUES]
    basis = np.vstack([basis, together])

    def weights(flat: np.ndarray) -> np.ndarray:
        """The shared weights, and then each action's."""
        changes = flat.reshape(-1, len(basis)) @ basis
        shared = start + SHARED * changes[0]
        return np.vstack([shared, shared + changes[1:]])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        losses, slopes = zip(*map(Choices.loss, choices, weights(flat)[1:]), strict=True)
        return sum(losses), (np.vstack([SHARED * sum(slopes), *slopes]) @ basis.T).ravel()

    shared, *own = weights(minimised(loss, len(basis) * (len(choices) + 1)))
    actions = {
        action: Weights(values, _typical(each, values, prior))
        for action, values, each in zip(lessons, own, choices, strict=True)
    }
    return Fit(tastes, Weights(shared, prior.typical), actions, sum(map(len, lessons.values())))


def _choices(lessons: Sequence[Lesson], terms: np.ndarray) -> Choices:
    choices, start = [], 0
    for index, lesson in enumerate(lessons):
        own, start = terms[start : start + len(lesson.facts)], start + len(lesson.facts)
        # Imagined places have no facts, so they are given the chosen place's.
        alike = np.zeros((len(lesson.imagined), terms.shape[1])) + own[:1].sum(axis=0)
        importance = 0.5 ** ((len(lessons) - 1 - index) / HALF_LIFE)
        choices.append((np.hstack([lesson.imagined, alike]), lesson.offsets, importance))
        if len(own):
            choices.append((np.hstack([lesson.offered, own]), np.zeros(len(own)), importance))
    return Choices(choices)


def _typical(choices: Choices, values: np.ndarray, prior: Weights) -> float:
    return float(np.median([prior.typical, *(choices.rows[choices.firsts] @ values)]))
