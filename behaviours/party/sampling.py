"""Reads what a party's trees can see of a game, as nested tuples that are quick to compare."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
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

    def __init__(self, log: Callable[[tuple[Any, ...]], None]) -> None:
        self._log, self._count = log, 0
        # By `id`, by viewer and entity, and by entity alone.
        self.numbers: dict[Any, int] = {}
        self._older: dict[Any, int] = {}
        # Or a new one could be given the id of one that has been freed.
        self._kept: tuple[list[Any], list[Any]] = ([], [])
        self.classes: set[type] = set()

    def number(self, entity: Any, viewer: str | None) -> int:
        try:
            own, any_ones = self._find((viewer, entity)), self._find((entity,))
            is_hashable = True
        except TypeError:
            own, any_ones, is_hashable = 0, 0, False
        if not (number := self._find(id(entity)) or own):
            number = self._count = self._count + 1
            label = getattr(entity, "name", None) or getattr(entity, "kind", None)
            self._log(("entity", number, is_hashable and (any_ones or number), label))
            self.classes.add(type(entity))
        self.numbers[id(entity)] = number
        self._kept[0].append(entity)
        if is_hashable:
            self.numbers[viewer, entity], self.numbers[entity,] = number, any_ones or number
        return number

    def age(self) -> None:
        """Forget those that have not been seen since the last call."""
        self._older, self._kept = dict(self.numbers), ([], self._kept[0])
        self.numbers.clear()

    def _find(self, key: Any) -> int:
        return self.numbers.get(key) or self._older.get(key, 0)


def reader(shape: Shape, type_: Type, entities: Entities, viewer: str | None) -> Reader | None:
    """None for a value that can be kept as it is."""
    if type_.item is not None:
        read = reader(shape, type_.item, entities, viewer)
        return lambda items: None if items is None else tuple(map(read, items) if read else items)
    if type_.kind == "place":
        return lambda place: place if type(place) in _FIXED else place_of(place)
    if type_.kind in ("group", "entity"):
        return members_reader(shape, type_.fields, entities, viewer, type_.kind == "entity")
    return as_word if type_.enum else None


def members_reader(
    shape: Shape,
    fields: Mapping[str, Fact],
    entities: Entities,
    viewer: str | None,
    is_entity: bool = False,
) -> Reader:
    """It gives an entity's number, or 0, and then each member."""
    names, numbers = list(shape), entities.numbers
    get = attrgetter("__class__", *names) if names else lambda owner: (0,)
    readers = (reader(shape[name], fields[name].type, entities, viewer) for name in names)
    nested = [(at, each) for at, each in enumerate(readers, 1) if each]

    def read(owner: Any) -> tuple[Any, ...] | None:
        if owner is None:
            return None
        try:
            values = [*get(owner)]
        except Exception:  # a tree may never read this fact at a time like this
            values = [0, *(_or_absent(owner, name) for name in names)]
        values[0] = (numbers.get(id(owner)) or entities.number(owner, viewer)) if is_entity else 0
        for at, each in nested:
            values[at] = each(values[at])
        return tuple(values)

    return read


def _or_absent(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name)
    except Exception:
        return None


def changes(old: Any, new: Any) -> Any:
    """`new`, or a dict of its parts that differ. `changed` undoes this."""
    if type(new) is not tuple or type(old) is not tuple or len(new) != len(old):
        return new
    found = {}
    for at, part in enumerate(new):
        if part != old[at]:
            found[at] = changes(old[at], part) if type(part) is tuple else part
    return found


def changed(old: Any, given: Any) -> Any:
    """`given` has been through JSON."""
    if type(given) is not dict:
        return given
    new = list(old)
    for at, part in given.items():
        new[int(at)] = changed(old[int(at)], part)
    return new


def runs_of(old: list[Any], new: list[Any]) -> dict[str, list[Any]]:
    """`new` as stretches of `old`, each a start and an end, and lists of one item that it lacks."""
    positions = {each: at for at, each in enumerate(old) if type(each) is tuple}
    runs: list[list[Any]] = [[0, 0]]
    for each in new:
        at = positions.get(each) if type(each) is tuple else None
        if at is None:
            runs.append([each])
        elif runs[-1][1:] == [at]:
            runs[-1][1] += 1
        else:
            runs.append([at, at + 1])
    return {"runs": runs}


def from_runs(old: list[Any], runs: list[list[Any]]) -> list[Any]:
    return [each for run in runs for each in (run if len(run) == 1 else old[run[0] : run[1]])]
