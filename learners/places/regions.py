"""A map cut into boxes, finer where the player is busier."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..data.states import Point, tidy
from ..errors import require


@dataclass(frozen=True, slots=True)
class Box:
    """A box in two or three dimensions, from `low` up to but not including `high`."""

    low: Point
    high: Point

    def __post_init__(self) -> None:
        object.__setattr__(self, "low", tuple(self.low))
        object.__setattr__(self, "high", tuple(self.high))
        same = len(self.low) == len(self.high) and len(self.low) in (2, 3)
        require(same, "a box's corners must both have two numbers, or both three")
        require(min(self.size) > 0, f"the box from {self.low} to {self.high} is empty")

    @property
    def size(self) -> Point:
        return tuple(high - low for low, high in zip(self.low, self.high, strict=True))

    @property
    def centre(self) -> Point:
        return tuple((low + high) / 2 for low, high in zip(self.low, self.high, strict=True))

    def __contains__(self, point: Sequence[float]) -> bool:
        sides = zip(self.low, point, self.high, strict=False)
        return all(low <= part < high for low, part, high in sides)

    def moved(self, offset: Sequence[float]) -> "Box":
        """The same box, shifted."""
        return Box(shifted(self.low, offset), shifted(self.high, offset))

    def to_json(self) -> dict[str, list[float]]:
        return {"low": list(self.low), "high": list(self.high)}


def box_of(bounds: Sequence[Any]) -> Box:
    """From a size, or from the lowest and highest corners."""
    return Box(*bounds) if isinstance(bounds[0], Sequence) else Box((0,) * len(bounds), (*bounds,))


def shifted(point: Sequence[float], offset: Sequence[float]) -> Point:
    return tuple(part + step for part, step in zip(point, offset, strict=True))


@dataclass(slots=True)
class _Region:
    box: Box
    visits: int = 0
    axis: int = 0
    halves: "tuple[_Region, _Region] | None" = None


class Regions:
    """Starts as one region. Each action halves its region along the longer axis, down to
    `min_size`. Whole-number boxes are cut at whole numbers, so that tiles stay in one piece.
    """

    def __init__(self, bounds: Box, min_size: float = 2) -> None:
        require(min_size > 0, "min_size must be above 0")
        self.bounds = bounds
        self.min_size = min_size
        self._root = _Region(bounds)

    def add(self, point: Sequence[float]) -> None:
        """Note an action at this point."""
        self._halve(self._find(point))
        self._find(point).visits += 1

    def at(self, point: Sequence[float]) -> Box:
        """The region that holds this point; for a point off the map, the nearest one."""
        return self._find(point).box

    def __iter__(self) -> Iterator[Box]:
        return iter(self.visits())

    def visits(self) -> dict[Box, int]:
        """Every region, with the number of actions in it since it was cut. For drawing."""
        found: dict[Box, int] = {}
        waiting = [self._root]
        while waiting:
            region = waiting.pop()
            if region.halves:
                waiting.extend(reversed(region.halves))
            else:
                found[region.box] = region.visits
        return found

    def _find(self, point: Sequence[float]) -> _Region:
        dimensions = len(self.bounds.low)
        require(len(point) == dimensions, f"a place on this map has {dimensions} numbers")
        region = self._root
        while region.halves:
            lower, upper = region.halves
            region = lower if point[region.axis] < upper.box.low[region.axis] else upper
        return region

    def _halve(self, region: _Region) -> None:
        low, high, size = region.box.low, region.box.high, region.box.size
        axis = size.index(max(size))
        half = size[axis] / 2
        if float(size[axis]).is_integer() and self.min_size >= 1:
            half = size[axis] // 2
        if half < self.min_size:
            return
        cut = tidy(float(low[axis] + half))
        lower = Box(low, (*high[:axis], cut, *high[axis + 1 :]))
        upper = Box((*low[:axis], cut, *low[axis + 1 :]), high)
        region.axis, region.halves = axis, (_Region(lower), _Region(upper))
