"""All that a compiled expression can call."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from enum import Enum
from random import Random
from typing import Any

from ..contract.facts import as_word
from ..contract.places import Place, place_of
from ..reading import Spot

LARGEST_NUMBER = 1e15
_MOST_DIGITS = 15
_MOST_ITEMS_RECORDED = 12


class Fault(Exception):
    """Something wrong in a tree that shows only as it runs. It fails the node, not the game."""

    def __init__(self, message: str, spot: Spot) -> None:
        super().__init__(message)
        self.message, self.spot = message, spot


def _fault(error: Exception, text: str, spot: Spot) -> Fault:
    cause = "division by zero" if isinstance(error, ZeroDivisionError) else str(error)
    return Fault(f"{cause} in '{text}'", spot)


def _bounded(number: float) -> float:
    """A game's own infinity passes: that is a fact, not a number that has run away."""
    if LARGEST_NUMBER < abs(number) < math.inf:
        raise OverflowError("a number beyond ±1e15")
    return number


def _item(items: Sequence[Any], index: float) -> Any:
    if index != int(index):
        raise ValueError(f"the index {index:g} is not a whole number")
    return items[int(index)] if -len(items) <= index < len(items) else None


def _round(value: float, digits: float | None = None) -> float:
    if digits is None:
        return round(value)
    return round(value, int(max(-_MOST_DIGITS, min(_MOST_DIGITS, digits))))


def _extreme(pick: Callable[..., Any]) -> Callable[[Sequence[Any]], Any]:
    return lambda values: pick((each for each in values if each is not None), default=None)


def _choice(rng: Random, items: Sequence[Any]) -> Any:
    return rng.choice(items) if items else None


def _combine(combine: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Place]:
    return lambda a, b: Place(*itertools.starmap(combine, itertools.zip_longest(a, b, fillvalue=0)))


def _distance(a: Sequence[float], b: Sequence[float]) -> float:
    if len(a) == len(b):
        return math.dist(a, b)
    return math.hypot(*(x - y for x, y in itertools.zip_longest(a, b, fillvalue=0)))


HELPERS: dict[str, Any] = {
    "Errors": (ArithmeticError, ValueError),
    "Place": Place,
    "abs": abs,
    "add_places": _combine(operator.add),
    "as_word": as_word,
    "bounded": _bounded,
    "choice": _choice,
    "clamp": lambda value, low, high: max(low, min(high, value)),
    "distance": _distance,
    "fault": _fault,
    "getattr": getattr,
    "greatest": _extreme(max),
    "item": _item,
    "least": _extreme(min),
    "len": len,
    "max": max,
    "min": min,
    "place_of": place_of,
    "round": _round,
    "scale": lambda place, factor: Place(*(_bounded(value * factor) for value in place)),
    "shrink": lambda place, divisor: Place(*(_bounded(value / divisor) for value in place)),
    "subtract_places": _combine(operator.sub),
}


def in_range(value: Any) -> bool:
    """False for a number, or anything holding one, that has grown too large to keep."""
    if isinstance(value, int | float):
        return abs(value) <= LARGEST_NUMBER
    return all(map(in_range, value)) if isinstance(value, tuple | list) else True


def plain(value: Any, most_items: int | None = _MOST_ITEMS_RECORDED) -> Any:
    """A value as JSON data, for a trace or a result."""
    if isinstance(value, Enum):
        return as_word(value)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return value if in_range(value) else "too large"
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else str(value)
    if isinstance(value, tuple | list):
        return [plain(each) for each in value[:most_items]]
    if hasattr(value, "place"):
        label = getattr(value, "name", None) or getattr(value, "kind", None) or "entity"
        return {"entity": str(label), "place": plain(place_of(value))}
    return plain(value.tolist(), most_items) if hasattr(value, "dtype") else "present"


def spoken(value: Any) -> str:
    """A value as a speech bubble or an explanation shows it."""
    if isinstance(value, Place):
        return f"({', '.join(map(spoken, value))})"
    if isinstance(value, tuple | list):
        return ", ".join(map(spoken, value[:_MOST_ITEMS_RECORDED]))
    value = plain(value)
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:z.2f}".rstrip("0").rstrip(".")
    return value["entity"] if isinstance(value, dict) else str(value)
