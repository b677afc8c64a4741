"""The parts that an explanation is put together from."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

Value = TypeVar("Value")
Point = tuple[float, ...]


class Line(NamedTuple):
    """`kind` is a node's status, or else "headline", "chain", "heading", "text", "values",
    "choice", "chosen", "order", "demonstration" or "define", which is shown only on request.

    `node` is an index in the tree's outline, `tick` the moment that the line is from, `share` a
    confidence, `box` a region's lowest and highest corners, and `query` the number of one of the
    companion's queries that has a map.
    """

    kind: str
    title: str = ""
    text: str = ""
    depth: int = 0
    node: int | None = None
    tick: int | None = None
    share: float | None = None
    place: Point | None = None
    box: tuple[Point, Point] | None = None
    query: int | None = None


@dataclass(frozen=True, slots=True)
class Slot:
    """Stands for what was last noted of a node under one topic, such as a guard's values."""

    node: int
    topic: str
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Outcome:
    """Stands for how a node fared on the last tick that reached it."""

    node: int
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Blocker:
    """Stands for what kept this tick from a node, or from the highest branch above it."""

    node: int
    depth: int = 0


Item = Line | Slot | Outcome | Blocker
Piece = tuple[Item, ...]


def heading(text: str) -> Line:
    """It is left out if nothing stands under it."""
    return Line("heading", text=text)


class Series(Generic[Value]):
    """A value that holds from the tick it is set on until the next."""

    def __init__(self) -> None:
        self.ticks: list[int] = []
        self.values: list[Value] = []

    def set(self, tick: int, value: Value) -> None:
        # An end may have been set ahead of time.
        while self.ticks and self.ticks[-1] > tick:
            del self.ticks[-1], self.values[-1]
        if self.ticks and self.ticks[-1] == tick:
            self.values[-1] = value
        elif not self.values or self.values[-1] != value:
            self.ticks.append(tick)
            self.values.append(value)

    def position(self, tick: int) -> int:
        """Of the value that holds at `tick`; -1 before the first."""
        return bisect_right(self.ticks, tick) - 1

    def at(self, tick: int) -> Value | None:
        position = self.position(tick)
        return None if position < 0 else self.values[position]
