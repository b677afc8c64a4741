"""What has been done where, by the player and by helpers, and what the player has objected to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ..data.states import Point

KEPT = 96  # of each action, which bounds the cost of a query
REACH = 3.0  # of an objection, in units of the usual spacing


class Mark(NamedTuple):
    """A helper's has no `id`, and the `chance` that it was wanted. `uses` counts the returns."""

    action: str
    place: Point
    id: int | None
    chance: float = 1.0
    uses: int = 1


def welcome(
    places: Sequence[Sequence[float]], missed: Sequence[Point], done: Sequence[Point]
) -> np.ndarray:
    """From 1 down to 0, as the misses round each place outnumber the player's own work there."""
    unit = spacing([*done, *missed]) if len(done) > 1 else 1.0

    def nearness(others: Sequence[Point]) -> np.ndarray:
        return np.exp(-cdist(places, others, "sqeuclidean") / (2 * (REACH * unit) ** 2))

    against = nearness(missed)
    trust = 0.3 + (2 * nearness(done).sum(axis=1) if done else 0)
    return trust / (trust + against.sum(axis=1) ** 2) * (against.max(axis=1) < 1)


def spacing(places: Sequence[Point]) -> float:
    gaps = cdist(places, places, "chebyshev")
    return float(gaps[gaps > 0].min()) if gaps.any() else 1.0
