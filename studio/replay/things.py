"""Stands in for a game's facts and entities, with the values that its trace kept."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...behaviours.party.needs import views_of
from ...behaviours.party.sampling import Shape, shape_of
from ...engine.contract import Game, Place
from ...engine.contract.facts import Fact, Type, as_member


class Thing:
    """A group or an entity. Entities that were equal in the game have the same `_like`; with none,
    they were equal by their values."""

    def __init__(self, like: int = 0) -> None:
        self._like = like

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, Thing) and self._like == other._like
        return is_alike and (bool(self._like) or vars(self) == vars(other))

    def __hash__(self) -> int:
        return self._like


class Things:
    def __init__(self, game: Game) -> None:
        self._views = views_of(game)
        self._names: Mapping[str, list[str]] = {}
        self._shapes: dict[str, Shape] = {}
        self._entities: dict[int, Thing] = {}
        self._facts: dict[str | None, Thing | None] = {}

    def expect(self, names: Mapping[str, list[str]]) -> None:
        self._names, self._shapes = names, {view: shape_of(each) for view, each in names.items()}

    def lacking(self, wanted: Mapping[str, list[str]]) -> list[str]:
        """Those that were not kept, in as few names as will do."""
        own, glance, tile, held = (
            [name for name in wanted[view] if name not in self._names[view]]
            for view in ("own", "glance", "tile", "held")
        )
        return [
            *(f"'{name}'" for name in own if name.rpartition(".")[0] not in own),
            *(["the player's facts between actions"] if glance and not own else []),
            *(f"a tile's '{name}'" for name in tile),
            *(f"an entity's '{name}'" for name in held if not own and not tile),
        ]

    def add(self, number: int, like: int, label: str | None) -> None:
        self._entities[number] = entity = Thing(like)
        vars(entity).update(place=None, name=label)

    def entity(self, number: int) -> Thing:
        return self._entities[number]

    def facts(self, viewer: str | None) -> Thing | None:
        """A companion's are always the same object."""
        return self._facts.setdefault(viewer, None if viewer is None else Thing())

    def change(self, viewer: str | None, view: str, facts: Any, held: Any) -> None:
        for each in held:
            self.made("held", each)
        self._facts[viewer] = self.made(view, facts, self.facts(viewer))

    def made(self, view: str, values: Any, old: Thing | None = None) -> Thing | None:
        return self._members(values, self._shapes[view], self._views[view], old)

    def _members(
        self, values: Any, shape: Shape, fields: Mapping[str, Fact], old: Thing | None = None
    ) -> Thing | None:
        if values is None:
            return None
        thing = self._entities[values[0]] if values[0] else old or Thing()
        held = vars(thing)
        held.update(dict.fromkeys(fields.keys() - held.keys()))
        for (name, inner), value in zip(shape.items(), values[1:], strict=len(values) > 1):
            if name in fields:  # the game may have changed since
                held[name] = self._value(value, inner, fields[name].type, held[name])
        return thing

    def _value(self, value: Any, shape: Shape, type_: Type, old: Any = None) -> Any:
        if value is None:
            return None
        if type_.item is not None:
            return [self._value(each, shape, type_.item) for each in value]
        if type_.kind in ("group", "entity"):
            return self._members(value, shape, type_.fields, old)
        if type_.kind == "place":
            return Place(*value)
        return as_member(value, type_) if value in type_.choices else value
