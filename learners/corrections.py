"""What the player would not have a companion do, and how far that tells against doing it again."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from .data.history import Snapshot
from .data.states import LARGEST, Point, State, Value, as_number, as_point, tidy
from .errors import require

How = Literal["undone", "stopped", "not_now", "cleared"]
# In the very state in which it was made, a fresh correction takes this share of a confidence.
_STRENGTH = 0.7
# A fact that differs by two standard deviations is as different as one can be.
_FURTHEST = 4.0


class Correction(NamedTuple):
    """The player has undone, stopped or refused `who`'s `action`. With no `who`, they have only
    cleared away something else, such as their own work.

    No plan does the `barred` actions at its `place` on its `level`. Its `weight` against the action
    fades from 1 as the player does that themself. `state` is what the companion saw, as JSON.
    """

    id: int
    action: str
    place: Point | None
    who: str | None
    how: How
    time: float
    barred: tuple[str, ...] = ()
    weight: float = 1.0
    state: str = "{}"
    level: str = ""

    def to_json(self) -> dict[str, Any]:
        """Without its id, which is a run's own."""
        data = self._asdict() | {"state": json.loads(self.state), "barred": list(self.barred)}
        data["place"] = self.place and list(self.place)
        del data["id"]
        return data

    @classmethod
    def from_json(cls, id: int, data: Mapping[str, Any]) -> "Correction":
        level = data.get("level", "")
        words = [data["action"], data["who"], data["how"], level, *data["barred"]]
        is_whole = all(isinstance(each, str) for each in words) and 0 <= data["weight"] <= 1
        require(is_whole and isinstance(data["state"], dict), "a correction is damaged")
        place = None if data["place"] is None else as_point(data["place"])
        did = (data["action"], place, data["who"], data["how"], float(data["time"]))
        return cls(id, *did, tuple(data["barred"]), data["weight"], packed(data["state"]), level)


def packed(state: State) -> str:
    """As one text, which is quick to save."""
    values = ((name, _plain(value)) for name, value in state.items())
    return json.dumps({k: v for k, v in values if v is not None}, separators=(",", ":"))


class Spread:
    """How much each fact varies in the player's states, so that all can be measured alike."""

    def __init__(self, snapshot: Snapshot) -> None:
        import numpy as np

        from .data.table import cells_of

        cells = cells_of(snapshot)
        lowest = np.fmin.reduce(cells, initial=math.inf)
        varying = np.flatnonzero((cells > lowest).any(axis=0)).tolist()
        variances = np.nanvar(cells[:, varying], axis=0).tolist() if varying else []
        self._variances: dict[str, float] = {}
        for at, variance in zip(varying, variances, strict=True):
            if (column := snapshot.columns[at]).kind == "text":
                counts = Counter(code for code in cells[:, at].tolist() if code == code)
                variance = (1 - sum(n * n for n in counts.values()) / counts.total() ** 2) / 2
            if variance > 0:
                self._variances[column.name] = variance

    def likeness(self, then: Mapping[str, Value], now: Mapping[str, Value]) -> float:
        """1 for the same state, and about 0.4 for two of the player's drawn at random."""
        total, count = 0.0, 0
        for name, old in then.items():
            new, variance = now.get(name), self._variances.get(name)
            if new == old:
                count += variance is not None
            elif variance is None or new is None:
                total, count = total + _FURTHEST, count + 1
            else:
                is_text = isinstance(old, str) or isinstance(new, str)
                gap = 1 if is_text else (old - new) ** 2  # pyright: ignore[reportOperatorIssue, reportOptionalOperand]
                total, count = total + min(gap / variance, _FURTHEST), count + 1
        return math.exp(-total / count / 2) if count else 1.0


def discounts(corrections: Iterable[Correction], state: State, spread: Spread) -> dict[str, float]:
    """For each corrected action, what its confidence in this state is to be multiplied by."""
    now, found = {name: _plain(value) for name, value in state.items()}, {}
    for each in corrections:
        against = _STRENGTH * each.weight * spread.likeness(_unpacked(each.state), now)
        found[each.action] = found.get(each.action, 1.0) * (1 - against)
    return found


@lru_cache(256)
def _unpacked(state: str) -> Mapping[str, Value]:
    return {name: _plain(value) for name, value in json.loads(state).items()}


def _plain(value: object) -> Value:
    if isinstance(value, str) or (type(value) is int and -LARGEST < value < LARGEST):
        return value
    return None if math.isnan(number := as_number(value)) else tidy(number)
