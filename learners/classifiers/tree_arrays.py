"""Decision trees: scikit-learn fits them, and plain lists answer."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.states import LARGEST, State, as_number, tidy
from ..data.table import Table
from .model import Evidence

# Missing numbers sort below all others, so one split can set them apart.
MISSING = -1e30
# On one-hot actions a regressor makes the Gini split, and skips the slow checks on labels.
GINI = "squared_error"
Values = dict[str, Any]
# A split is (feature, category or None, threshold, left, right, node); a leaf is its node.
Branch = Any
Sample = NDArray[np.integer] | slice
EVERY_ROW = slice(None)


class Inputs:
    """A table as trees see it: a column for each number, and one for each category."""

    def __init__(self, table: Table) -> None:
        self.names: list[str] = []
        self.categories: list[str | None] = []
        lines: list[int] = []
        codes: list[int] = []
        for line, feature in enumerate(table.features):
            for code, category in enumerate(feature.categories or (None,)):
                self.names.append(feature.name)
                self.categories.append(category)
                lines.append(line)
                codes.append(-1 if category is None else code)
        values, wanted = table.values[lines], np.array(codes, dtype=np.intp)
        is_text = wanted >= 0
        values[is_text] = values[is_text] == wanted[is_text, None]
        values[np.isnan(values)] = MISSING
        if not lines:  # scikit-learn needs a column, though it will never split on this one
            values = np.zeros((1, len(table)))
            self.names.append("")
            self.categories.append(None)
        self.matrix = np.ascontiguousarray(values.T, dtype=np.float32)


class Grove:
    """Fitted trees, numbered as one run of nodes. Walking reads only the features on its path."""

    def __init__(self, table: Table, inputs: Inputs, estimators: list[Any]) -> None:
        self.table = table
        fitted = [estimator.tree_ for estimator in estimators]
        sizes = [tree.node_count for tree in fitted]
        starts = np.cumsum([0, *sizes[:-1]])
        homes = np.array([tree.apply(inputs.matrix) for tree in fitted]) + starts[:, None]
        self._homes = homes.astype(np.int32)  # each row's leaf in each tree, to keep evidence cheap
        shares = np.concatenate([tree.value.reshape(tree.node_count, -1) for tree in fitted])
        self.shares: NDArray[np.float64] = shares / shares.sum(axis=1, keepdims=True)
        """For each node, the share of each action among its demonstrations."""
        self.sizes = np.concatenate([tree.weighted_n_node_samples for tree in fitted])
        self._thresholds = np.concatenate([tree.threshold for tree in fitted])
        offsets = np.repeat(starts, sizes)
        columns = np.concatenate([tree.feature for tree in fitted])
        splits = np.flatnonzero(columns >= 0)[::-1]  # children come after their parents
        lefts = np.concatenate([tree.children_left for tree in fitted]) + offsets
        rights = np.concatenate([tree.children_right for tree in fitted]) + offsets
        self._names, self._columns = inputs.names, columns.astype(np.int32)
        self._depth = max(tree.max_depth for tree in fitted)
        self._parents = np.arange(len(columns), dtype=np.int32)  # A root is its own.
        self._parents[lefts[splits]] = self._parents[rights[splits]] = splits
        thresholds = _exact(self._thresholds[splits])
        # Each tree as tuples within tuples, which are quicker to walk than arrays.
        nodes: list[Branch] = list(range(len(self.sizes)))
        parts = (splits, columns[splits], thresholds, lefts[splits], rights[splits])
        for node, column, threshold, left, right in zip(*(p.tolist() for p in parts), strict=True):
            test = (inputs.names[column], inputs.categories[column], threshold)
            nodes[node] = (*test, nodes[left], nodes[right], node)
        self.roots = [nodes[start] for start in starts.tolist()]

    def leaves(self, state: State, values: Values) -> list[int]:
        """The leaf that each tree reaches. What is read from `state` is kept in `values`."""
        leaves = []
        numbers: dict[str, float] = {}
        value: Any
        for branch in self.roots:
            while branch.__class__ is tuple:
                name, category, threshold, left, right, _ = branch
                if name in numbers and category is None:
                    branch = left if numbers[name] <= threshold else right
                    continue
                if name in values:
                    value = values[name]
                else:
                    value = values[name] = state.get(name)
                if category is not None:
                    branch = right if value == category else left
                    continue
                if value.__class__ not in (float, int) or not -LARGEST < value < LARGEST:
                    value = tree_number(value)
                numbers[name] = value
                branch = left if value <= threshold else right
            leaves.append(branch)
        return leaves

    def path(self, root: Branch, values: Values) -> Iterable[tuple[Branch, int]]:
        """Each split that an earlier walk took in one tree, with the node that it led to."""
        branch = root
        while isinstance(branch, tuple):
            split = branch
            name, category, threshold, left, right, _ = split
            if category is None:
                branch = left if tree_number(values[name]) <= threshold else right
            else:
                branch = right if values[name] == category else left
            yield split, node_of(branch)

    def splits(self, root: Branch, values: Values) -> list[Evidence]:
        """The tests that held on the way down one tree."""
        found = []
        for (name, category, _, left, _, node), child in self.path(root, values):
            went_left = child == node_of(left)
            threshold = float(self._thresholds[node])
            if category is not None:
                test, against = ("is not" if went_left else "is"), category
            elif threshold < -LARGEST:
                test, against = ("is missing" if went_left else "is known"), None
            else:
                test, against = ("<=" if went_left else ">"), tidy(float(f"{threshold:.7g}"))
            split = {"feature": name, "value": plain(values[name]), "test": test}
            found.append({**split, "against": against, "examples": int(self.sizes[child])})
        return found

    def weights(self, leaves: list[int], action: str) -> dict[str, float]:
        """How much the splits on each feature raised the action's confidence."""
        way = [np.array(leaves)]
        for _ in range(self._depth):
            way.append(self._parents[way[-1]])
        nodes = np.concatenate(way)
        nodes = nodes[self._parents[nodes] != nodes]
        parents, shares = self._parents[nodes], self.shares[:, self.table.actions.index(action)]
        changes = (shares[nodes] - shares[parents]) / len(self.roots)
        weights: dict[str, float] = {}
        totals = np.bincount(columns := self._columns[parents], changes).tolist()
        for column in np.unique(columns).tolist():
            weights[self._names[column]] = weights.get(self._names[column], 0.0) + totals[column]
        return weights

    def closeness(self, leaves: list[int]) -> NDArray[np.float64]:
        """For each demonstration, how many of these leaves it falls in."""
        return (self._homes == np.array(leaves, dtype=np.int32)[:, None]).sum(axis=0)

    def shared_splits(self, values: Values) -> NDArray[np.float64]:
        """For each demonstration, how far down the first tree it goes the same way."""
        homes = self._homes[0]
        together, depths = np.ones(len(homes), dtype=bool), np.zeros(len(homes))
        for (_, _, _, _, right, _), child in self.path(self.roots[0], values):
            # Nodes are numbered depth first, so all on the left come before the right child.
            together &= (homes >= node_of(right)) == (child == node_of(right))
            depths += together
        return depths


def grow(
    table: Table,
    inputs: Inputs,
    samples: Iterable[Sample],
    generator: np.random.RandomState,
    **options: Any,
) -> list[Any]:
    """One scikit-learn tree for each sample of the rows."""
    from sklearn import config_context
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    if options["criterion"] == GINI:
        kind, targets = DecisionTreeRegressor, np.eye(len(table.actions))[table.labels]
    else:
        kind, targets = DecisionTreeClassifier, table.labels
        # Early in play there are few rows for each action, which is no mistake.
        warnings.filterwarnings("ignore", "The number of unique classes is greater", UserWarning)
    trees = []
    with config_context(skip_parameter_validation=True, assume_finite=True):
        for rows in samples:
            tree = kind(random_state=generator, **options)
            trees.append(tree.fit(inputs.matrix[rows], targets[rows], check_input=False))
    return trees


def node_of(branch: Branch) -> int:
    return branch[-1] if isinstance(branch, tuple) else branch


def tree_number(value: object) -> float:
    number = as_number(value)
    return number if number == number else MISSING


def plain(value: object) -> Any:
    """A feature's value as JSON can hold it."""
    if isinstance(value, str | bool):
        return value
    number = as_number(value)
    return tidy(number) if number == number else None


def _exact(thresholds: NDArray[np.float64]) -> NDArray[np.float64]:
    """scikit-learn rounds a value to float32 and then compares. These give the same side with no
    rounding: each is the largest float64 that rounds to no more than its threshold.
    """
    below = thresholds.astype(np.float32)
    below = np.where(below > thresholds, np.nextafter(below, np.float32(-np.inf)), below)
    middle = (below.astype(np.float64) + np.nextafter(below, np.float32(np.inf))) / 2
    return np.where(middle.astype(np.float32) == below, middle, np.nextafter(middle, -np.inf))
