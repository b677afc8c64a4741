"""All that decides how a match goes, and turning its names into the things they stand for."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...behaviours.loading import LIBRARY
from ...engine.contract import Game
from ...engine.expressions.parse import quantity
from ...engine.reading import (
    LoadError,
    Mistake,
    Report,
    Scalar,
    Source,
    Spot,
    did_you_mean,
    fold,
    printable,
)
from ...engine.reading.declaration import attempt
from ...engine.tree import SANDBOX, Library, Tree, read_tree
from ...engine.tree.variables import literal
from ...learners import History, Profile
from .level import Level, read_level
from .playable import Playable
from .sandbox import PLAYABLE_SANDBOX

# As a `Setup.player`: the level's own bot, or else the game's first.
USUAL_BOT = ""
_OUTSIDE = Spot(Source("", b""))


class SetupError(Exception):
    """A match was asked for with a level, player or value that its game or tree doesn't have."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(printable(f"{message}; {hint}" if hint else message))


@dataclass(frozen=True)
class Setup:
    """`level` is a name, a path or a file already read. `player` is a bot's name, or None for a
    person. `opinions` are numbers or poles, and `variables` are written as in a tree file.
    `library` is where the trees that a level names are found.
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


@dataclass(frozen=True)
class Part:
    """What one companion will be."""

    name: str
    tree: Tree
    variables: Mapping[str, Any]


def playable_of(game: Game) -> Playable:
    if game is SANDBOX:
        return PLAYABLE_SANDBOX
    if game.playable is None:
        raise SetupError(f"{game.name} has no 'playable', so only its own program can run it")
    return game.playable()


def find_level(playable: Playable, level: str | Source | None) -> Source | None:
    """A shipped level's source is known by the level's name."""
    if isinstance(level, Source):
        return level
    if level is None:
        level = next(iter(playable.levels), None)
        if level is None:
            return None
    for name, path in playable.levels.items():
        if fold(name) == fold(level):
            return Source.read(path, name)
    if Path(level).suffix or Path(level).exists():
        return Source.read(level)
    hint = did_you_mean(level, playable.levels) or "give a level file"
    raise SetupError(f"there is no level called '{level}'", hint)


def open_level(playable: Playable, source: Source | None, game: Game) -> Level:
    level = playable.level() if source is None else read_level(playable.level, source)
    report = Report()
    if level.game and fold(level.game) != fold(game.name):
        message = f"this level is for '{level.game}', not '{game.name}'"
        report.error(level.game.spot, "wrong-game", message, "run it with a tree for that game")
    if level.player and fold(level.player) not in map(fold, playable.players):
        hint = did_you_mean(level.player, playable.players)
        report.error(level.player.spot, "unknown-name", f"unknown player '{level.player}'", hint)
    report.raise_errors()
    return level


def find_bot(playable: Playable, level: Level, player: str | None) -> str | None:
    if player is None or (player == USUAL_BOT and not playable.players):
        return None
    wanted = player or level.player or next(iter(playable.players))
    for name in playable.players:
        if fold(name) == fold(wanted):
            return name
    raise SetupError(
        f"there is no player called '{wanted}'", did_you_mean(wanted, playable.players)
    )


def cast(setup: Setup, playable: Playable, level: Level, source: Source | None) -> list[Part]:
    """The level's companions, cut down or filled up to the number wanted."""
    report, parts, trees = Report(), [], {setup.tree.name: setup.tree}
    for role in level.companions:
        tree = setup.tree
        if role.tree and source:
            tree = _role_tree(role.tree, setup, source, trees)
        variables = {}
        for name, written in role.variables.items():
            variables[name] = attempt(report, written.spot, _value, [tree], name, written)
        parts.append(Part(str(role.name), tree, variables))
    report.raise_errors()
    count = setup.companions
    if count is None:
        count = len(parts) or playable.companions
    taken = [part.name for part in parts]
    spare = (Part(name, setup.tree, {}) for name in _names(level) if name not in taken)
    return list(itertools.islice(itertools.chain(parts, spare), count))


def _names(level: Level) -> Iterator[str]:
    yield from level.NAMES
    for round_ in itertools.count(2):
        yield from (f"{name} {round_}" for name in level.NAMES)


def _role_tree(name: Scalar, setup: Setup, level: Source, trees: dict[str, Tree]) -> Tree:
    try:
        source = setup.library.open_beside(name, level)
    except LoadError as error:
        cause = error.problems[0]
        message = f"can't use the tree '{name}': {cause.message}"
        raise LoadError([name.spot.problem("unreadable", message, cause.hint)]) from None
    if source.name not in trees:
        main = setup.tree
        trees[source.name] = read_tree(source, main.vocabulary, setup.library, main.game)
    return trees[source.name]


def check_level_names(trees: Sequence[Tree], level: Level, level_name: str | None) -> list[str]:
    """Warnings for the places and routes that the trees name and the level lacks."""
    warnings = []
    for tree in trees:
        for (table, name), spot in tree.level_names.items():
            known = getattr(level, table)
            if name not in known:
                message = f"the level '{level_name}' has no {table[:-1]} '{name}', so it is absent"
                hint = did_you_mean(name, known, f"add it under '{table}' in a level file")
                warnings.append(str(spot.problem("level-name", message, hint, "warning")))
    return warnings


def starting_variables(setup: Setup, trees: Sequence[Tree]) -> dict[str, Any]:
    values = {}
    for name, text in setup.variables.items():
        try:
            values[name] = _value(trees, name, Scalar.at(_OUTSIDE, str(text)))
        except Mistake as mistake:
            raise SetupError(f"can't set {name}: {mistake.message}", mistake.hint) from None
    return values


def _value(trees: Sequence[Tree], name: str, written: Scalar) -> Any:
    declared = {key: each for tree in trees for key, each in tree.variables.items()}
    declared |= {f"shared.{key}": each for tree in trees for key, each in tree.shared.items()}
    if name not in declared:
        hint = did_you_mean(name, declared) or "the tree declares none"
        raise Mistake(f"unknown variable '{name}'", hint)
    return literal(written, declared[name].type)


def starting_opinions(setup: Setup, trees: Sequence[Tree]) -> dict[str, float]:
    declared = {key: each for tree in trees for key, each in tree.sections["opinions"].items()}
    values = {}
    for name, given in setup.opinions.items():
        if name not in declared:
            hint = did_you_mean(name, declared) or "the tree declares none"
            raise SetupError(f"there is no opinion called '{name}'", hint)
        low, high = declared[name].settings.poles
        try:
            number = quantity({low: "0", high: "2"}.get(given, str(given)))
        except Mistake:
            number = None
        if number is None or number[1] or not 0 <= number[0] <= 2:
            raise SetupError(f"{name} can't be '{given}'", f"give 0 to 2, {low} or {high}")
        values[name] = float(number[0])
    return values
