"""What the menu offers for one game: its levels, trees and players."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ....behaviours.shipped import LIBRARY
from ....engine.contract import Game
from ....engine.reading import LoadError, Report, Source, fold, read_document
from ....engine.reading.document import folded
from ..setup import playable_of

DEFAULT_TREE = "companion"


class Option(NamedTuple):
    """`bot` is the player that a level names as its own."""

    value: str | None
    label: str
    about: str = ""
    bot: str | None = None


def _keys_of(path: Path) -> dict[str, Any]:
    """A fault in the file is left for loading to report, with its line."""
    try:
        return folded(read_document(Source.read(path), Report()))
    except LoadError:
        return {}


def levels(game: Game) -> list[Option]:
    files = {name: _keys_of(path) for name, path in playable_of(game).levels.items()}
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
    options = options or list(_own_trees(game))
    return sorted(options, key=lambda option: (option.label != DEFAULT_TREE, option.label))


def _own_trees(game: Game) -> Iterator[Option]:
    """A plug-in's game ships none: those that name it are sought here, and beside its code."""
    code = getattr(sys.modules.get(game.facts.__module__), "__file__", None)
    here = Path.cwd().resolve()
    homes = [here, Path(code).resolve().parent] if code else [here]
    folders = dict.fromkeys(folder for home in homes for folder in (home, home / "trees"))
    for path in (path for folder in folders for path in sorted(folder.glob("*"))):
        keys = _keys_of(path) if path.suffix.lower() in (".yaml", ".yml") else {}
        is_tree = isinstance(keys.get("tree"), dict | str) and "tests" not in keys
        if is_tree and fold(str(keys.get("game"))) == fold(game.name):
            name = path.relative_to(here) if path.is_relative_to(here) else path
            yield Option(str(name), path.stem, str(keys.get("description", name)))


def players(game: Game) -> list[Option]:
    options = [Option(None, "You", "Play it yourself, with mouse and keyboard.")]
    for name, make in playable_of(game).players.items():
        # A partial has its function's docstring, unless it was given one.
        written = make.__doc__
        if isinstance(make, partial):
            written = vars(make).get("__doc__", make.func.__doc__)
        summary = (written or "").split("\n\n")[0]
        options.append(Option(name, name, f"Watch a bot play. {summary}"))
    return options
