"""Turns the seconds between frames into ticks."""

import time
from collections.abc import Callable

SPEEDS = (1, 2, 4, 8, 16)
# The most that a frame spends on ticks. A slower game runs slower instead of freezing.
TICK_BUDGET_SECONDS = 0.005
LONGEST_FRAME_SECONDS = 0.1
# With fewer ticks than this to a frame, the frame after a tick seldom has one.
_SPARSE = 0.6


class Pace:
    def __init__(self, ticks_per_second: int) -> None:
        self._ticks_per_second = ticks_per_second
        self.speed = SPEEDS[0]
        self.paused = False
        self.between = 1.0
        """How much of the time from one tick to the next has passed."""
        self.is_busy = False
        """Whether this frame has run a tick and the next will not: what can wait, should."""

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def change_speed(self, steps: int) -> None:
        index = SPEEDS.index(self.speed) + steps
        self.speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]

    def run(self, seconds: float, can_tick: Callable[[], bool], tick: Callable[[], None]) -> None:
        """Call `tick` as often as is due. Ticks that can't be run now are not made up later."""
        seconds = min(seconds, LONGEST_FRAME_SECONDS)
        ticks = seconds * self.speed * self._ticks_per_second
        due, self.is_busy = self.between + ticks, False
        deadline = time.perf_counter() + TICK_BUDGET_SECONDS
        while due >= 1 and not self.paused and can_tick():
            tick()
            due -= 1
            self.is_busy = 0 < ticks < _SPARSE
            if time.perf_counter() > deadline:
                break
        self.between = min(due, 1)
