"""Reads a `*.game.yaml`: a game that is declared in data, as it runs in another program."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath
from typing import Any, TypeVar

from pydantic import Field

from ...engine.contract import Action, Event, Game
from ...engine.contract.facts import walk
from ...engine.expressions.parse import quantity
from ...engine.expressions.scope import LITERALS
from ...engine.reading import (
    Declaration,
    Document,
    Entries,
    Items,
    Mistake,
    Report,
    Scalar,
    Source,
    did_you_mean,
    read_document,
    validate,
)
from ...engine.reading.document import as_list, folded
from ...engine.reading.formats import in_format
from ...engine.reading.mistakes import attempt, read_each
from .game_types import Types, mapping, plain_name, text

GAME_FORMAT = 1
MAX_FACTS = 5000
_BUILT_IN = ("time", "shared", "plan", "event", "level", "opinion", *LITERALS)
Value = TypeVar("Value")


class GameFile(Declaration):
    game: str = Field(min_length=1)
    format: Any = None
    description: str = ""
    ticks_per_second: int = Field(10, gt=0, le=1000)
    kinds: Any = None
    facts: Any = None
    tile: Any = None
    sight: bool = False
    walking: bool = False
    actions: Any = None
    events: Any = None
    refusals: Any = None
    keys_: str = Field("", alias="keys")
    not_features: list[str] = Field(default_factory=list)

    _in_format = in_format(GAME_FORMAT, "game")


class _Action(Declaration):
    doc: str = ""
    place: bool = False
    learn_place: bool = True
    channel: str = "body"
    params: Any = None
    undoes: Any = None


class _Event(Declaration):
    doc: str = ""
    fields: Any = None


def is_game_file(path: str | PurePath) -> bool:
    return PurePath(path).name.lower().endswith((".game.yaml", ".game.yml"))


def game_beside(name: Scalar) -> Game | None:
    """The game of NAME.game.yaml, if that is in the folder of the file that names it."""
    origin = name.spot.source
    if origin.is_shipped or not re.fullmatch(r"[\w -]+", name):
        return None
    path = Path(origin.name).parent / f"{name}.game.yaml"
    return read_game(Source.read(path)) if os.path.isfile(path) else None  # noqa: PTH113


def read_game(source: Source) -> Game:
    """Raises `LoadError`, with every problem in the file."""
    report = Report()
    document = read_document(source, report)
    declared = validate(GameFile, document, report)
    report.raise_errors()
    assert declared is not None
    game = _Reader(declared, report).game()
    attempt(report, document.spot, _check_names, game, folded(document))
    report.raise_errors()
    game.files = {source.name: source.data}
    return game


class _Reader:
    def __init__(self, declared: GameFile, report: Report) -> None:
        self._file, self._report, self._types = declared, report, Types()

    def game(self) -> Game:
        file, types = self._file, self._types
        self._each(file.kinds, lambda name, _: types.announce(name))
        self._report.raise_errors()
        self._each(file.kinds, lambda name, entry: types.fill(types.kinds[name], entry))
        facts, tile = self._group(file.facts), self._group(file.tile)
        actions, events = (
            self._each(file.actions, self._action),
            self._each(file.events, self._event),
        )
        refusals = self._each(file.refusals, lambda name, doc: (str(name), text(doc)))
        self._report.raise_errors()
        return Game(
            str(file.game),
            facts,
            actions,
            events,
            ticks_per_second=file.ticks_per_second,
            description=text(Scalar(file.description)),
            not_features=map(str, file.not_features),
            tile=tile if tile.__annotations__ else None,
            sight=file.sight,
            walking=file.walking,
            refusals=dict(refusals),
            keys=str(file.keys_),
        )

    def _group(self, written: Document | None) -> type:
        group = type("Facts", (), {})
        if written is not None:
            attempt(self._report, written.spot, self._types.fill, group, written, True)
        return group

    def _each(
        self, written: Document | None, read: Callable[[Scalar, Document], Value | None]
    ) -> list[Value]:
        """The entries of a section. A list of names will do where there is no more to say."""
        if written is None:
            return []
        entries = attempt(self._report, written.spot, _entries, written) or {}
        values = (attempt(self._report, name.spot, read, name, entries[name]) for name in entries)
        return [value for value in values if value is not None]

    def _action(self, name: Scalar, written: Document) -> Action | None:
        action = validate(_Action, _with_doc(written), self._report)
        return action and Action(
            plain_name(name, "an action"),
            text(Scalar(action.doc)),
            place=action.place,
            learn_place=action.learn_place,
            channel=str(action.channel),
            params=dict(self._each(action.params, self._parameter)),
            undoes=self._undone(action.undoes),
        )

    def _undone(self, written: Document | None) -> list[str]:
        """One action, or a list of them."""
        actions = [str(name) for name in _entries(self._file.actions)]

        def read(item: Document) -> str:
            if (name := text(item)) not in actions:
                hint = did_you_mean(name, actions)
                raise Mistake(f"unknown action '{name}'", hint, item.spot, "unknown-name")
            return name

        names = (attempt(self._report, each.spot, read, each) for each in as_list(written))
        return [name for name in names if name]

    def _parameter(self, name: Scalar, written: Document) -> tuple[str, Any]:
        """Its default; or its type, if the tree must give it."""
        key = plain_name(name, "a parameter")
        if isinstance(written, Scalar):
            if written.quoted:
                return key, str(written)
            if written.lower() in ("true", "false"):
                return key, written.lower() == "true"
            if number := quantity(written):
                return key, number[0]
        return key, self._types.read(written)

    def _event(self, name: Scalar, written: Document) -> Event | None:
        event = validate(_Event, _with_doc(written), self._report)
        if event is None:
            return None
        fields = {} if event.fields is None else self._types.members(event.fields)
        return Event(plain_name(name, "an event"), text(Scalar(event.doc)), fields=fields)


def _entries(written: Document) -> dict[Scalar, Document]:
    if isinstance(written, Items):
        return {Scalar.at(each.spot, text(each)): Scalar.at(each.spot, "") for each in written}
    return mapping(written, "name: ...")


def _with_doc(written: Document) -> Document:
    """`rest: Sit down.` is short for `rest: {doc: Sit down.}`."""
    if isinstance(written, Scalar) and not written.blank:
        return Entries.at(written.spot, {Scalar.at(written.spot, "doc"): written})
    return written


def _check_names(game: Game, written: dict[str, Document]) -> None:
    every = itertools.chain(walk(game.schema), walk(game.place_facts, "tile."))
    names = [name for name, _ in itertools.islice(every, MAX_FACTS + 1)]
    if len(names) > MAX_FACTS:
        message = f"with its kinds written out, this game has more than {MAX_FACTS:,} facts"
        raise Mistake(message, "declare fewer", code="too-large")

    def check_fact(name: Scalar) -> None:
        if name in _BUILT_IN:
            message = f"'{name}' is built in, so it can't be the name of a fact"
            raise Mistake(message, f"choose another, such as 'game_{name}'", name.spot, "shadow")

    def check_left_out(name: Scalar) -> None:
        if name not in names:
            hint = did_you_mean(name, names) or "remove it"
            raise Mistake(f"unknown fact '{name}'", hint, name.spot, "unknown-name")

    read_each(_listed(written.get("facts")), check_fact)
    read_each(_listed(written.get("notfeatures")), check_left_out)


def _listed(written: Document | None) -> Iterable[Any]:
    return written if isinstance(written, Entries | Items) else ()
