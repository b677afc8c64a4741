"""The values that a term has for many candidates."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from .contract import Place
from .contract.facts import Type, as_word
from .ground import Ground
from .points import Points

KINDS = ("number", "boolean", "text", "place")
_BLANKS: dict[str, Any] = {"number": math.nan, "boolean": False, "text": None}
_TYPES: dict[str, Any] = {"number": float, "boolean": bool, "text": object}


class Unusual(ValueError):
    """Something that arrays would not treat as single values do."""


class Column(NamedTuple):
    """Each of these is an array, or one value for all. A place's `value` is a `Place` of those.
    An absent number is NaN, and an absent boolean is false."""

    value: Any
    absent: Any = np.False_

    def at(self, rows: np.ndarray) -> Column:
        value, absent = self
        value = _place(axis[rows] for axis in self.value) if type(value) is Place else value[rows]
        return Column(value, absent[rows] if absent.ndim else absent)

    def listed(self) -> list[Any]:
        """With None for each that is absent. It is not for places."""
        values = self.value.astype(object)
        values[self.absent] = None
        return values.tolist()


def column_of(values: Any, kind: str) -> Column:
    """From a list that may hold None, or a game's own array."""
    if kind == "place":
        return _places(values)
    array = np.asarray(values, object if kind == "boolean" and _has_none(values) else None)
    if kind == "number":
        array = array.astype(float, copy=False)
        if np.isfinite(array).all():
            return Column(array)
        if np.isinf(array).any():
            raise Unusual
        return Column(array, np.isnan(array))
    if array.dtype == bool:
        return Column(array)
    if kind == "boolean" and array.dtype.kind == "f":
        return Column(array > 0, np.isnan(array))
    return Column(array.astype(_TYPES[kind]), np.equal(array.astype(object), None))  # pyright: ignore[reportCallIssue, reportArgumentType]


def tile_column(ground: Ground, name: str, type_: Type, places: np.ndarray) -> Column | None:
    """A fact of the tile at each row of `places`; None if the game gives it for one at a time."""
    values = ground.tile_facts(name, places)
    if type(values) is list and type_.enum:
        values = as_word(values)
    if values is not None and len(values) != len(places):
        raise TypeError(f"tile_facts({name!r}) gave {len(values)} values for {len(places)} places")
    return None if values is None else column_of(values, type_.kind)


def with_array(items: Sequence[Any]) -> Sequence[Any]:
    """As `Points`, if they are all ordinary places."""
    if type(items) is list and set(map(type, items)) == {Place}:
        with suppress(Unusual):
            return Points(items, np.array(_places(items).value))
    return items


def _place(axes: Iterable[Any]) -> Place:
    return Place(*axes)


def _has_none(values: Any) -> bool:
    return not isinstance(values, np.ndarray) and None in values


def _places(places: Sequence[Any]) -> Column:
    if isinstance(places, Points):
        return Column(_place(places.array))
    absent = np.False_
    if None in places:
        absent = np.array([each is None for each in places])
        blank = (math.nan,) * next((len(each) for each in places if each is not None), 2)
        places = [blank if each is None else each for each in places]
    numbers = np.fromiter(itertools.chain.from_iterable(places), float)
    if len(set(map(len, places))) != 1 or np.isinf(numbers).any():
        raise Unusual
    return Column(_place(numbers.reshape(len(places), -1).T), absent)


def one_for_all(value: Any, kind: str) -> Column:
    if value is None:
        return Column(Place(math.nan, math.nan) if kind == "place" else _BLANKS.get(kind), np.True_)
    if kind in ("number", "place") and not math.isfinite(sum(value) if kind == "place" else value):
        raise Unusual
    if kind == "place":
        return Column(Place(*map(float, value)))
    return Column(float(value) if kind == "number" else bool(value) if kind == "boolean" else value)


def spread(value: Any, count: int) -> np.ndarray:
    """As an array, if it was one value for all."""
    return value if isinstance(value, np.ndarray) and value.ndim else np.full(count, value)


def any_absent(columns: Sequence[Column]) -> Any:
    return functools.reduce(operator.or_, [each.absent for each in columns])


def equal(a: Any, b: Any) -> Any:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return functools.reduce(operator.and_, map(np.equal, a, b)) & (len(a) == len(b))
    return np.asarray(a == b)


def merged(is_first: np.ndarray, first: Column, second: Column, kind: str) -> Column:
    """Each has values only for its own rows."""

    def merge(a: Any, b: Any, type_: Any) -> np.ndarray:
        both = np.empty(len(is_first), type_)
        both[is_first], both[~is_first] = a, b
        return both

    absent = merge(first.absent, second.absent, bool)
    if kind != "place":
        return Column(merge(first.value, second.value, _TYPES[kind]), absent)
    axes = zip(first.value, second.value, strict=True)
    return Column(_place(merge(a, b, float) for a, b in axes), absent)
