"""The `knn` classifier."""

from collections.abc import Sequence

import numpy as np

from .fitted import Fitted
from .model import EVIDENCE_SHOWN, Evidence, Ranking
from .states import State, Value
from .table import Table
from .vectors import Reader, Vector, mean_and_spread

FARTHEST = 1e6  # standard deviations; keeps a wild value within float32
NEWNESS = 1e-4  # taken off the newest row's squared distance, so that the newer wins a tie


class Neighbours(Fitted):
    """The nearest states vote. Numbers are standardised, a missing one stands at the mean, and
    two different categories are as far apart as two typical values of a number.
    """

    def __init__(self, table: Table, neighbours: int) -> None:
        super().__init__("knn", table)
        self.reader = reader = Reader(table)
        self._count = min(neighbours, len(table))
        mean, spread = mean_and_spread(reader.numbers)
        flag_count = len(reader.owners) - reader.number_count
        self._mean = np.concatenate([mean, np.zeros(flag_count)])
        self._scale = np.concatenate([1 / spread, np.ones(flag_count)])
        lines = np.vstack([reader.numbers, *reader.flags])
        points = (lines.T - self._mean) * self._scale
        points[np.isnan(points)] = 0
        self.points = np.ascontiguousarray(points, dtype=np.float32)
        lengths = np.square(self.points, dtype=np.float64).sum(axis=1)
        self._half_lengths = (lengths - np.linspace(0, NEWNESS, len(table))) / 2
        self._labels = table.labels.tolist()

    def nearest(self, values: Sequence[Value]) -> list[int]:
        """The rows that vote, nearest first."""
        remoteness = self._remoteness(values)
        rows = remoteness.argpartition(self._count - 1)[: self._count].tolist()
        return sorted(rows, key=remoteness.item)

    def rank(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        values = self.reader.read(state)
        votes: dict[int, int] = {}  # nearest first, so the nearer action wins a tie
        for row in self.nearest(values):
            label = self._labels[row]
            votes[label] = votes.get(label, 0) + 1
        voted = sorted(votes, key=votes.__getitem__, reverse=True)
        choices = [(self.actions[label], votes[label] / self._count) for label in voted]
        choices += [(action, 0.0) for at, action in enumerate(self.actions) if at not in votes]
        return Ranking(choices, self, values)

    def explain(self, seen: Sequence[Value], action: str) -> Evidence:
        point = self.point(seen)
        neighbours = [
            {
                "id": self.table.ids.item(row),
                "action": self.actions[self._labels[row]],
                "distance": round(float(np.linalg.norm(self.points[row] - point)), 4),
            }
            for row in self.nearest(seen)
        ]
        voters = [neighbour["id"] for neighbour in neighbours if neighbour["action"] == action]
        return {"neighbours": neighbours, "demonstrations": voters or self.closest(seen, action)}

    def closest(self, values: Sequence[Value], action: str) -> list[int]:
        """The ids of the nearest demonstrations of one action."""
        return self.table.examples_of(action, -self._remoteness(values), EVIDENCE_SHOWN)

    def point(self, values: Sequence[Value]) -> Vector:
        point, complete = self.reader.vector(values)
        point -= self._mean
        point *= self._scale
        if not complete or np.vdot(point, point) > FARTHEST**2:
            point = np.nan_to_num(point).clip(-FARTHEST, FARTHEST)
        return point

    def _remoteness(self, values: Sequence[Value]) -> Vector:
        """Half of each squared distance, less a part that is the same for every row."""
        return self._half_lengths - self.points.dot(self.point(values).astype(np.float32))
