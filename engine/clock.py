"""Game time. It is the only time that a tree knows."""

import math

# 0.3 * 10 is a hair over 3, and must still be three ticks.
_ROUNDING = 1e-9


class Clock:
    def __init__(self, ticks_per_second: int) -> None:
        self.ticks_per_second = ticks_per_second
        self.tick = 0

    @property
    def time(self) -> float:
        return self.tick / self.ticks_per_second

    def after(self, seconds: float) -> int:
        """The first tick on which `seconds` from now have passed."""
        return self.tick + max(0, math.ceil(seconds * self.ticks_per_second - _ROUNDING))
