"""Works out the type and documentation of each fact from a game's annotations."""

from __future__ import annotations

import collections.abc
import functools
import inspect
import types
import typing
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal

from .places import Place

Kind = Literal["number", "boolean", "text", "place", "entity", "list", "group", "none"]
_LIST_ORIGINS = (list, tuple, collections.abc.Sequence)


@dataclass(frozen=True, eq=False)
class Type:
    """The type of a fact or an expression. An entity with no `fields` may be of any class.

    The members of an `enum` are text to a tree: their names, in lower case.
    """

    kind: Kind
    item: Type | None = None
    fields: dict[str, Fact] = field(default_factory=dict)
    choices: tuple[str, ...] = ()
    enum: type[Enum] | None = None

    def __str__(self) -> str:
        return f"list of {self.item}" if self.item else self.kind


@dataclass(frozen=True)
class Fact:
    type: Type
    doc: str = ""


NUMBER, BOOLEAN, TEXT = Type("number"), Type("boolean"), Type("text")
PLACE, ENTITY, NONE = Type("place"), Type("entity"), Type("none")
_PLAIN: dict[Any, Type] = {bool: BOOLEAN, int: NUMBER, float: NUMBER, str: TEXT, Place: PLACE}


def as_word(value: Any) -> Any:
    """A game's value as a tree reads it."""
    if isinstance(value, Enum):
        return str(value.name).lower()
    return [as_word(each) for each in value] if type(value) in (list, tuple) else value


def as_member(value: Any, type_: Type) -> Any:
    """A tree's value as the game declared it. Raises `ValueError` for a word that is no member."""
    if type_.item is not None and type_.item.enum and value is not None:
        return [as_member(each, type_.item) for each in value]
    if type_.enum is None or value is None:
        return value
    if value not in type_.choices:
        raise ValueError(f"'{value}' is not one of {', '.join(type_.choices)}")
    return list(type_.enum)[type_.choices.index(value)]


def describe_facts(facts: type) -> dict[str, Fact]:
    return _class_type(facts, {}).fields


def type_of(annotation: Any, known: dict[type, Type] | None = None) -> Type:
    """The type that a Python annotation stands for."""
    known = {} if known is None else known
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return type_of(arguments[0], known)
    if origin in (typing.Union, types.UnionType):
        return type_of(next(each for each in arguments if each is not type(None)), known)
    if origin is Literal:
        choices = tuple(each for each in arguments if isinstance(each, str))
        return Type("text", choices=choices) if choices else type_of(type(arguments[0]))
    if origin is tuple and Ellipsis not in arguments:
        return PLACE
    if origin in _LIST_ORIGINS:
        return Type("list", item=type_of(arguments[0], known))
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    is_class = origin is None and inspect.isclass(annotation)
    if is_class and issubclass(annotation, Enum):
        return Type("text", choices=tuple(map(as_word, annotation)), enum=annotation)
    if is_class and any(_members(annotation)):
        return _class_type(annotation, known)
    raise TypeError(
        f"{annotation!r} is not a type that a tree can read; use a number, bool, str, Literal, "
        "Enum, Place (for a vector, Place(*vector)), a typed sequence, "
        "or an annotated class of these"
    )


def is_required(declared: Any) -> bool:
    """A parameter is declared by its default, or by a type if it has none."""
    return isinstance(declared, type) or type(declared).__module__ in ("typing", "types")


def parameter_type(declared: Any) -> Type:
    return type_of(declared if is_required(declared) else type(declared))


def _class_type(cls: type, known: dict[type, Type]) -> Type:
    if cls in known:
        return known[cls]
    members = dict(_members(cls))
    # Registered before its fields are read, so that an entity can refer to its own class.
    known[cls] = result = Type("entity" if "place" in members else "group")
    for name, (annotation, doc) in members.items():
        try:
            result.fields[name] = Fact(type_of(annotation, known), doc)
        except TypeError as error:
            raise TypeError(f"the fact {cls.__name__}.{name}: {error}") from None
    return result


def _members(cls: type) -> Iterator[tuple[str, tuple[Any, str]]]:
    for name, annotation in typing.get_type_hints(cls, include_extras=True).items():
        if not name.startswith("_") and typing.get_origin(annotation) is not typing.ClassVar:
            extras = getattr(annotation, "__metadata__", ())
            yield name, (annotation, next((each for each in extras if isinstance(each, str)), ""))
    for owner in reversed(cls.__mro__):
        for name, member in vars(owner).items():
            if name.startswith("_") or not isinstance(member, property | functools.cached_property):
                continue
            getter = member.fget if isinstance(member, property) else member.func
            annotation = typing.get_type_hints(getter).get("return")
            if annotation is None:
                raise TypeError(f"the fact {cls.__name__}.{name} needs a return annotation")
            yield name, (annotation, " ".join((inspect.getdoc(member) or "").split()))


def walk(
    facts: Mapping[str, Fact], prefix: str = "", inside: tuple[Type, ...] = ()
) -> Iterator[tuple[str, Fact]]:
    """Every fact by its dotted name, parents first. A class is not opened inside itself."""
    for name, fact in facts.items():
        yield prefix + name, fact
        if fact.type not in inside:
            yield from walk(fact.type.fields, f"{prefix}{name}.", (*inside, fact.type))


def feature_names(facts: Mapping[str, Fact], left_out: Sequence[str]) -> tuple[str, ...]:
    prefixes = tuple(f"{name}." for name in left_out)
    return tuple(
        name
        for name, fact in walk(facts)
        if fact.type.kind in ("number", "boolean", "text") and not f"{name}.".startswith(prefixes)
    )
