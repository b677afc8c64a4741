"""Checks a file as a tree, a level, a tree's tests or a study, whichever it is."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from ..behaviours.plugins.game_file import is_game_file, read_game
from ..behaviours.shipped import LIBRARY
from ..engine.reading import (
    Entries,
    LoadError,
    Problem,
    Report,
    Scalar,
    Source,
    read_document,
)
from ..engine.reading.converting import without_sweeps
from ..engine.reading.document import folded
from ..engine.tree import Library, Vocabulary, read_tree
from ..engine.tree.loading import find_game
from ..games.kit.casting import level_parts
from ..games.kit.level import Level, route_warnings
from ..games.kit.setup import SetupError, open_level, playable_of

Kind = Literal["tree", "level", "tests", "study", "tuning", "game"]
_OUR_KEYS = ("game", "tree", "subtrees", "opinions", "learners", "map", "tests", "trees")
_OUR_KEY = re.compile(rf"^\W?({'|'.join(_OUR_KEYS)})\W?:", re.IGNORECASE | re.MULTILINE)


def is_pardners(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        return has_our_keys(Source.read(path))
    except LoadError:
        return True  # checking it will say why it can't be read


def has_our_keys(source: Source) -> bool:
    """Whether it has a key at its top that marks it as ours, even if it is not sound YAML."""
    try:
        return not folded(read_document(source, Report())).keys().isdisjoint(_OUR_KEYS)
    except LoadError:
        return bool(_OUR_KEY.search(source.text))


def kind_of(source: Source, vocabulary: Vocabulary) -> Kind:
    """Raises `LoadError` if it is not YAML, or is for an unknown game."""
    if is_game_file(source.name):
        return "game"
    keys = folded(read_document(source, Report()))
    has_nodes = isinstance(keys.get("tree"), Entries)
    if not has_nodes and ("tests" in keys or Path(source.name).stem.lower().endswith(".test")):
        return "tests"
    if not has_nodes and keys.keys() & {"trees", "search"}:
        return "tuning" if "search" in keys else "study"
    is_level = "tree" not in keys and _level_keys(keys.get("game"), vocabulary) & keys.keys()
    return "level" if is_level else "tree"


@without_sweeps()
def check_file(
    name: str, vocabulary: Vocabulary, plugins: Sequence[Path] = (), library: Library = LIBRARY
) -> list[Problem]:
    shipped = LIBRARY.shipped_names() if os.path.isdir(name) else None  # noqa: PTH112
    if shipped is not None and not {name, f"{name}/companion"}.intersection(shipped):
        message = "there are no trees, levels, tests or studies in this folder"
        return [Problem(name, 1, 1, "unreadable", message, "their names end in .yaml or .yml")]
    try:
        source = library.open(name)
        match kind := kind_of(source, vocabulary):
            case "tree":
                return list(read_tree(source, vocabulary, library).warnings)
            case "tests":
                from .treetests.loading import read_tests

                read_tests(source, vocabulary)
                return []
            case "level":
                return _check_level(source, vocabulary)
            case "game":
                read_game(source)
                return []
            case _:
                return _check_study(source, kind == "tuning", plugins)
    except LoadError as error:
        return error.problems


def _level_keys(game: object, vocabulary: Vocabulary) -> set[str]:
    """What a level of this game may have and a tree may not."""
    name = game if isinstance(game, Scalar) and not game.blank else None
    found = find_game(name, None, vocabulary, Report())
    level = found.playable().level if found.playable else Level
    return {"map", *level.keys()} - {"game", "format", "description"}


def _check_study(source: Source, is_tuning: bool, plugins: Sequence[Path]) -> list[Problem]:
    from .study.planning import plan_study
    from .study.tuning import Tuning

    given = (Path(source.name), plugins, source)
    study = Tuning(*given).baseline if is_tuning else plan_study(*given)
    return list(study.warnings)


def _check_level(source: Source, vocabulary: Vocabulary) -> list[Problem]:
    document = read_document(source, Report())
    if not isinstance(name := folded(document).get("game"), Scalar):
        message = "this looks like a level, but does not say for which game"
        return [document.spot.problem("missing-key", message, "add 'game: ...' at the top")]
    game = find_game(name, None, vocabulary, Report())
    try:
        level = open_level(playable_of(game), source, game)
    except SetupError as error:
        return [name.spot.problem("wrong-game", str(error))]
    with_trees = [role for role in level.companions if role.tree]
    level_parts(
        with_trees, source, lambda tree: read_tree(tree, vocabulary, LIBRARY, game), LIBRARY
    )
    return route_warnings(level, source)
