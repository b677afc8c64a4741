"""Any scikit-learn classifier, as a plug-in registers it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..data.states import State, Value
from ..data.table import Table
from ..errors import LearningError
from .fitted import Fitted
from .knn import Neighbours
from .model import EVIDENCE_SHOWN, Evidence, Ranking


class Plugged(Fitted):
    """The estimator sees what `knn` sees: standardised numbers with no gaps, and one-hot
    categories. It cannot say why, so its evidence is the action's nearest demonstrations.
    """

    def __init__(self, kind: str, table: Table, make: Callable[[], Any], seed: int) -> None:
        super().__init__(kind, table)
        self._nearest = Neighbours(table, EVIDENCE_SHOWN)
        self._space = self._nearest.space
        self._estimator = None
        if len(self.actions) == 1 or not table.features:
            return  # many estimators refuse these, and there is nothing to learn but the shares
        try:
            estimator = make()
            settings = estimator.get_params()
            unseeded = [name for name in settings if name.split("__")[-1] == "random_state"]
            estimator.set_params(**{name: seed for name in unseeded if settings[name] is None})
            estimator.fit(self._space.points, table.labels)
            self._estimator = estimator
            self._probabilities(self._space.points[:1])  # so that a fault shows now, not in play
        except Exception as error:
            raise LearningError(f"the classifier {kind} could not be fitted: {error}") from error

    def guess(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        values = self._space.reader.read(state)
        point = self._space.point(values).astype(np.float32)
        try:
            return self.ranking(self._probabilities(point[None, :]), values)
        except Exception as error:
            raise LearningError(f"the classifier {self.kind} could not answer: {error}") from error

    def explain(self, seen: Sequence[Value], action: str) -> Evidence:
        return {"demonstrations": self._nearest.closest(seen, action)}

    def _probabilities(self, row: Any) -> list[float]:
        shares = np.bincount(self.table.labels) / len(self.table)
        if self._estimator is None:
            return shares.tolist()
        if not hasattr(self._estimator, "predict_proba"):
            return np.eye(len(self.actions))[self._estimator.predict(row)[0]].tolist()
        answer = self._estimator.predict_proba(row)[0]
        return (answer if np.isfinite(answer).all() else shares).tolist()
