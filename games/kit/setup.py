"""All that decides how a match goes, and turning its names into the things they stand for."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...behaviours.shipped import LIBRARY
from ...engine.contract import Game
from ...engine.reading import Report, Source, did_you_mean, printable
from ...engine.reading.words import same_word
from ...engine.tree import SANDBOX, Library, Tree
from ...learners import History, Profile
from .level import Level, read_level
from .playable import Playable
from .sandbox import PLAYABLE_SANDBOX

# As a `Setup.player`: the level's own bot, or else the game's first.
USUAL_BOT = ""


class SetupError(Exception):
    """A match was asked for with a level, player or value that its game or tree doesn't have."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(printable(f"{message}; {hint}" if hint else message))


@dataclass(frozen=True)
class Setup:
    """`level` is a name, a path or a file already read. `player` is a bot's name, or None for a
    person. `opinions` are numbers or poles, and `variables` are written as in a tree file.
    `library` is where the trees that a level names are found. `without` and `language` are as for
    a `Party`. With a `save`, which must name the same level and seed, the match goes on from there.
    """

    tree: Tree
    level: str | Source | None = None
    player: str | None = USUAL_BOT
    seed: int = 0
    companions: int | None = None
    ticks: int | None = None
    opinions: Mapping[str, float | str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    profile: str | Profile | None = None
    history: History | None = None
    library: Library = LIBRARY
    without: tuple[str, ...] = ()
    save: Mapping[str, Any] | None = None
    language: Path | None = None


def playable_of(game: Game) -> Playable:
    if game is SANDBOX:
        return PLAYABLE_SANDBOX
    if game.playable is None:
        message = f"{game.name} has no 'playable', so only its own program can run it"
        raise SetupError(message, "'replay', 'watch' and 'edit' can use a trace that it recorded")
    return game.playable()


def find_level(playable: Playable, level: str | Source | None) -> Source | None:
    """A shipped level's source is known by the level's name."""
    if isinstance(level, Source):
        return level
    if level is None and (level := next(iter(playable.levels), None)) is None:
        return None
    if name := same_word(level, playable.levels):
        return Source.read(playable.levels[name], name)
    # Unlike Path.exists, this does not raise for a name that is too long.
    if Path(level).suffix or os.path.exists(level):  # noqa: PTH110
        return Source.read(level)
    hint = f"for a file of your own, give its suffix too: '{level}.yaml'"
    if not os.path.exists(f"{level}.yaml"):  # noqa: PTH110
        hint = did_you_mean(level, playable.levels) or hint
    raise SetupError(f"there is no level called '{level}'", hint)


def open_level(playable: Playable, source: Source | None, game: Game) -> Level:
    level = playable.level() if source is None else read_level(playable.level, source, game.name)
    if level.player and not same_word(level.player, playable.players):
        hint = did_you_mean(level.player, playable.players)
        message = f"unknown player '{level.player}'"
        raise Report().refuse(level.player.spot, "unknown-name", message, hint)
    return level


def find_bot(playable: Playable, level: Level, player: str | None) -> str | None:
    if player is None or (player == USUAL_BOT and not playable.players):
        return None
    wanted = player or level.player or next(iter(playable.players))
    if name := same_word(wanted, playable.players):
        return name
    hint = did_you_mean(wanted, playable.players)
    raise SetupError(f"there is no player called '{wanted}'", hint)
