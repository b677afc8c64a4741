"""The `knn` classifier."""

from collections.abc import Sequence

import numpy as np

from ..data.states import State, Value
from ..data.table import Table
from ..data.vectors import Space, Vector
from .fitted import Fitted
from .model import EVIDENCE_SHOWN, Evidence, Ranking

NEWNESS = 1e-4  # taken off the newest row's squared distance, so that the newer wins a tie


class Neighbours(Fitted):
    """The nearest states vote, on scaled features."""

    def __init__(self, table: Table, neighbours: int) -> None:
        super().__init__("knn", table)
        self.space = Space(table)
        self._count = min(neighbours, len(table))
        lengths = np.square(self.space.points, dtype=np.float64).sum(axis=1)
        self._half_lengths = (lengths - np.linspace(0, NEWNESS, len(table))) / 2
        self._labels = table.labels.tolist()

    def nearest(self, values: Sequence[Value]) -> list[int]:
        """The rows that vote, nearest first."""
        remoteness = self._remoteness(values)
        rows = remoteness.argpartition(self._count - 1)[: self._count].tolist()
        return sorted(rows, key=remoteness.item)

    def guess(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        values = self.space.reader.read(state)
        votes: dict[int, int] = {}  # nearest first, so the nearer action wins a tie
        for row in self.nearest(values):
            label = self._labels[row]
            votes[label] = votes.get(label, 0) + 1
        voted = sorted(votes, key=votes.__getitem__, reverse=True)
        choices = [(self.actions[label], votes[label] / self._count) for label in voted]
        choices += [(action, 0.0) for at, action in enumerate(self.actions) if at not in votes]
        return Ranking(choices, self, values)

    def explain(self, seen: Sequence[Value], action: str) -> Evidence:
        point = self.space.point(seen)
        neighbours = [
            {
                "id": self.table.ids.item(row),
                "action": self.actions[self._labels[row]],
                "distance": round(float(np.linalg.norm(self.space.points[row] - point)), 4),
            }
            for row in self.nearest(seen)
        ]
        voters = [neighbour["id"] for neighbour in neighbours if neighbour["action"] == action]
        return {"neighbours": neighbours, "demonstrations": voters or self.closest(seen, action)}

    def closest(self, values: Sequence[Value], action: str) -> list[int]:
        """The ids of the nearest demonstrations of one action."""
        return self.table.examples_of(action, -self._remoteness(values), EVIDENCE_SHOWN)

    def _remoteness(self, values: Sequence[Value]) -> Vector:
        """Half of each squared distance, less a part that is the same for every row."""
        return self._half_lengths - self.space.points.dot(
            self.space.point(values).astype(np.float32)
        )
