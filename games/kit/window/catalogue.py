"""What the menu offers for one game: its levels, shipped trees and players."""

from __future__ import annotations

from functools import partial
from importlib.resources.abc import Traversable
from typing import NamedTuple

import yaml

from ....behaviours.shipped import LIBRARY
from ....engine.contract import Game

DEFAULT_TREE = "companion"


class Option(NamedTuple):
    """`bot` is the player that a level names as its own."""

    value: str | None
    label: str
    about: str = ""
    bot: str | None = None


def _keys_of(file: Traversable) -> dict[str, str]:
    """A fault in the file is left for loading to report, with its line."""
    try:
        written = yaml.load(file.read_bytes(), yaml.BaseLoader)
    except (OSError, yaml.YAMLError):
        return {}
    return written if isinstance(written, dict) else {}


def levels(game: Game) -> list[Option]:
    assert game.playable is not None
    files = {name: _keys_of(path) for name, path in game.playable().levels.items()}
    options = [
        Option(name, name, str(keys.get("description", "")), keys.get("player"))
        for name, keys in files.items()
    ]
    return options or [Option(None, "the only one")]


def trees(game: Game) -> list[Option]:
    options = []
    for shipped in LIBRARY.shipped_names():
        folder, _, name = shipped.partition("/")
        if folder == game.name and "tree" in (keys := _keys_of(LIBRARY.path(shipped))):
            options.append(Option(shipped, name, str(keys.get("description", ""))))
    return sorted(options, key=lambda option: (option.label != DEFAULT_TREE, option.label))


def players(game: Game) -> list[Option]:
    assert game.playable is not None
    options = [Option(None, "You", "Play it yourself, with mouse and keyboard.")]
    for name, make in game.playable().players.items():
        # A partial has its function's docstring, unless it was given one.
        written = make.__doc__
        if isinstance(make, partial):
            written = vars(make).get("__doc__", make.func.__doc__)
        summary = (written or "").split("\n\n")[0]
        options.append(Option(name, name, f"Watch a bot play. {summary}"))
    return options
