"""The rules count whole ticks, so that no rounding error builds up."""

from .. import GAME

TICKS_PER_SECOND = GAME.ticks_per_second


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)
