"""The server's copy of the facts, kept up by changes. Each actor has a view of its own, since a
fact such as an enemy's distance depends on who looks."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

from ...engine.contract.facts import Fact, Type
from .facts import ID

_UNSET = {"boolean": False, "list": ()}


class Thing:
    """A group or an entity, whose attributes are its facts. Entities with one id are equal."""

    def __init__(self, view: View, path: tuple[str, ...] | None, id_: int | str | None) -> None:
        self._view, self._path, self._id = view, path, id_
        # What it was last seen as; one entity may be of several kinds.
        self._fields: object = None

    def __eq__(self, other: object) -> bool:
        if self._id is None:
            return self is other
        return isinstance(other, Thing) and self._id == other._id

    def __hash__(self) -> int:
        return object.__hash__(self) if self._id is None else hash(self._id)


class View:
    """Until it is sent, a boolean is false, a list is empty, and all else is absent."""

    def __init__(self, schema: Mapping[str, Fact]) -> None:
        self.owner: str | None = None
        self._schema = schema
        # By id, for `deepcopy`, which must leave them alone.
        self._declarations: dict[int, object] = {}
        self._entities: dict[int | str, Thing] = {}
        self.facts = Thing(self, (), None)
        self.change({"me": {}} if "me" in schema and schema["me"].type.fields else {})

    def copy(self, owner: str | None) -> View:
        twin = copy.deepcopy(self, dict(self._declarations))
        twin.owner = owner
        return twin

    def change(self, changes: Mapping[str, Any]) -> None:
        self.merge(self.facts, changes, self._schema)

    def merge(self, thing: Thing, changes: Mapping[str, Any], fields: Mapping[str, Fact]) -> Thing:
        held = thing.__dict__
        if thing._fields is not fields:
            thing._fields = self._declarations[id(fields)] = fields
            for name in fields.keys() - held.keys():
                held[name] = _UNSET.get(fields[name].type.kind)
        for name, value in changes.items():
            if type(value) is dict and ID not in value and type(held[name]) is Thing:
                self.merge(held[name], value, fields[name].type.fields)
                continue
            if type(value) in (dict, list):
                path = None if thing._path is None else (*thing._path, name)
                value = self.made(value, fields[name].type, None, path)
            elif value is None and type(old := held[name]) is Thing and old._id is None:
                _end(old)
            held[name] = value
        return thing

    def made(
        self, value: Any, type_: Type, old: Any = None, path: tuple[str, ...] | None = None
    ) -> Any:
        """With no id, changes apply to the `old` thing that stands in the same place."""
        if type(value) is list:
            assert type_.item is not None
            return [self.made(each, type_.item) for each in value]
        if type(value) is not dict:
            return value
        thing = self.entity(value[ID]) if ID in value else old or Thing(self, path, None)
        return self.merge(thing, value, type_.fields)

    def entity(self, id_: int | str) -> Thing:
        if id_ not in self._entities:
            self._entities[id_] = Thing(self, None, id_)
            vars(self._entities[id_])["place"] = None
        return self._entities[id_]

    def forget(self, id_: int | str) -> None:
        if id_ in self._entities:
            _end(self._entities.pop(id_))


def name_of(entity: Thing) -> tuple[Any, ...] | None:
    """For a save. One with no id is known by the fact that holds it, unless that is a list."""
    if entity._id is None and (entity._path is None or vars(entity)["place"] is None):
        return None
    return entity._view.owner, entity._id, *(entity._path or ())


def _end(thing: Thing) -> None:
    """Whatever still holds an entity now finds that it has gone."""
    if "place" in vars(thing):
        vars(thing)["place"] = None
