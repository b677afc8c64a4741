"""Shares the ticks out among questions to the learners, for trees with `asks_per_tick`."""

from __future__ import annotations

from ...engine.clock import Clock

# A demonstration's own, one each for a classifier and a placer to take it in, and one to prepare.
_TICKS_TO_LEARN = 4


class Asks:
    """It counts questions and not time, so that runs stay repeatable."""

    running_state = ("_last", "_learned_by")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.start_again()

    def start_again(self) -> None:
        # The latest tick that is booked, and for how many.
        self._last, self._learned_by = (0, 0), 0

    @property
    def is_held_off(self) -> bool:
        return self._clock.tick < self._learned_by

    def hold_off(self) -> None:
        """A placer has something new to take in."""
        self._learned_by = self._clock.tick + _TICKS_TO_LEARN

    def book(self, most: int, can_wait: bool) -> int:
        """The tick for a question, if each may have `most`. First come, first served."""
        now = self._clock.tick
        tick, count = max(self._last, (now, 0), (self._learned_by, 0))
        if count >= most:
            tick, count = tick + 1, 0
        if can_wait or tick == now:
            self._last = tick, count + 1
        return tick if can_wait else now
