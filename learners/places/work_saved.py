"""Scores a helper that builds wherever the placer says that a place is wanted.

The person acts in the logged order, skipping what the helper has done. From their third place
on, the helper may use one free place after each. A right one saves the person an action. A wrong
one costs them one, and the helper is told.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..data.history import History
from ..data.states import Point
from ..scoring import Episode
from ..settings import PlacerSettings
from .placer import Placer

WARM_UP = 3
THRESHOLD = 0.5


class Help(NamedTuple):
    """How many places the episode used, and the helper's chance for each right and wrong one."""

    places: int
    right: list[float]
    wrong: list[float]


def work_saved(episodes: Sequence[Help]) -> dict[str, float]:
    """As shares of all the places in the log."""
    places = sum(each.places for each in episodes) or 1
    right = sum(len(each.right) for each in episodes) / places
    wrong = sum(len(each.wrong) for each in episodes) / places
    return {"right": right, "wrong": wrong, "saved": right - wrong}


def help_given(episode: Episode, places: Sequence[Point], placer: Placer | None = None) -> Help:
    """Only the first action at each place counts."""
    plan: dict[Point, str] = {}
    for row in episode:
        if row.place and places and len(row.place) == len(places[0]):
            plan.setdefault(row.place, row.action)
    placer = placer or Placer(History(), PlacerSettings(retrain_every=None), background=False)
    free, shown, given = dict.fromkeys([*places, *plan]), [], Help(len(plan), [], [])
    for place, action in plan.items():
        if place not in free:
            continue
        del free[place]
        shown.append(action)
        placer.saw(placer.history.record({}, action, place))
        if len(shown) < WARM_UP or not (offered := [each for each in places if each in free]):
            continue
        actions = list(dict.fromkeys(shown))
        chances = np.array([placer.wanted(each, offered) for each in actions])
        kind, at = divmod(int(chances.argmax()), len(offered))
        if (chance := float(chances[kind, at])) < THRESHOLD:
            continue
        if plan.get(offered[at]) == actions[kind]:
            del free[offered[at]]
            given.right.append(chance)
            placer.saw_other(actions[kind], offered[at])
        else:
            given.wrong.append(chance)
            placer.corrected(actions[kind], offered[at])
    return given
