"""The functions that serve alike for one candidate's numbers and for arrays of them all.

Each is written once, over the few `Basics` that differ. A place of arrays has one for each axis.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Sequence
from itertools import pairwise, starmap, zip_longest
from typing import Any, NamedTuple

from ..contract.places import Place

LARGEST_NUMBER = 1e15
TOO_LARGE = "a number beyond ±1e15"


class Basics(NamedTuple):
    """Each gives the same bits for a number as for that number in an array."""

    least: Callable[[Any, Any], Any]
    greatest: Callable[[Any, Any], Any]
    sqrt: Callable[[Any], Any]
    power: Callable[[Any, Any], Any]
    where: Callable[[Any, Any, Any], Any]
    is_any: Callable[[Any], Any]


def _by_axis(join: Callable[[Any, Any], Any], a: Sequence[Any], b: Sequence[Any]) -> Place:
    axes = map(join, a, b) if len(a) == len(b) else starmap(join, zip_longest(a, b, fillvalue=0))
    return tuple.__new__(Place, axes)


add_places = functools.partial(_by_axis, operator.add)
subtract_places = functools.partial(_by_axis, operator.sub)


def functions(basics: Basics) -> dict[str, Callable[..., Any]]:
    least, greatest, root, power, where, is_any = basics

    def refuse(is_wrong: Any, cause: str) -> None:
        if is_any(is_wrong):
            raise ValueError(cause)

    def bounded(number: Any) -> Any:
        """A game's own infinity passes: that is a fact, not a number that has run away."""
        size = abs(number)
        refuse((size > LARGEST_NUMBER) & (size < math.inf), TOO_LARGE)
        return number

    def distance(a: Sequence[Any], b: Sequence[Any]) -> Any:
        if len(a) == len(b) == 2:  # most are, and this is the same sum sooner
            across, down = a[0] - b[0], a[1] - b[1]
            return root(across * across + down * down)
        total = 0.0
        for p, q in zip_longest(a, b, fillvalue=0):
            total = total + (p - q) * (p - q)
        return root(total)

    def sqrt(number: Any) -> Any:
        refuse(number < 0, "the square root of a negative number")
        return root(number)

    def pow_(number: Any, exponent: Any) -> Any:
        refuse((number < 0) & (exponent % 1 > 0), "a negative number to a power that is not whole")
        try:
            return bounded(power(1.0 * number, exponent))
        except OverflowError:
            raise ValueError(TOO_LARGE) from None

    def curve(x: Any, xs: Sequence[Any], ys: Sequence[Any]) -> Any:
        _check_points(xs, ys)
        y = ys[0]
        for (x0, y0), (x1, y1) in pairwise(zip(xs, ys, strict=True)):
            between = y0 + (x - x0) / (x1 - x0) * (y1 - y0) if x0 < x1 else y1
            y = where(x >= x1, y1, where(x > x0, between, y))
        return y

    return {
        "abs": abs,
        "add_places": add_places,
        "bounded": bounded,
        "clamp": lambda value, low, high: greatest(low, least(high, value)),
        "curve": curve,
        "distance": distance,
        "max": lambda *values: functools.reduce(greatest, values),
        "min": lambda *values: functools.reduce(least, values),
        "place": Place,
        "pow": pow_,
        "scale": lambda place, factor: Place(*[bounded(part * factor) for part in place]),
        "shrink": lambda place, divisor: Place(*[bounded(part / divisor) for part in place]),
        "sqrt": sqrt,
        "subtract_places": subtract_places,
    }


def _check_points(xs: Sequence[Any], ys: Sequence[Any]) -> None:
    if not xs or len(xs) != len(ys):
        raise ValueError("a curve needs two lists of one length, and at least one point")
    if None in xs or None in ys:
        raise ValueError("a point of this curve is absent")
    if any(a > b for a, b in pairwise(xs)):
        raise ValueError("the first list of a curve must rise")


FOR_ONE = functions(
    Basics(min, max, math.sqrt, pow, lambda test, then, other: then if test else other, bool)
) | {"min": min, "max": max}
