"""From what an `Encoder` wrote back to values. Damaged data raises what `reading` catches."""

from __future__ import annotations

import functools
import types
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from ..contract.places import Place
from .encoder import refuse
from .envelope import unsqueezed
from .schema import Schema, attributes_of, bare, declared, put_back, stored_names

_NUMBERS = "biuf"


class Decoder:
    """`find` gives the thing that the encoder's `name_of` named."""

    def __init__(
        self, schema: Schema, table: Sequence[Any], find: Callable[[Any], Any] = refuse
    ) -> None:
        self._schema, self._table, self._find = schema, table, find
        self._forms = {cls.__name__: form for cls, form in schema.forms.items()}
        self._classes = {tag: cls for cls, tag in schema.tags().items()}
        self._made: dict[int, Any] = {}
        self._reused: dict[int, Any] = {}
        self._filled: list[Any] = []

    def decode(self, data: Any, old: Any = None) -> Any:
        """`old` is the value that this one replaces."""
        if type(data) is list:
            return tuple(self._each(data))
        if type(data) is not dict:
            return data
        row = data["@"]
        if row not in self._made:
            kind, *parts = self._table[row]
            self._made[row] = self._make(row, kind, parts, old)
        return self._made[row]

    def make_caches(self) -> None:
        """Call it last, when all that a maker may read is whole."""
        caches = {cls: self._schema.caches_of(cls) for cls in set(map(type, self._filled))}
        for owner in self._filled:
            for name, maker in caches[type(owner)].items():
                if maker is not None:
                    object.__setattr__(owner, name, maker(owner))

    def reuse(self, data: Any, value: Any) -> None:
        """Fill in the objects that stand in the same places under `value`, rather than new ones.
        They keep their functions and caches, and whatever holds them stays right."""
        waiting, seen, taken = deque([(data, value)]), set(), set()
        while waiting:
            data, value = waiting.popleft()
            if type(data) is list and isinstance(value, tuple):
                waiting += zip(data, value, strict=False)
            if type(data) is not dict or data["@"] in seen or id(value) in taken:
                continue
            kind, *parts = self._table[data["@"]]
            if kind in ("object", "form"):
                if not self._can_become(value, kind, parts[0]):
                    continue
                self._reused[data["@"]] = value
                taken.add(id(value))
            seen.add(data["@"])
            waiting += self._counterparts(kind, parts, value)

    def _class(self, tag: str) -> Any:
        return self._classes.get(tag) or self._classes[bare(tag)]

    def _can_become(self, value: Any, kind: str, name: str) -> bool:
        if kind == "form":
            return type(value).__name__ == name
        is_frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
        return type(value) is self._class(name) and not is_frozen

    def _counterparts(self, kind: str, parts: list[Any], value: Any) -> Iterator[tuple[Any, Any]]:
        if kind == "object":
            names = _attribute_names(type(value))
            held = ((each, name) for name, each in parts[1].items() if type(each) is dict)
            yield from ((each, _attribute(value, names.get(name) or name)) for each, name in held)
        elif kind == "list" and type(value) is list:
            yield from zip(parts[0], value, strict=False)
        elif kind == "dict" and type(value) is dict:
            pairs = zip(*parts, strict=True)
            yield from ((each, value.get(key)) for key, each in pairs if type(key) is str)

    def _each(self, items: list[Any]) -> list[Any]:
        decode = self.decode
        return [decode(each) if isinstance(each, list | dict) else each for each in items]

    def _make(self, row: int, kind: str, parts: list[Any], old: Any) -> Any:
        match kind:
            case "object":
                return self._object(row, *parts)
            case "list" | "deque":
                made = self._made[row] = [] if kind == "list" else deque(maxlen=parts[1])
                made += self._each(parts[0])
                return made
            case "dict" | "Counter" | "defaultdict":
                made = self._made[row] = _empty(kind, old)
                dict.update(made, zip(*map(self._each, parts), strict=True))
                return made
            case "form":
                return self._forms[parts[0]].unpack(self.decode(parts[1]), self._reused.get(row))
            case "named":
                name = self.decode(parts[0])
                return None if name is None else self._find(name)
        return self._value(kind, parts)

    def _value(self, kind: str, parts: list[Any]) -> Any:
        match kind:
            case "Place":
                return Place(*self._each(parts[0]))
            case "set" | "frozenset":
                return (set if kind == "set" else frozenset)(self._each(parts[0]))
            case "record":
                cls = self._class(parts[0])
                given = cls._field_defaults | {k: self.decode(v) for k, v in parts[1].items()}
                return tuple.__new__(cls, [given[name] for name in cls._fields])
            case "tuple":
                return tuple.__new__(self._class(parts[0]), self._each(parts[1]))
            case "constant":
                return self._schema.constants[parts[0]]
            case "member":
                return self._class(parts[0]).__members__[parts[1]]
            case "atom":
                return self.decode(parts[0])
            case "random":
                return _random(*parts)
            case "array":
                return _array(*parts)
        raise ValueError(f"it holds a {kind!r}")

    def _object(self, row: int, name: str, saved: dict[str, Any], kept: list[str]) -> Any:
        cls = self._class(name)
        if row in self._reused:
            made = self._reused[row]
        else:
            blank = self._schema.blanks.get(cls)
            made = blank() if blank else object.__new__(cls)
        self._made[row] = made
        if declared(cls):
            put_back(made, {key: self.decode(each) for key, each in saved.items()})
            return made
        names = _attribute_names(cls)
        for field, each in saved.items():
            if _is_data(cls, key := names.get(field, field)):
                value = self.decode(each, _attribute(made, key))
                object.__setattr__(made, key, value)
        self._filled.append(made)
        for key in kept if row not in self._reused else ():
            if _attribute(made, names.get(key, key)) is None:
                raise ValueError(f"{name}.{key} can't be made again")
        return made


@functools.cache
def _attribute_names(cls: type) -> dict[str, str]:
    return {field: name for name, field in stored_names(attributes_of(cls)).items()}


def _is_data(cls: type, name: str) -> bool:
    """Not a method or a property, which a save must neither hide nor run."""
    member = getattr(cls, name, None)
    is_slot = isinstance(member, types.MemberDescriptorType)
    return not name.startswith("__") and (is_slot or not hasattr(member, "__get__"))


def _attribute(owner: Any, name: str) -> Any:
    return getattr(owner, name, None) if _is_data(type(owner), name) else None


def _empty(kind: str, old: Any) -> dict[Any, Any]:
    if kind == "defaultdict":
        return defaultdict(old.default_factory if isinstance(old, defaultdict) else None)
    return {} if kind == "dict" else Counter()


def _random(version: int, words: str, spare: float | None) -> Random:
    generator = Random(0)
    generator.setstate((version, tuple(array("I", bytes.fromhex(words))), spare))
    return generator


def _array(dtype: str, shape: list[int], order: Any, text: str) -> Any:
    import numpy as np

    if np.dtype(dtype).kind not in _NUMBERS:
        raise ValueError(f"it holds an array of {dtype}")
    return np.frombuffer(bytearray(unsqueezed(text)), dtype).reshape(shape, order=order)
