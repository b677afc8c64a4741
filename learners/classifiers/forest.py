"""The classifiers made of trees: `tree` and `forest`."""

from collections.abc import Sequence

import numpy as np

from ..data.states import State
from ..data.table import Table
from .confidence import Temper
from .fitted import Fitted, heaviest
from .model import EVIDENCE_SHOWN, Choice, Evidence, Ranking
from .tree_arrays import EVERY_ROW, GINI, Grove, Inputs, Values, grow, node_of

SMALLEST_SAMPLE = 10
COLUMNS_TRIED = 24  # at each split, so that a wide state costs little more than a narrow one


class Tree(Fitted):
    """One tree, split by information gain. Its leaf gives the confidences; actions that tie
    there are ordered by the leaf's parent, then by its grandparent, and so on.
    """

    def __init__(self, table: Table, generator: np.random.RandomState) -> None:
        super().__init__("tree", table)
        inputs = Inputs(table)
        self.estimators = grow(table, inputs, [EVERY_ROW], generator, criterion="entropy")
        self._grove = Grove(table, inputs, self.estimators)
        self._choices: dict[int, tuple[Choice, ...]] = {}
        shares = self._grove.shares.tolist()
        waiting = [(self._grove.roots[0], range(len(self.actions)))]
        while waiting:
            branch, inherited = waiting.pop()
            own = shares[node_of(branch)]
            order = sorted(inherited, key=own.__getitem__, reverse=True)
            if isinstance(branch, tuple):
                _, _, _, left, right, _ = branch
                waiting += [(left, order), (right, order)]
            else:
                self._choices[branch] = tuple((self.actions[at], own[at]) for at in order)

    def guess(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        values: Values = {}
        return Ranking(self._choices[self._grove.leaves(state, values)[0]], self, values)

    def explain(self, seen: Values, action: str) -> Evidence:
        grove = self._grove
        return {
            "splits": grove.splits(grove.roots[0], seen),
            "demonstrations": self.table.examples_of(
                action, grove.shared_splits(seen), EVIDENCE_SHOWN
            ),
        }


class Forest(Fitted):
    """Several trees, ranked by their mean probability. Each sees its own sample of the rows, drawn
    with replacement.
    """

    EXPECTED = Temper(1.5, 0.1)

    def __init__(
        self, table: Table, trees: int, sample: float, generator: np.random.RandomState
    ) -> None:
        super().__init__("forest", table)
        rows, inputs = len(table), Inputs(table)
        size = max(round(sample * rows), min(rows, SMALLEST_SAMPLE))
        samples = generator.randint(rows, size=(trees, size))
        tried = min(len(inputs.names), COLUMNS_TRIED)
        self.estimators = grow(
            table, inputs, samples, generator, criterion=GINI, max_features=tried
        )
        self._grove = Grove(table, inputs, self.estimators)
        self._votes = self._grove.shares / trees

    def guess(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        values: Values = {}
        votes = self._votes.take(self._grove.leaves(state, values), axis=0)
        return self.ranking(np.add.reduce(votes).tolist(), values)

    def explain(self, seen: Values, action: str) -> Evidence:
        grove = self._grove
        leaves = grove.leaves(seen, seen)
        votes = grove.shares[leaves].argmax(axis=1) == self.actions.index(action)
        closeness = grove.closeness(leaves)
        return {
            "trees": len(leaves),
            "votes": int(votes.sum()),
            "features": heaviest(grove.weights(leaves, action), seen),
            "demonstrations": self.table.examples_of(action, closeness, EVIDENCE_SHOWN),
        }
