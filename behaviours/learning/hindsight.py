"""The player's facts over the last few seconds, for an action that is reported only as it ends."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from ...engine.clock import Clock
from ...engine.contract import Place
from .features import Paths, State, own_place

SECONDS = 30
# A tick, the player's features on it, and where the player stood.
Then = tuple[int, Mapping[str, Any], Place | None]


class Hindsight:
    running_state = ("_names", "_moments")

    def __init__(self, clock: Clock, paths: Paths) -> None:
        self._clock, self._paths = clock, paths
        self.seconds: float = SECONDS
        # Facts that came only with the last action may be stale, so they are not kept.
        self.is_told = False
        self.start_again()

    def start_again(self) -> None:
        self._names = tuple(self._paths)
        # The tick on which each came to hold, where the player was, and the features' values.
        self._moments: list[tuple[int, Place | None, tuple[Any, ...]]] = []

    def look(self, player: Any) -> None:
        if not (self.is_told and self.seconds):
            return
        moments, tick = self._moments, self._clock.tick
        now = own_place(player), tuple(map(State(player, self._paths).get, self._names))
        if not moments or moments[-1][1:] != now:
            moments.append((tick, *now))
        oldest = tick - self.seconds * self._clock.ticks_per_second
        while len(moments) > 1 and moments[1][0] <= oldest:
            del moments[0]

    def tick_of(self, ago: float) -> int:
        if not 0 <= ago <= self.seconds:
            limit = f"{self.seconds:g} seconds, which is the party's hindsight"
            raise ValueError(f"ago must be from 0 to {limit}, not {ago!r}")
        return self._clock.tick - round(ago * self._clock.ticks_per_second)

    def at(self, tick: int) -> Then | None:
        """Before the first moment that is kept, things are taken to have been as they were then."""
        if not self._moments:
            return None
        position = max(0, bisect_right(self._moments, tick, key=itemgetter(0)) - 1)
        _, place, values = self._moments[position]
        then = dict(zip(self._names, values, strict=True))
        return tick, {name: then.get(name) for name in self._paths}, place
