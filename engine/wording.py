"""How a value from a trace or a result reads in a sentence."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from .expressions import spoken

# A trace holds the same few values many times over.
_SIMPLE, _simple = (bool, int, float, str), lru_cache(maxsize=4096, typed=True)(spoken)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shown(value: Any) -> str:
    """A value from a trace or a result, briefly."""
    if type(value) in _SIMPLE:
        return _simple(value)
    if isinstance(value, dict):
        return f"{value['entity']} at {shown(value['place'])}"
    if isinstance(value, list):
        return f"({', '.join(map(shown, value))})"
    return spoken(value)


def listed(values: Mapping[str, Any], joint: str = " = ") -> str:
    """Named values, as in "gold = 3, calm = true"."""
    return ", ".join([f"{name}{joint}{shown(value)}" for name, value in values.items()])


def at(place: Sequence[float] | None) -> str:
    """What follows an action's name: " at (3, 4)", or nothing if it has no place."""
    return f" at {shown(list(place))}" if place else ""
