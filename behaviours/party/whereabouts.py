"""What the player is at or on the way to, which a `claim` leaves to them."""

from __future__ import annotations

import math
from typing import Any

from ...engine.clock import Clock
from ...engine.contract.places import Place, place_of
from ..learning.features import own_place

# Distances, in tiles: what counts as the same place, and as having arrived.
_SAME, _REACH = 0.5, 1.5
# A goal is given up once the player has not been at it, or come nearer, for this long.
_PATIENCE_SECONDS = 3
# With no goal, a player is bound for whatever they walk straight at and will reach this soon.
_SOON_SECONDS = 3
_STRAIGHTNESS = 0.9


class Whereabouts:
    """The goal is the target of the player's latest action. Nothing is tracked until some tree
    has a `claim`, and sets `is_wanted`."""

    running_state = ("_action", "_goal", "_lapses", "_has_arrived", "_track")

    def __init__(self, clock: Clock) -> None:
        self._clock, self.is_wanted = clock, False
        self.start_again()

    def start_again(self) -> None:
        self.saw("", None)
        # Where the player was on each tick of the last second.
        self._track: list[Place] = []

    def saw(self, action: str, target: Any) -> None:
        is_followed = self.is_wanted and hasattr(target, "place")
        self._action, self._goal = action, target if is_followed else place_of(target)
        self._lapses, self._has_arrived = self._clock.after(_PATIENCE_SECONDS), False

    def look(self, player: Any) -> None:
        if not self.is_wanted:
            return
        track, here, goal = self._track, own_place(player), place_of(self._goal)
        if here is not None and goal is not None and len(here) == len(goal):
            gap = math.dist(here, goal)
            is_nearer = bool(track) and gap < math.dist(track[-1], goal)
            if gap <= _REACH or (is_nearer and not self._has_arrived):
                self._lapses = self._clock.after(_PATIENCE_SECONDS)
            self._has_arrived |= gap <= _REACH
        if self._clock.tick > self._lapses:
            self._goal = None
        self._track = [] if here is None else [*track[-self._clock.ticks_per_second :], here]

    def objection(self, action: str, target: Any, player: Any, own_facts: Any) -> str | None:
        """Once the player has arrived, other work on their goal is free, such as its next step."""
        place, me = place_of(target), getattr(player, "me", None)
        if place is None or target is me or target is getattr(own_facts, "player", None):
            return None
        goal = place_of(self._goal) if self._clock.tick <= self._lapses else None
        if goal is not None and _gap(place, goal) <= _SAME:
            if not self._has_arrived:
                return "the player is on the way there"
            if action == self._action:
                return "the player is at work there"
        # In a tree test there is one set of facts, so `me` is the companion.
        if not self._track or player is own_facts:
            return None
        before, here = self._track[0], self._track[-1]
        gap, pace = _gap(here, place), math.dist(before, here)
        if gap <= _SAME:
            return "the player is there"
        is_ahead = _gap(before, place) - gap >= _STRAIGHTNESS * pace and gap <= _SOON_SECONDS * pace
        is_bound_elsewhere = goal is not None and not self._has_arrived
        return "the player is on the way there" if is_ahead and not is_bound_elsewhere else None


def _gap(a: Place, b: Place) -> float:
    return math.dist(a, b) if len(a) == len(b) else math.inf
