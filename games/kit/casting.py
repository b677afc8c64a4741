"""Who the companions of a match are: their names, trees and variables."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...engine.reading import LoadError, Problem, Report, Scalar, Source, did_you_mean
from ...engine.reading.mistakes import attempt
from ...engine.tree import Library, Tree, read_tree
from .level import Level, Role
from .overrides import variable_value
from .setup import Setup


@dataclass(frozen=True)
class Part:
    name: str
    tree: Tree
    variables: Mapping[str, Any]


def cast(setup: Setup, level: Level, source: Source | None, usual_count: int) -> list[Part]:
    """The level's companions, cut down or filled up to the number wanted."""
    main, library = setup.tree, setup.library
    trees = {main.name: main}

    def read(tree: Source) -> Tree:
        if tree.name not in trees:
            trees[tree.name] = read_tree(tree, main.vocabulary, library, main.game)
        return trees[tree.name]

    parts = level_parts(level.companions, source, read, library, main) if source else []
    count = len(parts) or usual_count if setup.companions is None else setup.companions
    taken = [part.name for part in parts]
    spare = (Part(name, main, {}) for name in _names(level) if name not in taken)
    return list(itertools.islice(itertools.chain(parts, spare), count))


def level_parts(
    roles: Sequence[Role],
    level: Source,
    read: Callable[[Source], Tree],
    library: Library,
    main: Tree | None = None,
) -> list[Part]:
    """A role that names no tree gets the `main` one."""
    report, parts = Report(), []
    for role in roles:
        try:
            tree = read(_open(role.tree, level, library)) if role.tree else main
        except LoadError as error:
            for problem in error.problems:
                report.add(problem)
            continue
        assert tree is not None
        variables = {
            name: attempt(report, written.spot, variable_value, [tree], name, written)
            for name, written in role.variables.items()
        }
        parts.append(Part(str(role.name), tree, variables))
    report.raise_errors()
    return parts


def _open(name: Scalar, level: Source, library: Library) -> Source:
    try:
        return library.open_beside(name, level)
    except LoadError as error:
        cause = error.problems[0]
        message = f"can't use the tree '{name}': {cause.message}"
        raise LoadError([name.spot.problem("unreadable", message, cause.hint)]) from None


def _names(level: Level) -> Iterator[str]:
    yield from level.NAMES
    for round_ in itertools.count(2):
        yield from (f"{name} {round_}" for name in level.NAMES)


def check_level_names(trees: Sequence[Tree], level: Level, level_name: str | None) -> list[Problem]:
    """Warnings for the places and routes that the trees name and the level lacks."""
    warnings = []
    for tree in trees:
        for (table, name), spot in tree.level_names.items():
            known = getattr(level, table)
            if name not in known:
                message = f"the level '{level_name}' has no {table[:-1]} '{name}', so it is absent"
                hint = did_you_mean(name, known, f"add it under '{table}' in a level file")
                warnings.append(spot.problem("level-name", message, hint, "warning"))
    return warnings
