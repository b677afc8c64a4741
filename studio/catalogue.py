"""What games and trees there are, and what each game lets a tree name, as plain data."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any

from ..behaviours.shipped import LIBRARY
from ..engine.contract import Game
from ..engine.contract.facts import (
    BOOLEAN,
    NUMBER,
    Fact,
    is_required,
    parameter_type,
    type_of,
    walk,
)
from ..engine.expressions import plain
from ..engine.reading import Report, Source, did_you_mean, read_document
from ..engine.reading.document import folded
from ..engine.reading.words import same_word
from ..games.kit.setup import SetupError


def game_called(wanted: str, games: Mapping[str, Game]) -> Game:
    if name := same_word(wanted, games):
        return games[name]
    raise SetupError(f"there is no game called '{wanted}'", did_you_mean(wanted, games))


def overview(games: Mapping[str, Game]) -> dict[str, list[dict[str, Any]]]:
    return {
        "games": [{"name": name, "doc": game.description} for name, game in games.items()],
        "trees": [
            {"name": name, "doc": _description(LIBRARY.open(name))}
            for name in LIBRARY.shipped_names()
        ],
    }


def describe_game(game: Game) -> dict[str, list[dict[str, Any]]]:
    playable, features = game.playable and game.playable(), set(game.features)
    levels, players = (playable.levels, playable.players) if playable else ({}, {})
    return {
        "facts": [_word(name, fact, feature=name in features) for name, fact in walk(game.schema)],
        "places": place_words(game),
        "actions": [
            {
                "name": action.name,
                "place": action.place,
                "channel": action.channel,
                "params": {
                    name: {
                        "type": str(parameter_type(declared)),
                        "default": None if is_required(declared) else plain(declared),
                    }
                    for name, declared in action.params.items()
                },
                "doc": action.doc,
            }
            for action in game.actions.values()
        ],
        "events": [
            {
                "name": event.name,
                "fields": {name: str(type_of(kind)) for name, kind in event.fields.items()},
                "doc": event.doc,
            }
            for event in game.events.values()
        ],
        "refusals": [{"name": word, "doc": doc} for word, doc in game.refusals.items()],
        "levels": [
            {"name": name, "doc": _description(Source.read(path))} for name, path in levels.items()
        ],
        "players": [{"name": name, "doc": _summary(bot)} for name, bot in players.items()],
    }


def place_words(game: Game) -> list[dict[str, Any]]:
    """What a tree can ask the game about places."""
    words = [(f"tile(place).{name}", fact) for name, fact in walk(game.place_facts)]
    if game.sight:
        words.append(("sees(a, b)", Fact(BOOLEAN, "Whether there is a line of sight.")))
    if game.walking:
        words.append(
            ("walk(a, b)", Fact(NUMBER, "The length of the way; absent if there is none."))
        )
    return [_word(name, fact) for name, fact in words]


def _word(name: str, fact: Fact, **more: bool) -> dict[str, Any]:
    choices = list(fact.type.choices)
    return {"name": name, "type": str(fact.type), "choices": choices, **more, "doc": fact.doc}


def _description(source: Source) -> str:
    written = folded(read_document(source, Report())).get("description", "")
    return " ".join(str(written).split())


def _summary(documented: Any) -> str:
    is_partial = hasattr(documented, "func") and "__doc__" not in vars(documented)
    doc = inspect.getdoc(documented.func if is_partial else documented) or ""
    return " ".join(doc.split("\n\n")[0].split())
