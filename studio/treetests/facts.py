"""Facts that a script sets by hand, in place of a running game's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from ...engine.contract.facts import Fact, Type
from ...engine.expressions import Scope, reads
from ...engine.reading import Document, Entries, Items, Mistake, Scalar, did_you_mean
from ...engine.reading.declaration import describe
from .values import entries, fixed

# Each fact's path and value. An entity or a group in a list or an event is itself `Settings`.
Setting = tuple[tuple[str, ...], Any]


class Settings(list[Setting]):
    """Checked values for some of the members of a group or an entity."""


def read_settings(written: Document, known: Mapping[str, Fact], noun: str = "fact") -> Settings:
    """`me.health: 0.5` and `me: {health: 0.5}` mean the same."""

    def read(name: Scalar, value: Document) -> list[Setting]:
        path, fields = tuple(name.split(".")), known
        for depth, part in enumerate(path):
            if part not in fields:
                owner = "".join(f"{each}." for each in path[:depth])
                hint = did_you_mean(owner + part, [owner + each for each in fields]) or "remove it"
                raise Mistake(f"unknown {noun} '{name}'", hint, name.spot, "unknown-name")
            type_ = fields[part].type
            fields = type_.fields
        checked = _value(value, type_)  # pyright: ignore[reportPossiblyUnboundVariable]
        if isinstance(checked, Settings) and checked:
            return [((*path, *inner), each) for inner, each in checked]
        return [(path, checked)]

    return Settings(each for settings in entries(written, read) for each in settings)


def _value(written: Document, type_: Type) -> Any:
    if isinstance(written, Scalar) and not written.quoted and written.lower() == "none":
        return None
    if type_.kind in ("entity", "group"):
        return read_settings(written, type_.fields)
    if type_.item is not None and isinstance(written, Items):
        return [_value(item, type_.item) for item in written]
    if type_.kind == "text" and isinstance(written, Entries | Items):
        raise Mistake(f"expected text, not {describe(written)}", "put it in quotes", written.spot)
    return fixed(written, type_)


def _facts(written: Document, scope: Scope) -> Settings:
    return read_settings(written, scope.game.schema)


Facts = Annotated[Settings, reads(_facts)]


class StandIn:
    """A group or an entity. Until it is set, a boolean is false, a list is empty, and all else
    is absent; so is an entity other than `me`, until one of its members is set."""

    def __init__(self, fields: Mapping[str, Fact]) -> None:
        self._fields = fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(name)
        type_ = self._fields[name].type
        if type_.kind == "group" or (name == "me" and type_.kind == "entity"):
            return vars(self).setdefault(name, StandIn(type_.fields))
        return {"boolean": False, "list": ()}.get(type_.kind)


def apply(owner: StandIn, settings: Sequence[Setting]) -> StandIn:
    """An entity stays the same object as its members change, so a companion can follow it."""
    for (name, *inner), value in settings:
        type_, old = owner._fields[name].type, getattr(owner, name)
        if inner:
            value = apply(old or StandIn(type_.fields), [(tuple(inner), value)])
        else:
            value = made(value, type_)
            if isinstance(old, StandIn) and type_.kind == "entity":
                vars(old)["place"] = None
        setattr(owner, name, value)
    return owner


def made(value: Any, type_: Type) -> Any:
    if isinstance(value, Settings):
        return apply(StandIn(type_.fields), value)
    if type_.item is not None and isinstance(value, list):
        return [made(item, type_.item) for item in value]
    return value
