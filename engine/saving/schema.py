"""What a save may hold, and how a class declares its running state."""

from __future__ import annotations

import dis
import functools
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

Class = TypeVar("Class", bound=type)
ATOMS = frozenset({type(None), bool, int, float, str})
RECORDS: dict[str, type] = {}


def record(cls: Class) -> Class:
    """Lets a node's state hold instances of this class."""
    RECORDS[cls.__name__] = cls
    return cls


def classes_under(*packages: str) -> Mapping[str, type]:
    """Those of the modules that are loaded already. None is imported.

    It is not cached, since another thread may be half-way through an import.
    """
    prefixes = tuple(f"{package}." for package in packages)
    return {
        f"{name.rpartition('.')[2]}.{cls.__name__}": cls
        for name, module in list(sys.modules.items())
        if name.startswith(prefixes) or name in packages
        for cls in list(vars(module).values())
        if isinstance(cls, type) and cls.__module__ == name
    }


@functools.cache
def declared(cls: type, listing: str = "running_state") -> tuple[str, ...]:
    """The attributes that the class and its bases list."""
    listings = (vars(each).get(listing) or () for each in reversed(cls.__mro__))
    return tuple(dict.fromkeys(name for names in listings for name in _names(names)))


def state_of(owner: object, listing: str = "running_state") -> dict[str, Any]:
    """By stored name."""
    names = stored_names(declared(type(owner), listing)).items()
    values = ((key, getattr(owner, name, ...)) for name, key in names)
    return {key: value for key, value in values if value is not ...}


def put_back(owner: object, state: Mapping[str, Any], listing: str = "running_state") -> None:
    for name, key in stored_names(declared(type(owner), listing)).items():
        if key in state or name in state:
            setattr(owner, name, state[key if key in state else name])


@functools.cache
def stored_names(attributes: tuple[str, ...]) -> dict[str, str]:
    """What a save calls each attribute. Whether one is private is no business of a save's."""
    return {name: name if (bare := name.lstrip("_")) in attributes else bare for name in attributes}


@functools.cache
def attributes_of(cls: type) -> tuple[str, ...]:
    """Those that the class lists, or that its methods set."""
    methods = (each for base in cls.__mro__ for each in vars(base).values())
    codes = (each.__code__ for each in methods if isinstance(each, FunctionType))
    # `dis` would take long enough to make a frame late.
    assigned = (
        code.co_names[argument]
        for code in codes
        for operation, argument in zip(code.co_code[::2], code.co_code[1::2], strict=True)
        if operation == dis.opmap["STORE_ATTR"]
    )
    return (*declared(cls), *slots(cls), *declared(cls, "__annotations__"), *assigned)


@functools.cache
def slots(cls: type) -> tuple[str, ...]:
    return tuple(name for name in declared(cls, "__slots__") if not name.startswith("__"))


def bare(name: str) -> str:
    return name.rpartition(".")[2].lstrip("_")


def _names(names: str | Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


class Form(NamedTuple):
    """Saves one class as other values. `unpack` is given those, and the object that stood in the
    same place, if one did."""

    pack: Callable[[Any], Any]
    unpack: Callable[[Any, Any], Any]


@dataclass
class Schema:
    """An instance of one of `classes` is saved as its `running_state` or, if it declares none, as
    all its attributes. `blanks` make one to fill in, where an empty shell won't do.

    `constants` are saved by name. An attribute that holds a function, or one of the `fixed`
    classes, stays as it was made. So does one of a class's `caches`, unless that has a maker,
    which is given its owner.
    """

    classes: Mapping[str, type] = field(default_factory=dict)
    forms: Mapping[type, Form] = field(default_factory=dict)
    constants: Mapping[str, object] = field(default_factory=dict)
    blanks: Mapping[type, Callable[[], Any]] = field(default_factory=dict)
    fixed: tuple[type, ...] = ()
    caches: Mapping[type, Mapping[str, Callable[[Any], Any] | None]] = field(default_factory=dict)

    def tags(self) -> dict[type, str]:
        """What a save calls each class: its `saved_as`, or else its bare name. Only where two would
        have the same is the module named."""
        own = {cls: vars(cls).get("saved_as") or bare(name) for name, cls in self.classes.items()}
        uses = Counter(own.values())
        return {
            cls: own[cls] if uses[own[cls]] == 1 else name for name, cls in self.classes.items()
        }

    def caches_of(self, cls: type) -> dict[str, Callable[[Any], Any] | None]:
        listed = (self.caches.get(each, {}) for each in cls.__mro__)
        return {name: maker for caches in listed for name, maker in caches.items()}
