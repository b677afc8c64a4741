"""Keeps the server's copy of the world in step with the game's."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...behaviours.party.roster import known
from ...engine.contract import Game
from ...engine.contract.facts import BOOLEAN, NUMBER, Fact, Type, type_of
from ...engine.expressions.names import any_entity
from .body import Link, RemoteBody
from .facts import ID, Checker
from .messages import Changes, Finding, Tile
from .reading import blaming
from .terrain import Listing, Targets, tile_of, updated
from .views import View
from .wire import as_place, unexpected


class Mirror:
    """`common` has the facts that all see alike, from which a newcomer's view starts."""

    def __init__(self, game: Game, link: Link) -> None:
        self._game, self._link, self.dimensions = game, link, len(link.bounds.low)
        self.common, self.player = View(game.schema), View(game.schema)
        self.bodies: dict[str, RemoteBody] = {}
        self._tile = Type("group", fields=dict(game.place_facts))
        self._entities = Type("list", item=Type("entity", fields=any_entity(game)))
        self._placed = {name: each for name, each in game.actions.items() if each.place}
        self._events = {
            name: {key: Fact(type_of(declared)) for key, declared in event.fields.items()}
            for name, event in game.events.items()
        }

    @property
    def views(self) -> Iterator[View]:
        yield from (self.common, self.player)
        yield from (body.view for body in self.bodies.values())

    def change(self, changes: Changes, checker: Checker) -> None:
        schema, errors = self._game.schema, checker.errors
        if changes.facts:
            common = checker.members(changes.facts, schema, "facts")
            for view in self.views:
                view.change(common)
        if changes.player:
            self.player.change(checker.members(changes.player, schema, "player"))
        if changes.places:
            self._list(changes.places, self._link.places, checker, "places")
        for name, own in (changes.companions or {}).items():
            field = f"companions.{name}"
            if name not in self.bodies:
                errors.add(field, "no companion of that name has joined")
                continue
            if own.facts:
                self.bodies[name].view.change(checker.members(own.facts, schema, f"{field}.facts"))
            if own.places:
                self._list(own.places, self.bodies[name].own_places, checker, f"{field}.places")
        for at, tile in enumerate(changes.tiles or ()):
            self._change_tile(tile, checker, f"tiles[{at}].facts")

    def forget(self, entities: Iterable[int | str]) -> None:
        for entity in entities:
            for view in self.views:
                view.forget(entity)

    def find(self, name: tuple[Any, ...]) -> Any:
        """The entity that `name_of` named."""
        owner, id_, *path = name
        view = self.bodies[owner].view if owner in self.bodies else self.player
        if id_ is not None:
            return view.entity(id_)
        return functools.reduce(lambda held, part: getattr(held, part, None), path, view.facts)

    def players_facts(self, changes: Mapping[str, Any] | None, checker: Checker, field: str) -> Any:
        """As they stood at one moment between two ticks."""
        if not changes:
            return self.player.facts
        view = self.player.copy(None)
        view.change(checker.members(changes, self._game.schema, field))
        return view.facts

    def event_fields(
        self, event: str, given: Mapping[str, Any], checker: Checker, field: str
    ) -> dict[str, Any]:
        declared = self._events[event]
        checked = checker.members(given, declared, field)
        return {key: self.player.made(each, declared[key].type) for key, each in checked.items()}

    def learn(self, finding: Finding, checker: Checker, field: str) -> None:
        questions, value = self._link.questions, finding.value
        with blaming("question"):
            subject = questions.close(finding.question)
        if subject is None:
            return
        with blaming("value"):
            if subject.about != "places":
                type_ = {"tile": self._tile, "sees": BOOLEAN, "walk": NUMBER}[subject.about]
                value = self.common.made(checker.value(value, type_, f"{field}.value"), type_)
            elif _is_of_entities(value):
                value = self._targets(value, checker, f"{field}.value")
            elif type(value) is list:
                value = Listing(as_place(each, self.dimensions) for each in value)
            else:
                raise unexpected("a list of places", value)
        questions.learn(subject, value)

    def _list(
        self, given: Mapping[str, Any], held: dict[str, Any], checker: Checker, field: str
    ) -> None:
        for action, places in given.items():
            with checker.errors.leaving_out(f"{field}.{action}"):
                known(action, self._placed, "action at a place")
                if _is_of_entities(places):
                    held[action] = self._targets(places, checker, f"{field}.{action}")
                else:
                    held[action] = updated(held.get(action), places)

    def _targets(self, given: list[Any], checker: Checker, field: str) -> Targets:
        """Any facts that come with them are changes that all see alike."""
        entities = checker.value(given, self._entities, field)
        if not all(ID in each for each in entities):
            raise ValueError("each target needs an 'id'")
        for view in self.views:
            view.made(entities, self._entities)
        return Targets(each[ID] for each in entities)

    def _change_tile(self, tile: Tile, checker: Checker, field: str) -> None:
        tiles, at = self._link.tiles, tile_of(tile.at, self.dimensions)
        changes = checker.value(tile.facts, self._tile, field)
        tiles[at] = self.common.made(changes, self._tile, tiles.get(at))


def _is_of_entities(places: Any) -> bool:
    return type(places) is list and any(type(each) is dict for each in places[:1])
