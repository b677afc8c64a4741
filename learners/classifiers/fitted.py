"""What the models that are fitted to a table have in common."""

from operator import itemgetter
from typing import Any

from ..data.table import Table
from .confidence import Calibrated
from .model import EVIDENCE_SHOWN, Choice, Evidence, Ranking
from .tree_arrays import Values, plain

_confidence = itemgetter(1)


class Fitted(Calibrated):
    def __init__(self, kind: str, table: Table) -> None:
        super().__init__(kind, table.actions, len(table), table.gains)
        self.table = table

    def ranking(self, probabilities: list[float], seen: Any) -> Ranking:
        return Ranking(best_first(self.actions, probabilities), self, seen)


def best_first(actions: tuple[str, ...], probabilities: list[float]) -> list[Choice]:
    """The sort is stable, so the commoner action wins a tie."""
    return sorted(zip(actions, probabilities, strict=False), key=_confidence, reverse=True)


def heaviest(weights: dict[str, float], values: Values) -> list[Evidence]:
    """The features that weighed most, for the action or (below zero) against it."""
    names = sorted(weights, key=lambda name: -abs(weights[name]))[:EVIDENCE_SHOWN]
    return [
        {"feature": name, "value": plain(values.get(name)), "weight": round(weights[name], 4)}
        for name in names
        if weights[name]
    ]
