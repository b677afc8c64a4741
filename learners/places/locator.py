"""Where the player would do an action."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, sqrt
from typing import Any, NamedTuple

from ..data.history import Demonstration, History
from ..data.states import Point, State, Value, as_number
from ..settings import LocatorSettings
from ..sums import added
from .regions import Box, Regions, shifted

REMEMBERED = 200  # the latest demonstrations of each action, which bounds the cost of a search
MISMATCH = 2.0  # the squared distance between two categories, or a value and a missing one


@dataclass(frozen=True, slots=True)
class Spot:
    """A place that the player has used, its region, and its share of the nearest examples."""

    point: Point
    region: Box
    confidence: float
    demonstrations: tuple[int, ...]

    def evidence(self) -> dict[str, Any]:
        return {
            "kind": "location",
            "point": list(self.point),
            "region": self.region.to_json(),
            "confidence": self.confidence,
            "demonstrations": list(self.demonstrations),
        }


class _Example(NamedTuple):
    id: int
    point: Point
    facts: tuple[Value, ...]


class Locator:
    """Learns the places of the player's actions within `bounds`, starting from `history`.

    With `relative_to: player`, its `regions` hold offsets from the player.
    """

    running_state = ("regions", "_examples")

    def __init__(
        self, bounds: Box, settings: LocatorSettings | None = None, history: History | None = None
    ) -> None:
        self.settings = settings or LocatorSettings()
        self._relative = self.settings.relative_to == "player"
        if self._relative:
            bounds = Box(tuple(-side for side in bounds.size), bounds.size)
        self.regions = Regions(bounds, self.settings.min_size)
        self._examples: dict[str, deque[_Example]] = {}
        for demonstration in history or ():
            self.saw(demonstration)

    def saw(self, demonstration: Demonstration) -> None:
        """Learn from the player's next demonstration, if it has a place that fits this map."""
        point, origin = demonstration.place, demonstration.origin
        if point is None or len(point) != len(self.regions.bounds.low):
            return
        if self._relative:
            if origin is None or len(origin) != len(point):
                return
            point = shifted(point, [-part for part in origin])
        self.regions.add(point)
        facts = tuple(map(demonstration.state.get, self.settings.locate_by))
        examples = self._examples.setdefault(demonstration.action, deque(maxlen=REMEMBERED))
        examples.appendleft(_Example(demonstration.id, point, facts))

    def locate(
        self, action: str, state: State, origin: Sequence[float] | None = None
    ) -> list[Spot]:
        """Where to do `action`, best first, one spot for each region. Empty if it was never seen.

        `origin` is where the player stands now; `relative_to: player` finds nothing without it.
        """
        if action not in self._examples or (self._relative and origin is None):
            return []
        nearest = self._nearest(list(self._examples[action]), state)
        weights = {example.id: 1 / (rank + 1) for rank, example in enumerate(nearest)}
        groups: dict[Box, list[_Example]] = {}
        for example in nearest:
            groups.setdefault(self.regions.at(example.point), []).append(example)
        spots = []
        for region, group in groups.items():
            point = _most_central(group, weights)
            if self._relative and origin is not None:
                point, region = shifted(point, origin), region.moved(origin)
            ids = tuple(example.id for example in group)
            share = added(weights[id] for id in ids) / added(weights.values())
            spots.append(Spot(point, region, share, ids))
        return sorted(spots, key=lambda spot: -spot.confidence)

    def _nearest(self, examples: list[_Example], state: State) -> list[_Example]:
        """The examples are newest first, so the newest wins a tie."""
        distances = [0.0] * len(examples)
        for index, name in enumerate(self.settings.locate_by):
            gaps = _squared_gaps(state.get(name), [example.facts[index] for example in examples])
            distances = [total + gap for total, gap in zip(distances, gaps, strict=True)]
        order = sorted(range(len(examples)), key=distances.__getitem__)
        return [examples[index] for index in order[: self.settings.neighbours]]


def _squared_gaps(value: Value, seen: list[Value]) -> list[float]:
    """How far one fact is from each value seen, in standard deviations."""
    number = as_number(value)
    numbers = [other for other in seen if isinstance(other, int | float)]
    if number != number or not numbers:
        return [0.0 if other == value else MISMATCH for other in seen]
    spread = dist(numbers, [added(numbers) / len(numbers)] * len(numbers)) / sqrt(len(numbers))
    if min(numbers) == max(numbers):
        spread = float("inf")  # a constant tells the examples nothing
    return [
        ((other - number) / spread) ** 2 if isinstance(other, int | float) else MISMATCH
        for other in seen
    ]


def _most_central(group: list[_Example], weights: dict[int, float]) -> Point:
    """A place really used, where a mean could fall between two clusters."""

    def remoteness(point: Point) -> float:
        return added(weights[other.id] * dist(point, other.point) for other in group)

    return min((example.point for example in group), key=remoteness)
