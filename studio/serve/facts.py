"""Checks the values in a message against the types that the game declares."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...engine.contract.facts import Fact, Type
from ...engine.expressions.runtime import MAX_ITEMS
from ...engine.reading import did_you_mean
from .reading import Errors
from .wire import as_id, as_number, as_place, unexpected

# No fact's name starts with an underscore.
ID = "_id"


class Checker:
    """A member that is wrong is left out, and added to `errors`."""

    def __init__(self, dimensions: int, errors: Errors) -> None:
        self._dimensions, self.errors = dimensions, errors

    def members(
        self, given: Mapping[str, Any], known: Mapping[str, Fact], field: str
    ) -> dict[str, Any]:
        checked = {}
        for name, value in given.items():
            try:
                if name not in known:
                    raise ValueError(f"nothing of that name is declared; {_hint(name, known)}")
                checked[name] = self.value(value, known[name].type, f"{field}.{name}")
            except ValueError as error:
                self.errors.add(f"{field}.{name}", error)
        return checked

    def value(self, value: Any, type_: Type, field: str) -> Any:
        """Raises `ValueError`. A group or an entity comes back as a dict of its changes."""
        kind = type_.kind
        if value is None:
            return None
        if kind == "number":
            return as_number(value)
        if kind == "place":
            return as_place(value, self._dimensions)
        if kind == "boolean":
            return _of_class(value, bool, "true or false")
        if kind == "text":
            if type_.choices and value not in type_.choices:
                raise unexpected(f"one of {', '.join(type_.choices)}", value)
            return _of_class(value, str, "text")
        if type_.item is not None:
            return self._items(_of_class(value, list, "a list"), type_.item, field)
        given = _of_class(value, dict, "an object")
        if kind != "entity" or "id" not in given:
            return self.members(given, type_.fields, field)
        facts = {name: each for name, each in given.items() if name != "id" or name in type_.fields}
        return {**self.members(facts, type_.fields, field), ID: as_id(given["id"])}

    def _items(self, items: list[Any], item: Type, field: str) -> list[Any]:
        if len(items) > MAX_ITEMS:
            raise ValueError(f"this has more than the limit of {MAX_ITEMS:,} items")
        present = ((at, each) for at, each in enumerate(items) if each is not None)
        return [self.value(each, item, f"{field}[{at}]") for at, each in present]


def _of_class(value: Any, wanted: type, called: str) -> Any:
    if type(value) is not wanted:
        raise unexpected(called, value)
    return value


def _hint(name: str, known: Mapping[str, Fact]) -> str:
    if "." in name:
        return "give a group's facts as an object inside it"
    return did_you_mean(name, known) or "leave it out"
