"""A saved match on disk, and the setup that it names."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...decoding import decode
from ...engine.reading import Source
from ...engine.saving import SaveError, opened, reading
from ...engine.saving.envelope import MAX_SAVE_BYTES, as_text
from ...engine.saving.migrations import TREES
from ...engine.tree import Tree
from ...learners import LearningError
from ...learners.data.files import MEGABYTE, read_text, write_atomically
from .setup import Setup

MATCH = "match"
_CODEC = ("utf-8", "surrogateescape")
_BEGINNING = re.compile(r'\s*\{[^{}]*"pardner":\s*"match"')


def write_save(path: Path, save: Mapping[str, Any], make_folder: bool = False) -> None:
    """Whenever the process dies, `path` holds the whole of the old save or of the new."""
    text = as_text(save) + "\n"
    if len(text) > MAX_SAVE_BYTES:
        cause = f"this save would be over the limit of {MAX_SAVE_BYTES // MEGABYTE} MB"
        raise SaveError(cause, "any older one has been left as it is", path)
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text)
    except OSError as error:
        raise SaveError(f"can't make its folder: {error.strerror}", file=path) from None
    except LearningError as error:
        raise SaveError(error.cause, error.hint or "", path) from None


def read_save(path: Path, game: str | None = None) -> Mapping[str, Any]:
    try:
        text = read_text(path, MAX_SAVE_BYTES, "a save is made by --save, or by F5")
        return opened(json.loads(text), MATCH, game)
    except (LearningError, SaveError) as error:
        raise SaveError(error.cause, error.hint or "", path) from None
    except (ValueError, RecursionError):
        if not is_save(path):
            raise SaveError("this is not a Pardner save", file=path) from None
        raise SaveError("this save has been altered or cut short", "use another", path) from None


def is_save(path: Path) -> bool:
    """By how it begins, so it may yet be damaged."""
    with path.open("rb") as file:
        return bool(_BEGINNING.match(decode(file.read(MEGABYTE), "replace")[0]))


def describe_setup(setup: Setup, player: str | None) -> str:
    """`setup.level` must have been read. The level is kept whole, as the world is made from it."""
    level, name = setup.level, setup.tree.name
    assert not isinstance(level, str)
    is_shipped = setup.tree.sources[name].is_shipped
    return as_text(
        {
            "tree": name,
            "file": None if is_shipped else str(Path(name).absolute()),
            "level": level and [level.name, level.data.decode(*_CODEC)],
            "player": player,
            "seed": setup.seed,
            "companions": setup.companions,
            "opinions": dict(setup.opinions),
            "variables": dict(setup.variables),
            "without": setup.without,
        }
    )


def tree_of(save: Mapping[str, Any]) -> str:
    """The name that it was played under or, from another folder, its whole path."""
    with reading():
        named = json.loads(save["setup"])
        if named["file"] is None:
            return TREES.get(named["tree"]) or named["tree"]
        is_here = named["file"] == str(Path(named["tree"]).absolute())
        return named["tree"] if is_here or not Path(named["file"]).exists() else named["file"]


def saved_player(save: Mapping[str, Any]) -> str | None:
    return json.loads(save["setup"])["player"]


def saved_setup(save: Mapping[str, Any], tree: Tree) -> Setup:
    """What goes on from `save`, with `tree` as it is now."""
    opened(save, MATCH, tree.game.name)
    with reading():
        named = json.loads(save["setup"])
        level = named["level"] and Source(named["level"][0], named["level"][1].encode(*_CODEC))
        settings = {k: named[k] for k in ("player", "seed", "companions", "opinions", "variables")}
        return Setup(tree, level, **settings, without=tuple(named["without"]), save=save)
