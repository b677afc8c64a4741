"""Habits of sequence: after these actions, nearly always that one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .data.history import Demonstration, History
from .data.states import Point, tidy
from .settings import NGramSettings

EXAMPLES_KEPT = 5
ROUNDING = 1e-9  # keeps 9 in 10 from counting as more than 90%


@dataclass(frozen=True, slots=True)
class Shortcut:
    """What an n-gram predicts. If it does not fire, `action` is None and `reason` says why."""

    action: str | None
    reason: str
    confidence: float = 0.0
    place: Point | None = None
    after: tuple[str, ...] = ()
    counts: dict[str, int] = field(default_factory=dict)
    demonstrations: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return self.action is not None

    def evidence(self) -> dict[str, Any]:
        """The run, what followed it and the latest examples, as plain data."""
        return {
            "kind": "ngram",
            "action": self.action,
            "after": list(self.after),
            "counts": self.counts,
            "demonstrations": list(self.demonstrations),
        }


@dataclass(slots=True)
class _Follower:
    """One action as seen after one run."""

    count: int = 0
    examples: tuple[int, ...] = ()
    offsets: int = 0
    offset_sum: Point = ()

    def add(self, demonstration: Demonstration, last_place: Point | None) -> None:
        self.count += 1
        self.examples = (demonstration.id, *self.examples[: EXAMPLES_KEPT - 1])
        place = demonstration.place
        if place is None or last_place is None or len(place) != len(last_place):
            return
        if len(self.offset_sum) != len(place):
            self.offsets, self.offset_sum = 0, (0.0,) * len(place)
        parts = zip(self.offset_sum, place, last_place, strict=True)
        self.offset_sum = tuple(total + now - before for total, now, before in parts)
        self.offsets += 1

    def place_after(self, last_place: Sequence[float] | None) -> Point | None:
        if last_place is None or len(last_place) != len(self.offset_sum):
            return None
        parts = zip(last_place, self.offset_sum, strict=True)
        return tuple(tidy(start + total / self.offsets) for start, total in parts)


class NGrams:
    """Counts of what followed each run of the player's actions, starting from `history`."""

    running_state = ("_followers", "_last")

    def __init__(
        self, settings: NGramSettings | None = None, history: History | None = None
    ) -> None:
        self.settings = settings or NGramSettings()
        self._followers: dict[tuple[str, ...], dict[str, _Follower]] = {}
        self._last: Demonstration | None = None
        for demonstration in history or ():
            self.saw(demonstration)

    def saw(self, demonstration: Demonstration) -> None:
        """Count the player's next demonstration, in constant time."""
        last, self._last = self._last, demonstration
        # In a thinned history the row before may not be the action before.
        follows = last is not None and last.id + 1 == demonstration.id
        last_place = last.place if last and follows else None
        for length in self.settings.lengths:
            run = demonstration.previous[1 - length :]
            if len(run) == length - 1:
                followers = self._followers.setdefault(run, {})
                follower = followers.setdefault(demonstration.action, _Follower())
                follower.add(demonstration, last_place)

    def predict(
        self,
        previous: Sequence[str],
        place: Sequence[float] | None = None,
        allowed: Callable[[str], bool] | None = None,
    ) -> Shortcut:
        """What follows the `previous` actions (oldest first), the last of which was at `place`.

        The longest run that fires wins. The result is false if none does.
        """
        actions = tuple(previous)
        miss = Shortcut(None, "too few actions so far to follow on from")
        for length in reversed(self.settings.lengths):
            run = actions[1 - length :]
            if len(run) == length - 1:
                shortcut = self._after(run, place, allowed)
                if shortcut:
                    return shortcut
                miss = shortcut
        return miss

    def _after(
        self,
        run: tuple[str, ...],
        place: Sequence[float] | None,
        allowed: Callable[[str], bool] | None,
    ) -> Shortcut:
        settings = self.settings
        followers = self._followers.get(run, {})
        counts = {action: follower.count for action, follower in followers.items()}
        total = sum(counts.values())
        named = ", ".join(run)
        if total < settings.min_count:
            reason = f"{named} was followed up {total} of the {settings.min_count} times needed"
            return Shortcut(None, reason, after=run, counts=counts)
        action = max(counts, key=counts.__getitem__)
        share = counts[action] / total
        reason = f"{action} followed {named} {counts[action]} times in {total}"
        if share <= settings.above + ROUNDING:
            reason += f", which is not above {settings.above * 100:g}%"
            return Shortcut(None, reason, after=run, counts=counts)
        if action in settings.never or (allowed is not None and not allowed(action)):
            return Shortcut(None, f"{reason}, but is not allowed", after=run, counts=counts)
        best = followers[action]
        return Shortcut(action, reason, share, best.place_after(place), run, counts, best.examples)
