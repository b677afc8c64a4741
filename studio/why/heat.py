"""Reads the map in a `query` note, which behaviours/places/maps.py writes."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...behaviours.places.notes import LETTERS, NO_CANDIDATE, PASSED
from .pieces import Point

_TOP = len(LETTERS) - 1
_MOST_DECIMALS = 3


class Cell(NamedTuple):
    """`test` is the position of the one that removed it, or None. `values` are its score and
    then its terms, roughly, and `heat` runs from 0 for the lowest score to 1. One that was
    removed has what it was `judged` to be, by name."""

    test: int | None
    values: tuple[float, ...] = ()
    heat: float = 1
    judged: tuple[tuple[str, float], ...] = ()


def cells_of(map_: Mapping[str, Any]) -> dict[Point, Cell]:
    if "box" in map_:
        left, top, width, height = map_["box"]
        places = [(left + x, top + y) for y in range(height) for x in range(width)]
    else:
        places = list(map(tuple, map_["places"]))
    cells, layers, passed, removed = {}, map_["layers"], 0, 0
    for place, fate in zip(places, map_["fates"], strict=True):
        if fate == PASSED:
            steps = [LETTERS.index(layer["letters"][passed]) for layer in layers]
            is_flat = not layers or layers[0]["low"] == layers[0]["high"]
            values = tuple(map(_value, layers, steps))
            cells[place] = Cell(None, values, 1 if is_flat else steps[0] / _TOP)
            passed += 1
        elif fate != NO_CANDIDATE:
            judged = tuple(
                (name, _value(layer, LETTERS.index(letter)))
                for name, layer in map_.get("judged", {}).items()
                if (letter := layer["letters"][removed]) != NO_CANDIDATE
            )
            cells[place] = Cell(LETTERS.index(fate), judged=judged)
            removed += 1
    return cells


def _value(layer: Mapping[str, Any], step: int) -> float:
    """The roundest number that a letter can stand for."""
    if step in (0, _TOP):
        return layer["high" if step else "low"]
    gap = (layer["high"] - layer["low"]) / _TOP
    middle = layer["low"] + step * gap
    for decimals in range(_MOST_DECIMALS + 1):
        rounded = math.floor(middle * 10**decimals + 0.5) / 10**decimals
        if abs(rounded - middle) <= gap / 2:
            return rounded
    return middle
