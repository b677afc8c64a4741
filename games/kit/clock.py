"""Rules count whole ticks, so that no rounding error builds up."""

from collections.abc import Callable


def ticks_at(ticks_per_second: int) -> Callable[[float], int]:
    """A game's way of turning seconds into ticks."""
    return lambda seconds: round(seconds * ticks_per_second)


class Clock:
    """`time` is `tick` in seconds."""

    def __init__(self, ticks_per_second: int) -> None:
        self._ticks_per_second = ticks_per_second
        self.tick, self.time = 0, 0.0

    def pass_tick(self) -> None:
        self.tick += 1
        self.time = self.tick / self._ticks_per_second

    def since(self, tick: int) -> float:
        return (self.tick - tick) / self._ticks_per_second

    def until(self, tick: int) -> float:
        return max(0, tick - self.tick) / self._ticks_per_second
