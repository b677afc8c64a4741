"""All that a compiled expression can call."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from random import Random
from typing import Any

from ..contract.facts import as_word
from ..contract.places import Place, place_of
from ..reading import Spot
from . import geometry
from .elementwise import FOR_ONE, LARGEST_NUMBER

# Both leave room for a query over every tile of the largest level.
MAX_ITEMS = 100_000
# The items of lists that one companion may go through in one tick.
MAX_WORK = 2_000_000
_MOST_DIGITS = 15
_MOST_ITEMS_RECORDED = 12
_WORDS = frozenset({type(None), bool, str})


class Fault(Exception):
    """Something wrong in a tree that shows only as it runs. It fails the node, not the game."""

    def __init__(self, message: str, spot: Spot) -> None:
        super().__init__(message)
        self.message, self.spot = message, spot


def _fault(error: Exception, text: str, spot: Spot) -> Fault:
    cause = "division by zero" if isinstance(error, ZeroDivisionError) else str(error)
    return Fault(f"{cause} in '{text}'", spot)


def _present(value: Any) -> Any:
    """A game's number or place, unless it is or has a NaN."""
    if isinstance(value, tuple):
        return value if place_of(value) is not None else None
    return value if value == value else None


def _item(items: Sequence[Any], index: float) -> Any:
    if index != int(index):
        raise ValueError(f"the index {index:g} is not a whole number")
    return items[int(index)] if -len(items) <= index < len(items) else None


def too_long() -> OverflowError:
    return OverflowError(f"a list of more than {MAX_ITEMS:,} items")


def each(context: Any, items: Sequence[Any] | None) -> Sequence[Any]:
    """`items`, counted against the work that is allowed."""
    context.work += len(items or ())
    if context.work > MAX_WORK:
        raise OverflowError(f"more than {MAX_WORK:,} items gone through in one tick")
    return items or ()


def _afresh(context: Any, items: Sequence[Any] | None) -> Sequence[Any]:
    """For an outermost `for`, which must not see what was worked out for an earlier one."""
    context.once = {}
    return each(context, items)


def _listed(items: Iterable[Any]) -> list[Any]:
    present = [item for item in items if item is not None]
    if len(present) > MAX_ITEMS:
        raise too_long()
    return present


def _cut(items: Sequence[Any] | None, *ends: float | None) -> list[Any]:
    if any(end is not None and end != int(end) for end in ends):
        raise ValueError("a list is cut at whole numbers")
    return list(items or ())[slice(*(None if end is None else int(end) for end in ends))]


def _total(values: Iterable[float | None]) -> float:
    # Python's own sum rounds differently from 3.12 on.
    return FOR_ONE["bounded"](functools.reduce(operator.add, filter(None, values), 0))


def _round(value: float, digits: float | None = None) -> float:
    if digits is None:
        return round(value)
    return round(value, int(max(-_MOST_DIGITS, min(_MOST_DIGITS, digits))))


def _extreme(pick: Callable[..., Any]) -> Callable[[Sequence[Any]], Any]:
    return lambda values: pick((each for each in values if each is not None), default=None)


def _choice(rng: Random, items: Sequence[Any]) -> Any:
    return rng.choice(items) if items else None


HELPERS: dict[str, Any] = {
    **FOR_ONE,
    "Errors": (ArithmeticError, ValueError),
    "afresh": _afresh,
    "all": all,
    "angle": geometry.angle,
    "any": any,
    "as_word": as_word,
    "choice": _choice,
    "count": lambda values: len([1 for each in values if each is not None and each is not False]),
    "cut": _cut,
    "direction": geometry.direction,
    "each": each,
    "fault": _fault,
    "filter": filter,
    "getattr": getattr,
    "greatest": _extreme(max),
    "item": _item,
    "join": lambda first, second: _listed((*(first or ()), *(second or ()))),
    "least": _extreme(min),
    "len": len,
    "list": list,
    "listed": _listed,
    "map": map,
    "place_of": place_of,
    "present": _present,
    "presents": lambda values: None if values is None else list(map(_present, values)),
    "round": _round,
    "total": _total,
    "turned": geometry.turned,
}


def in_range(value: Any) -> bool:
    """False for a number, or anything holding one, that has grown too large to keep."""
    if isinstance(value, int | float):
        return abs(value) <= LARGEST_NUMBER
    return all(map(in_range, value)) if isinstance(value, tuple | list) else True


def plain(value: Any, most_items: int | None = _MOST_ITEMS_RECORDED) -> Any:
    """A value as JSON data, for a trace or a result."""
    kind = value.__class__
    if kind in _WORDS or (kind in (int, float) and -LARGEST_NUMBER <= value <= LARGEST_NUMBER):
        return value
    if isinstance(value, Enum):
        return as_word(value)
    if isinstance(value, (tuple, list)):
        return [plain(each, most_items) for each in _first_items(value, most_items)]
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return value if in_range(value) else "too large"
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else str(value) if value == value else None
    if hasattr(value, "place"):
        label = getattr(value, "name", None) or getattr(value, "kind", None) or "entity"
        return {"entity": str(label), "place": plain(place_of(value))}
    return plain(value.tolist(), most_items) if hasattr(value, "dtype") else "present"


def _first_items(items: tuple[Any, ...] | list[Any], most: int | None) -> Iterable[Any]:
    """A list that is cut short says so."""
    if most is None or len(items) <= most:
        return items
    return [*items[:most], f"and {len(items) - most:,} more"]


def spoken(value: Any) -> str:
    """A value as a speech bubble or an explanation shows it."""
    if isinstance(value, Place):
        return f"({', '.join(map(spoken, value))})"
    if isinstance(value, tuple | list):
        return ", ".join(map(spoken, _first_items(value, _MOST_ITEMS_RECORDED)))
    value = plain(value)
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:z.2f}".rstrip("0").rstrip(".")
    return value["entity"] if isinstance(value, dict) else str(value)
