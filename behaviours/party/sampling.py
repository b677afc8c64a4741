"""Reads what a party's trees can see of a game, as nested tuples that are quick to compare."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from operator import attrgetter
from typing import Any

from ...engine.contract import Place
from ...engine.contract.facts import Fact, Type, as_word
from ...engine.contract.places import place_of

# Each fact that is wanted, with those of its own that are.
Shape = dict[str, "Shape"]
Reader = Callable[[Any], Any]
_FIXED = (Place, tuple, type(None))


def shape_of(names: Iterable[str]) -> Shape:
    shape: Shape = {}
    for name in names:
        within = shape
        for part in name.split("."):
            within = within.setdefault(part, {})
    return shape


class Entities:
    """Gives each entity a number, and says so through `log`. One that is made anew each time that
    it is read keeps its number, if it is equal to the last. Each viewer has its own numbers."""

    def __init__(self, log: Callable[..., None]) -> None:
        self._log, self._count = log, 0
        # By `id`, by viewer and entity, and by entity alone.
        self.numbers: dict[Any, int] = {}
        self._older: dict[Any, int] = {}
        # Or a new one could be given the id of one that has been freed.
        self._kept: tuple[list[Any], list[Any]] = ([], [])
        self.classes: set[type] = set()

    def number(self, entity: Any, viewer: str | None) -> int:
        numbers = self.numbers
        try:
            known = numbers.get(id(entity)) or numbers.get((viewer, entity))
        except TypeError:
            known = None
        number = numbers[id(entity)] = known or self._meet(entity, viewer)
        self._kept[0].append(entity)
        return number

    def _meet(self, entity: Any, viewer: str | None) -> int:
        try:
            own, any_ones = self._older.get((viewer, entity)), self._find((entity,))
            is_hashable = True
        except TypeError:
            own, any_ones, is_hashable = 0, 0, False
        if not (number := self._older.get(id(entity)) or own):
            number = self._count = self._count + 1
            label = getattr(entity, "name", None) or getattr(entity, "kind", None)
            self._log("entity", number, is_hashable and (any_ones or number), label)
            self.classes.add(type(entity))
        if is_hashable:
            self.numbers[viewer, entity], self.numbers[entity,] = number, any_ones or number
        return number

    def age(self) -> None:
        """Forget those that have not been seen since the last call."""
        self._older, self._kept = dict(self.numbers), ([], self._kept[0])
        self.numbers.clear()

    def forget(self) -> None:
        self.numbers.clear()
        self._older.clear()

    def _find(self, key: Any) -> int:
        return self.numbers.get(key) or self._older.get(key, 0)


class Viewer:
    """A companion or, with no name, the player. An entity that it has `held` may have gone from
    its facts, and still be read."""

    tile: Reader
    entity: Reader

    def __init__(self, name: str | None, entities: Entities) -> None:
        self.name, self.entities = name, entities
        self.held: dict[int, Any] = {}
        self._facts: dict[str, Reader] = {}
        self._last: Any = None
        # Each entity that this look has read, and in what shape.
        self._read: dict[int, str] = {}

    def follow(
        self, names: Mapping[str, list[str]], views: Mapping[str, Mapping[str, Fact]]
    ) -> None:
        def reader(view: str, read: dict[int, str] | None = None) -> Reader:
            return self._members(shape_of(names[view]), views[view], read, view == "held")

        self._facts = {view: reader(view, self._read) for view in ("own", "player", "glance")}
        self.tile, self.entity, self._last = reader("tile"), reader("held"), None

    def hold(self, entities: Iterable[Any]) -> None:
        for entity in entities:
            self.held.setdefault(self.entities.number(entity, self.name), entity)

    def look(self, view: str, facts: Any) -> tuple[Any, Any] | None:
        """An entry for the tape, unless all is as it was."""
        self._read.clear()
        held = tuple(map(self.entity, self.held.values())) if self.held else ()
        last, self._last = (
            self._last,
            (("facts", self.name, view), (self._facts[view](facts), held)),
        )
        return None if self._last == last else self._last

    def _value(self, shape: Shape, type_: Type, read: dict[int, str] | None) -> Reader | None:
        """None for a value that can be kept as it is."""
        if type_.item is not None:
            each = self._value(shape, type_.item, read)
            return lambda items: (
                None if items is None else tuple(map(each, items) if each else items)
            )
        if type_.kind == "place":
            return _fixed
        if type_.kind in ("group", "entity"):
            return self._members(shape, type_.fields, read, type_.kind == "entity")
        return as_word if type_.enum else None

    def _members(
        self, shape: Shape, fields: Mapping[str, Fact], read: dict[int, str] | None, is_entity: bool
    ) -> Reader:
        """It gives an entity's number, or 0, and then each member. The number alone stands for one
        that has just been `read`."""
        names, entities, viewer, gist = list(shape), self.entities, self.name, repr(shape)
        get = attrgetter("__class__", *names) if names else lambda owner: (0,)
        if is_entity and read is None:  # it may be of any class, and lack most of them
            get = lambda owner: (0, *map(getattr, repeat(owner), names, repeat(None)))  # noqa: E731
        readers = (self._value(shape[name], fields[name].type, read) for name in names)
        nested = [(at, each) for at, each in enumerate(readers, 1) if each]

        def members(owner: Any) -> tuple[Any, ...] | None:
            if owner is None:
                return None
            number = is_entity and (
                entities.numbers.get(id(owner)) or entities.number(owner, viewer)
            )
            if number and read is not None:
                if read.get(number) == gist:
                    return (number,)
                read[number] = gist
            try:
                values = [*get(owner)]
            except Exception:  # a tree may never read this fact at a time like this
                values = [0, *(_or_absent(owner, name) for name in names)]
            values[0] = number or 0
            for at, each in nested:
                values[at] = each(values[at])
            return tuple(values)

        return members


def _fixed(place: Any) -> Any:
    return place if type(place) in _FIXED else place_of(place)


def _or_absent(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name)
    except Exception:
        return None
