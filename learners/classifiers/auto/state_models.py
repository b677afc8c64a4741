"""The state models in the `auto` blend."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...data.history import Demonstration
from ...data.states import State
from ...data.table import Table
from ...data.vectors import Space
from ..tree_arrays import EVERY_ROW, GINI, Grove, Inputs, Values, grow

PREVIOUS = ("previous action", "action before that")
NO_ACTION = "nothing"

MOST_FEATURES = 64
MOST_COLUMNS_TRIED = 24
MOST_ROWS = 1_000  # for one tree
FEWEST_TREES, MOST_TREES = 4, 16  # of each style
WORK = 64_000  # trees x rows x columns tried, for each style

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


STYLES = (
    Style("extra trees", "random", 1 / 3, 1),
    Style("pruned extra trees", "random", 2 / 3, 3),
    Style("forest", "best", 1 / 4, 1),
    Style("pruned forest", "best", 1 / 2, 5),
)


class Experts:
    """Four small forests and a linear model, on the state and the two previous actions."""

    NAMES = (*(style.name for style in STYLES), "linear")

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
        self._votes = self.grove.shares / self._trees

        few = _with_previous(_most_informative(table, LINEAR_FEATURES), rows)
        self._space = Space(few, scale_flags=False)  # so the penalty holds rare categories back
        points = self._space.points.astype(np.float64)
        targets = np.eye(len(table.actions))[table.labels]
        centred = points - points.mean(axis=0)
        costs = centred.T @ centred + LINEAR_PENALTY * np.eye(points.shape[1])
        self._slopes = LINEAR_SHARPNESS * np.linalg.solve(costs, centred.T @ targets)
        self._base = LINEAR_SHARPNESS * targets.mean(axis=0) - points.mean(axis=0) @ self._slopes

    def guess(self, state: State, previous: Sequence[str], guesses: NDArray[np.float64]) -> Values:
        """Fill in a line of `guesses` for each of `NAMES`, and return the values read."""
        values: Values = dict(zip(PREVIOUS, _last_two(previous), strict=True))
        votes = self._votes.take(self.grove.leaves(state, values), axis=0)
        guesses[:-1] = votes.reshape(len(STYLES), self._trees, -1).sum(axis=1)
        reader = self._space.reader
        for name in reader.names:
            if name not in values:
                values[name] = state.get(name)
        logs = self._space.point(reader.read(values)).dot(self._slopes) + self._base
        odds = np.exp(logs - logs.max())
        guesses[-1] = odds / odds.sum()
        return values

    def _grow(self, style: Style, inputs: Inputs, generator: np.random.RandomState) -> list[object]:
        rows = len(self.table)
        samples = [EVERY_ROW] * self._trees
        if style.splitter == "best" or rows > MOST_ROWS:
            samples = generator.randint(rows, size=(self._trees, min(rows, MOST_ROWS)))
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
