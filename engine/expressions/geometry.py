"""The arithmetic of places, directions and curves."""

from __future__ import annotations

import bisect
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, starmap, zip_longest
from typing import Any

from ..contract.places import Place

Point = Sequence[float]
# So that a quarter turn of a tile is a tile.
_DIGITS = 12


def _by_axis(combine: Callable[[Any, Any], Any], a: Point, b: Point) -> Iterator[Any]:
    return starmap(combine, zip_longest(a, b, fillvalue=0))


def add_places(a: Point, b: Point) -> Place:
    return Place(*_by_axis(operator.add, a, b))


def subtract_places(a: Point, b: Point) -> Place:
    return Place(*_by_axis(operator.sub, a, b))


def distance(a: Point, b: Point) -> float:
    return math.dist(a, b) if len(a) == len(b) else math.hypot(*subtract_places(a, b))


def direction(a: Point, b: Point) -> Place | None:
    """There is none from a place to itself."""
    length = distance(a, b)
    return Place(*(part / length for part in subtract_places(b, a))) if length else None


def angle(u: Point, v: Point) -> float | None:
    first, second = direction((), u), direction((), v)
    if first is None or second is None:
        return None
    # This form is exact near 0 and 180 too, where an arc cosine is not.
    half = math.atan2(distance(first, second), math.hypot(*add_places(first, second)))
    return round(2 * math.degrees(half), _DIGITS)


def turned(u: Point, degrees: float) -> Place:
    cos, sin = (round(part(math.radians(degrees)), _DIGITS) for part in (math.cos, math.sin))
    return Place(u[0] * cos - u[1] * sin, u[0] * sin + u[1] * cos, *u[2:])


def curve(x: float, xs: Sequence[Any], ys: Sequence[Any]) -> float | None:
    if not xs or len(xs) != len(ys):
        raise ValueError("a curve needs two lists of one length, and at least one point")
    if None in xs or None in ys:
        return None
    if any(a > b for a, b in pairwise(xs)):
        raise ValueError("the first list of a curve must rise")
    after = bisect.bisect_right(xs, x)
    if after in (0, len(xs)):
        return ys[max(0, after - 1)]
    share = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
    return ys[after - 1] + share * (ys[after] - ys[after - 1])
