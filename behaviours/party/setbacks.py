"""Where jobs have lately failed, so that companions try somewhere else."""

from __future__ import annotations

from ...engine.clock import Clock
from ...engine.contract import Intent

FIRST_SECONDS, LONGEST_SECONDS = 10, 320
_MOST_KEPT = 200


class Setbacks:
    """A place is passed over for twice as long after each failure, until a job succeeds there."""

    running_state = ("_spells",)

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.start_again()

    def start_again(self) -> None:
        # By action and place: how long it was last passed over for, and until which tick.
        self._spells: dict[tuple[str, tuple[float, ...]], tuple[float, int]] = {}

    def failed(self, intent: Intent) -> None:
        seconds, until = self._spells.pop(key := _key(intent), (0, 0))
        if self._clock.tick >= until:  # or else several have failed at it together
            seconds = min(2 * seconds or FIRST_SECONDS, LONGEST_SECONDS)
        self._spells[key] = seconds, self._clock.after(seconds)
        if len(self._spells) > _MOST_KEPT:
            del self._spells[next(iter(self._spells))]

    def succeeded(self, intent: Intent) -> None:
        if self._spells:
            self._spells.pop(_key(intent), None)

    def places(self, action: str) -> dict[tuple[float, ...], int]:
        """Those that are passed over now, each with the tick at which that ends."""
        return {
            place: until
            for (failed, place), (_, until) in self._spells.items()
            if failed == action and self._clock.tick < until
        }


def _key(intent: Intent) -> tuple[str, tuple[float, ...]]:
    """An action with no place has an empty one."""
    return intent.action, tuple(intent.place or ())
