"""Reads a column's cells as one type: that of the game's fact, or else the one that they show."""

from collections.abc import Collection, Mapping
from typing import Protocol

from ..errors import LearningError
from . import csv_cells as cells
from .states import Value

_BOOLEANS = cells.BOOLEANS | cells.ANSWERS | {"y": True, "n": False, "t": True, "f": False}
_BOOLEANS |= {"on": True, "off": False}


class FactType(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def choices(self) -> tuple[str, ...]: ...


class Declared(Protocol):
    """As much of a `Game` as a log is read by."""

    @property
    def actions(self) -> Collection[str]: ...
    @property
    def feature_types(self) -> Mapping[str, FactType]: ...


def read_column(
    name: str, lines: Mapping[str, int], point: str, fact: FactType | None
) -> dict[str, Value]:
    """The value of each distinct cell. `lines` has the first line that each is on."""
    values = {cell: cells.read_value(cell, point) for cell in lines}
    if fact is not None and fact.kind == "text":
        return {cell: _text(cell, value, fact.choices) for cell, value in values.items()}
    given = {cell: v for cell, v in values.items() if v is not None and cell not in cells.BLANKS}
    if fact is None:
        if given and all(cell.lower() in cells.BOOLEANS | cells.ANSWERS for cell in given):
            return {cell: _BOOLEANS.get(cell.lower()) for cell in values}
        has_text = any(isinstance(value, str) for value in given.values())
        return values if has_text or not given else {cell: given.get(cell) for cell in values}
    for cell, value in given.items():
        if fact.kind == "boolean" and (cell.lower() in _BOOLEANS or value in (0, 1)):
            given[cell] = _BOOLEANS.get(cell.lower(), value == 1)
        elif fact.kind == "boolean" or isinstance(value, str | bool):
            wanted = "true or false" if fact.kind == "boolean" else "a number"
            hint = "correct it, or leave the cell empty"
            raise LearningError(f"{name} must be {wanted}, not {cell!r}", hint, line=lines[cell])
    return {cell: given.get(cell) for cell in values}


def spelled_as(text: str, known: Collection[str]) -> str:
    """The one of `known` that differs from it at most in case and spaces; else itself."""
    if text in known:
        return text
    plain = "_".join(text.lower().split())
    return next((each for each in known if "_".join(each.lower().split()) == plain), text)


def _text(cell: str, value: Value, choices: Collection[str]) -> Value:
    text = spelled_as(cells.read_text(cell), choices)
    return None if value is None and text not in choices else text
