"""The state models in the `auto` blend."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.history import Demonstration
from ...data.states import State
from ...data.table import Table
from ...data.vectors import Space
from ..tree_arrays import EVERY_ROW, GINI, Grove, Inputs, Values, grow
from .forks import Forks, widened
from .likeness import Likeness
from .questions import Answers, Questions
from .tallies import Tallies

PREVIOUS = ("previous action", "action before that")
NO_ACTION = "no action yet"

MOST_FEATURES = 64
MOST_QUESTIONS = 64
MOST_COLUMNS_TRIED = 24
MOST_ROWS = 1_000  # for one tree
FEWEST_TREES, MOST_TREES = 6, 24  # of each style
WORK = 96_000  # trees x rows x columns tried, for each style

LINEAR_FEATURES = 24
LINEAR_PENALTY = 15.0
LINEAR_SHARPNESS = 4.0


@dataclass(frozen=True, slots=True)
class Style:
    """One way to grow trees. Random cuts suit smooth habits and best cuts suit rules; deep trees
    suit a consistent player and pruned ones an erratic player.
    """

    name: str
    splitter: str
    share_tried: float
    smallest_leaf: int
    sees_previous: bool


STYLES = (
    Style("extra trees", "random", 1 / 3, 1, sees_previous=True),
    Style("pruned forest", "best", 1 / 2, 3, sees_previous=False),
)


class Reading(NamedTuple):
    """What the experts made of one state."""

    values: Values
    leaves: list[int]
    answers: Answers


class Experts:
    """The models that read the state and the two previous actions."""

    NAMES = (*(style.name for style in STYLES), "likeness", "forks", "tallies", "linear")

    def __init__(
        self, table: Table, rows: Sequence[Demonstration], generator: np.random.RandomState
    ) -> None:
        self.table = _with_previous(_most_informative(table, MOST_FEATURES), rows)
        inputs = Inputs(self.table)
        tried = min(len(inputs.names) / 2, MOST_COLUMNS_TRIED)
        affordable = int(WORK / (min(len(table), MOST_ROWS) * tried))
        self._trees = min(max(affordable, FEWEST_TREES), MOST_TREES)
        self.estimators = [
            tree for style in STYLES for tree in self._grow(style, inputs, generator)
        ]
        self.grove = Grove(self.table, inputs, self.estimators)
        self._votes, self._voters = self.grove.shares / self._trees, self.grove.sizes.copy()

        targets = np.eye(len(table.actions))[table.labels]
        self._questions = Questions(self.table, MOST_QUESTIONS)
        self._likeness = Likeness(self._questions, targets)
        lasts = [_last_two(row.previous)[0] for row in rows]
        self._forks = Forks(lasts, self._questions.answers, targets)
        few = _with_previous(_most_informative(table, LINEAR_FEATURES), rows)
        self._linear = _Linear(few, targets)
        self._always_read = list(dict.fromkeys([*self._questions.features, *self._linear.features]))
        facts = [name for name in self._always_read if name not in PREVIOUS]
        self._tallies = Tallies(self.table, facts, lasts, targets)

    def read(self, state: State, previous: Sequence[str]) -> Reading:
        values: Values = dict(zip(PREVIOUS, _last_two(previous), strict=True))
        for name in self._always_read:
            if name not in values:
                values[name] = state.get(name)
        answers = self._questions.ask(values)
        return Reading(values, self.grove.leaves(state, values), answers)

    def guess(self, reading: Reading, guesses: NDArray[np.float64]) -> None:
        """Fill in a line of `guesses` for each of `NAMES`."""
        values, leaves, answers = reading
        unknown = [name for name in PREVIOUS if values[name] == NO_ACTION]
        votes = self._votes.take(leaves, axis=0).reshape(len(STYLES), self._trees, -1)
        found = (
            *votes.sum(axis=1),
            self._likeness.guess(self._questions.without(unknown, answers) if unknown else answers),
            self._forks.guess(values[PREVIOUS[0]], answers),
            self._tallies.guess(values[PREVIOUS[0]], values),
            self._linear.guess(values),
        )
        for line, shares in enumerate(found):
            guesses[line, : len(shares)] = shares

    def count(self, reading: Reading, label: int) -> None:
        """Add a demonstration to the counts in the trees' leaves, and to the forks and tallies."""
        values, leaves, answers = reading
        self._votes = widened(self._votes, label + 1)
        self._voters[leaves] += 1
        shares = 1 / self._voters[leaves]
        self._votes[leaves] *= 1 - shares[:, None]
        self._votes[leaves, label] += shares / self._trees
        self._forks.add(values[PREVIOUS[0]], answers, label)
        self._tallies.add(values[PREVIOUS[0]], values, label)

    def _grow(self, style: Style, inputs: Inputs, generator: np.random.RandomState) -> list[object]:
        rows = len(self.table)
        samples = [EVERY_ROW] * self._trees
        if style.splitter == "best" or rows > MOST_ROWS:
            samples = generator.randint(rows, size=(self._trees, min(rows, MOST_ROWS)))
        if not style.sees_previous:
            inputs = copy(inputs)
            inputs.matrix = inputs.matrix * [
                np.float32(name not in PREVIOUS) for name in inputs.names
            ]
        return grow(
            self.table,
            inputs,
            samples,
            generator,
            criterion=GINI,
            splitter=style.splitter,
            max_features=min(ceil(style.share_tried * len(inputs.names)), MOST_COLUMNS_TRIED),
            min_samples_leaf=style.smallest_leaf,
        )


class _Linear:
    """Ridge regression, for a player who weighs many things at once."""

    def __init__(self, table: Table, targets: NDArray[np.float64]) -> None:
        self._space = Space(table, scale_flags=False)  # so the penalty holds rare categories back
        self.features = self._space.reader.names
        points = self._space.points.astype(np.float64)
        centred = points - points.mean(axis=0)
        costs = centred.T @ centred + LINEAR_PENALTY * np.eye(points.shape[1])
        self._slopes = LINEAR_SHARPNESS * np.linalg.solve(costs, centred.T @ targets)
        self._base = LINEAR_SHARPNESS * targets.mean(axis=0) - points.mean(axis=0) @ self._slopes

    def guess(self, values: Values) -> NDArray[np.float64]:
        logs = self._space.point(self._space.reader.read(values)).dot(self._slopes) + self._base
        odds = np.exp(logs - logs.max())
        return odds / odds.sum()


def _most_informative(table: Table, most: int) -> Table:
    names = set(list(table.gains)[:most])
    lines = [line for line, feature in enumerate(table.features) if feature.name in names]
    features = tuple(table.features[line] for line in lines)
    return replace(table, features=features, values=table.values[lines])


def _with_previous(table: Table, rows: Sequence[Demonstration]) -> Table:
    pairs = [_last_two(row.previous) for row in rows]
    for back, name in enumerate(PREVIOUS):
        table = table.with_text(name, [pair[back] for pair in pairs])
    return table


def _last_two(previous: Sequence[str]) -> tuple[str, str]:
    before, last = (NO_ACTION, NO_ACTION, *previous[-2:])[-2:]
    return last, before
