"""What has been done where in this episode, by the player and by helpers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ...data.states import Point

KEPT = 80  # of each action, which bounds the cost of a query
KIN_REACH, KIN_SHARE = 2.5, 1 / 3


class Mark(NamedTuple):
    """An action's first use of a place. A helper's has no `id`, and the `chance` that it was
    wanted. One that `is_fresh` did not come on top of other work, as a repair does.
    """

    action: str
    place: Point
    id: int | None
    chance: float
    is_fresh: bool
    is_used_again: bool = False


def share_fresh(marks: Sequence[Mark], action: str) -> float:
    own = [mark.is_fresh for mark in marks if mark.action == action and mark.id is not None]
    return sum(own) / (len(own) or 1)


def kin_of(marks: Sequence[Mark], action: str) -> frozenset[str]:
    """The actions that go into one shape with this one, as the towers in a wall do."""
    places: dict[str, list[Point]] = {}
    for mark in marks:
        if mark.is_fresh:
            places.setdefault(mark.action, []).append(mark.place)
    own, kin = np.array(places.pop(action)), {action}
    for other, theirs in zip(places, map(np.array, places.values()), strict=True):
        is_near = cdist(own, theirs, "chebyshev") < KIN_REACH * spacing(np.vstack([own, theirs]))
        near_theirs, near_own = (np.count_nonzero(is_near.any(axis)) for axis in (1, 0))
        if max(near_theirs / len(own), near_own / len(theirs)) >= KIN_SHARE:
            kin.add(other)
    return frozenset(kin)


def on_earlier_work(marks: Sequence[Mark], action: str) -> dict[Point, float]:
    """For each place in use: how often the player comes back with this action to the like."""
    own = {mark.place: mark for mark in marks if mark.action == action}
    players = [mark for mark in marks if mark.id is not None and mark.is_fresh]
    counts = Counter(mark.action for mark in players)
    visited = Counter(mark.action for mark in players if mark.place in own)
    chances = {
        mark.place: visited[mark.action] / (counts[mark.action] + 1)
        for mark in marks
        if mark.is_fresh
    }
    again = sum(mark.is_used_again for mark in own.values()) / (len(own) + 1)
    return chances | dict.fromkeys(own, again)


def spacing(places: Sequence[Point] | np.ndarray) -> float:
    gaps = cdist(places, places, "chebyshev")
    return float(gaps[gaps > 0].min()) if gaps.any() else 1.0
