"""What the player has refused."""

from collections.abc import Iterable, Sequence

from .data.states import Point

PLACES_KEPT = 5


class Bans:
    """The answers Not now and Never. Time is in the caller's ticks.

    `duration` is how many ticks a Not now lasts; `permanent` is a profile's earlier Nevers.
    """

    running_state = ("_permanent", "_until", "_places")

    def __init__(self, duration: int, permanent: Iterable[str] = ()) -> None:
        self.duration = duration
        self._permanent = set(permanent)
        self._until: dict[str, int] = {}
        self._places: dict[str, list[Point]] = {}

    @property
    def permanent(self) -> tuple[str, ...]:
        """The actions banned for good, in alphabetical order."""
        return tuple(sorted(self._permanent))

    def not_now(self, action: str, tick: int, place: Sequence[float] | None = None) -> None:
        """Ban an action for a while, and at this place until five more are refused for it."""
        self._until[action] = tick + self.duration
        if place is not None:
            others = [old for old in self._places.get(action, ()) if old != tuple(place)]
            self._places[action] = [*others, tuple(place)][-PLACES_KEPT:]

    def never(self, action: str) -> None:
        """Ban an action until the ban is lifted."""
        self._permanent.add(action)

    def lift(self, action: str) -> None:
        """End every ban on an action."""
        self._permanent.discard(action)
        self._until.pop(action, None)
        self._places.pop(action, None)

    def refused_places(self, action: str) -> tuple[Point, ...]:
        """Where this action is banned, oldest first."""
        return tuple(self._places.get(action, ()))

    def reason(self, action: str, tick: int, place: Sequence[float] | None = None) -> str | None:
        """Why the action is banned now (and here), or None if it is allowed."""
        if action in self._permanent:
            return f"the player said never to {action}"
        if tick < self._until.get(action, tick):
            return f"the player said not now to {action}, until tick {self._until[action]}"
        if place is not None and tuple(place) in self._places.get(action, ()):
            where = ", ".join(f"{part:g}" for part in place)
            return f"the player refused {action} at ({where})"
        return None
