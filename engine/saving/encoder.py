"""From values to JSON data.

Numbers, text and tuples stand for themselves. Anything else is a row of the `table`, and is
referred to as {"@": row}, so that what is shared stays shared.
"""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection
from enum import Enum
from functools import partial
from itertools import chain
from random import Random
from typing import Any

from ..contract.facts import as_word
from ..contract.places import Place
from .envelope import SaveError, squeezed
from .schema import ATOMS, Schema, attributes_of, declared, slots, state_of, stored_names

_PLAIN = ATOMS | {tuple}
_all_atoms = ATOMS.issuperset
_FEW = 8
_MAPPINGS = (dict, Counter, defaultdict)


def refuse(value: object) -> Any:
    raise SaveError(f"a {type(value).__name__} can't be saved")


class Encoder:
    """`name_of` gives a name to whatever the schema does not know."""

    def __init__(self, schema: Schema, name_of: Callable[[Any], Any] = refuse) -> None:
        self._schema, self._name_of = schema, name_of
        self._names = schema.tags()
        self._constants = {id(value): name for name, value in schema.constants.items()}
        self._writers: dict[type, Callable[[Any], list[Any]]] = {}
        self._references: dict[int, dict[str, int]] = {}
        # Or a new value could be given the id of one that has been freed.
        self._held: list[Any] = []
        self.table: list[Any] = []

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value
        if kind is tuple:
            return value if _all_atoms(map(type, value)) else self._each(value)
        reference = self._references.get(id(value))
        if reference is None:
            table, constant = self.table, self._constants.get(id(value))
            reference = self._references[id(value)] = {"@": (row := len(table))}
            self._held.append(value)
            table.append(constant and ["constant", constant])
            if constant is None:
                write = self._writers.get(kind) or self._writers.setdefault(
                    kind, self._writer(kind)
                )
                table[row] = write(value)
        return reference

    def _each(self, items: Collection[Any]) -> list[Any]:
        if _all_atoms(map(type, items)) or (len(items) > _FEW and _is_plain(items)):
            return list(items)
        encode = self.encode
        return [each if type(each) in ATOMS else encode(each) for each in items]

    def _writer(self, kind: type) -> Callable[[Any], list[Any]]:
        each, name = self._each, kind.__name__
        if kind in (list, frozenset, Place):
            return lambda value: [name, each(value)]
        if kind is set:
            return lambda value: [name, each(_in_order(value))]
        if kind in _MAPPINGS:
            return lambda value: [name, each(value.keys()), each(value.values())]
        if kind is deque:
            return lambda value: [name, each(value), value.maxlen]
        if base := next((base for base in kind.__mro__ if base in self._schema.forms), None):
            pack = self._schema.forms[base].pack
            return lambda value: ["form", base.__name__, self.encode(pack(value))]
        if kind not in self._names or issubclass(kind, Enum):
            return self._other
        if issubclass(kind, tuple) and (fields := getattr(kind, "_fields", None)):
            tag = self._names[kind]
            return lambda value: ["record", tag, dict(zip(fields, each(value), strict=True))]
        if issubclass(kind, tuple):
            return lambda value: ["tuple", self._names[kind], each(value)]
        return partial(
            self._object, self._schema.caches_of(kind), stored_names(attributes_of(kind))
        )

    def _object(self, caches: Collection[str], names: dict[str, str], value: Any) -> list[Any]:
        kind = type(value)
        if declared(kind):
            attributes = state_of(value)
        else:
            attributes = {
                name: getattr(value, name) for name in slots(kind) if hasattr(value, name)
            }
            attributes |= getattr(value, "__dict__", {})
        saved, kept = {}, []
        for attribute, each in attributes.items():
            if attribute in caches:
                continue
            name = names.get(attribute, attribute)
            if type(each) in ATOMS:
                saved[name] = each
            elif self._stays_as_made(each):
                kept.append(name)
            else:
                saved[name] = self.encode(each)
        return ["object", self._names[kind], saved, kept]

    def _stays_as_made(self, value: Any) -> bool:
        is_fixed = callable(value) or isinstance(value, self._schema.fixed)
        return is_fixed and id(value) not in self._constants

    def _other(self, value: Any) -> list[Any]:
        kind = type(value)
        if kind is Random:
            version, words, spare = value.getstate()
            return ["random", version, array("I", words).tobytes().hex(), spare]
        if isinstance(value, Enum):
            is_known = kind in self._names
            return (
                ["member", self._names[kind], value.name] if is_known else ["atom", as_word(value)]
            )
        if kind.__module__ == "numpy" and value.shape:
            # Sums over an array can depend on how it lies in memory.
            order = "F" if value.strides[0] < value.strides[-1] else "C"
            return ["array", value.dtype.str, value.shape, order, squeezed(value.tobytes(order))]
        if kind.__module__ == "numpy":
            return ["atom", value.item()]
        for atom in (str, int, float):
            if isinstance(value, atom):
                return ["atom", atom(value)]
        return ["named", self.encode(self._name_of(value))]


def _in_order(items: set[Any]) -> Collection[Any]:
    """A set of words has another order in each process."""
    return sorted(items, key=str) if type(next(iter(items), None)) is str else items


def _is_plain(items: Collection[Any]) -> bool:
    """Whether JSON can take it as it is. A set of tiles is looked through at the speed of C."""
    while not (kinds := set(map(type, items))) <= ATOMS:
        if not kinds <= _PLAIN:
            return False
        tuples = items if len(kinds) == 1 else [each for each in items if type(each) is tuple]
        items = list(chain.from_iterable(tuples))
    return True
