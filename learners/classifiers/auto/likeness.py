"""A Gaussian process in the `auto` blend: states that answer alike lead to like actions."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dposv, dpotrf, dtrtri  # pyright: ignore[reportAttributeAccessIssue]

from .questions import Answers, Questions

MOST_ROWS = 500  # the latest; a fit grows with their cube
MOST_TUNED_ON = 200
REACH = 2.0  # the distance between two states that differ on every question
NOISE = 0.8
STEPS, STRIDE = 3, 0.5

Array = NDArray[np.float64]


class Likeness:
    """Two states are the less alike, the more the questions weigh on which they differ.

    Unlike neighbours that vote, it adds up what separate questions say, and so needs few examples.
    """

    def __init__(self, questions: Questions, targets: Array) -> None:
        answers, targets = questions.answers[:, -MOST_ROWS:], targets[-MOST_ROWS:]
        recent = (answers[:, -MOST_TUNED_ON:], targets[-MOST_TUNED_ON:])
        weights = _tuned(REACH * questions.worth, *recent)
        self._pulls = dposv(_covariance(_likeness(answers, weights)), targets)[1]
        self._base = self._pulls.sum(axis=0)
        self._from_all_no = weights @ answers
        self._per_yes = weights[:, None] * (1 - 2 * answers)

    def guess(self, answers: Answers) -> Array:
        likeness = np.exp(-self._from_all_no - answers.dot(self._per_yes))
        shares = np.maximum(likeness.dot(self._pulls) + self._base, 1e-9)
        return shares / shares.sum()


def _likeness(answers: Answers, weights: Array) -> Array:
    lengths = weights @ answers
    return np.exp(2 * (answers.T * weights) @ answers - lengths[:, None] - lengths)


def _covariance(likeness: Array) -> Array:
    return likeness + 1 + NOISE * np.eye(len(likeness))


def _inverse(covariance: Array) -> Array:
    """By Cholesky's method, which is less work than a general inverse."""
    root = dtrtri(dpotrf(covariance)[0])[0]
    return root @ root.T


def _tuned(start: Array, answers: Answers, targets: Array) -> Array:
    """A few steps up the marginal likelihood, which finds the questions that matter together and
    those that only repeat another. More steps would fit the noise.
    """
    rows, actions = targets.shape
    logs, travelled = np.zeros(len(start)), np.ones(len(start))
    for _ in range(STEPS):
        weights = start * np.exp(logs)
        likeness = _likeness(answers, weights)
        inverse = _inverse(_covariance(likeness))
        pulls = inverse @ targets
        strain = (pulls @ pulls.T * rows / (pulls * targets).sum() - inverse) * likeness
        apart = answers @ strain.sum(axis=1) - ((answers @ strain) * answers).sum(axis=1)
        slope = -apart * weights * actions - logs
        travelled += slope * slope
        logs += STRIDE * slope / np.sqrt(travelled)
    return start * np.exp(logs)
