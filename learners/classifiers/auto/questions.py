"""Yes-or-no questions about a state, such as `gold > 120` and `enemy is zombie`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.states import LARGEST
from ...data.table import Table
from ..tree_arrays import MISSING, Values, tree_number

CUTS = 8  # for one number

Answers = NDArray[np.float64]
"""1 for yes and 0 for no."""


class Question(NamedTuple):
    """Whether the feature has this `category` or, with none, is above `threshold`."""

    feature: str
    category: str | None
    threshold: float


class Questions:
    """The `most` questions that tell most about the action, best first.

    `answers` has a line for each and a column for each demonstration. `worth` adds up to 1.
    """

    def __init__(self, table: Table, most: int) -> None:
        asked, lines, siblings = [], [], []
        for feature, values in zip(table.features, table.values, strict=True):
            if feature.categories:
                codes = [0] if _is_either_or(feature.categories, values) else None
                codes = np.array(codes or range(len(feature.categories)))
                found = [Question(feature.name, feature.categories[code], 0) for code in codes]
                lines.append(values == codes[:, None])
            else:
                values = np.where(np.isnan(values), MISSING, values)
                cuts = _cuts(values)
                found = [Question(feature.name, None, cut) for cut in cuts.tolist()]
                lines.append(values > cuts[:, None])
            asked += found
            siblings += [len(found)] * len(found)
        answers = np.vstack([np.zeros((0, len(table))), *lines])
        # A feature with many questions should not count many times over.
        worth = np.maximum(_telling(answers, table) - 1, 1e-3) / np.array(siblings) ** 0.25
        kept = np.argsort(-worth.round(9), kind="stable")[:most]
        self.asked = [asked[at] for at in kept.tolist()]
        self.answers: Answers = answers[kept]
        self.worth: NDArray[np.float64] = worth[kept] / worth[kept].sum()
        self._usual = self.answers.mean(axis=1)
        self.features = list(dict.fromkeys(question.feature for question in self.asked))

    def ask(self, values: Values) -> Answers:
        """`values` holds each of `features`."""
        answers = []
        for name, category, threshold in self.asked:
            value = values[name]
            if category is not None:
                answers.append(value == category)
            elif value.__class__ in (float, int) and -LARGEST < value < LARGEST:
                answers.append(value > threshold)
            else:
                answers.append(tree_number(value) > threshold)
        return np.array(answers, dtype=np.float64)

    def without(self, features: Sequence[str], answers: Answers) -> Answers:
        """With the average answer to each question about these features."""
        is_open = [question.feature in features for question in self.asked]
        return np.where(is_open, self._usual, answers)


def _is_either_or(categories: Sequence[str], values: NDArray[np.float64]) -> bool:
    return len(categories) == 2 and not np.isnan(values).any()


def _cuts(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Halfway between neighbouring values, at about equal counts."""
    ordered = np.sort(values)
    rises = np.flatnonzero(ordered[1:] != ordered[:-1])
    if len(rises) > CUTS:
        marks = np.arange(1, CUTS + 1) * len(values) // (CUTS + 1) - 1
        rises = rises[sorted(set(np.minimum(rises.searchsorted(marks), len(rises) - 1).tolist()))]
    return (ordered[rises] + ordered[rises + 1]) / 2


def _telling(answers: Answers, table: Table) -> NDArray[np.float64]:
    """How much of the actions' variance each question explains, where chance explains 1."""
    rows = len(table)
    gaps = np.eye(len(table.actions))[table.labels]
    gaps -= gaps.mean(axis=0)
    yes = answers.sum(axis=1)
    explained = np.square(answers @ gaps).sum(axis=1) * rows / np.maximum(yes * (rows - yes), 1)
    return explained * (rows - 1) / max(np.square(gaps).sum(), 1e-9)
