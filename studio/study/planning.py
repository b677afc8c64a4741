"""From a study file to its jobs, with every name checked before any match is played."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ...behaviours.party.reloading import NotingLibrary
from ...behaviours.plugins.registry import vocabulary
from ...behaviours.shipped import LIBRARY
from ...engine.context import Clock
from ...engine.contract import Game
from ...engine.reading import LoadError, Mistake, Report, Scalar, Source, Spot, did_you_mean, fold
from ...engine.tree import Tree, read_tree
from ...games.kit.casting import cast, check_level_names
from ...games.kit.playable import Playable
from ...games.kit.setup import (
    USUAL_BOT,
    Setup,
    SetupError,
    find_bot,
    find_level,
    open_level,
    playable_of,
)
from ..plugins import load_plugins
from .code import Code, code_of
from .data_files import listed_files, require_room
from .file import MAX_MATCHES, Entry, Matches, StudyFile, read_file, seeds_from
from .jobs import Job
from .measures import GOALS
from .settings import check_setting, declares
from .study import Arena, Study, Variant

MAX_VARIANTS = 200


@dataclass(frozen=True)
class Contender:
    """A tree, ready for each arena. `trees` are itself and those that the levels name."""

    name: str
    trees: Sequence[Tree]
    jobs: Mapping[Arena, Job]

    def variant(
        self,
        name: str,
        fixed: Mapping[str, str],
        varied: Mapping[str, str],
        without: tuple[str, ...],
    ) -> Variant:
        settings = {str(key): str(value) for key, value in {**fixed, **varied}.items()}
        jobs = {
            arena: replace(job, settings=settings, without=without)
            for arena, job in self.jobs.items()
        }
        label = name
        if varied:
            label += f" ({', '.join(_brief(key, value) for key, value in varied.items())})"
        return Variant(label, name, {key: settings[key] for key in map(str, varied)}, jobs)


def _brief(setting: str, value: str) -> str:
    """A word speaks for itself; a number needs its name."""
    is_word = value.isidentifier() and value.lower() not in ("true", "false", "yes", "no", "never")
    return str(value) if is_word else f"{setting.rpartition('.')[2]} {value}"


class Planner:
    """Reads the trees and levels that a file names. Paths are relative to that file."""

    def __init__(self, path: Path, declared: Matches, plugin_paths: Sequence[Path]) -> None:
        self.report = Report()
        self._path, self._declared, self._plugin_paths = path, declared, plugin_paths
        self._plugins = load_plugins(plugin_paths)
        self._game: Game | None = None
        self._data = self._list_data()

    def contender(self, name: Scalar) -> Contender:
        """Raises `LoadError`, since nothing more can be checked without the tree."""
        tree = self._read_tree(name)
        trees, jobs = [tree], {}
        for level in self._declared.levels or [None]:
            for player in self._declared.players or [None]:
                arena, job, others = self._arrange(tree, name, level, player)
                jobs[arena] = job
                trees += others
        self.report.raise_errors()
        return Contender(str(name), trees, jobs)

    def study(self, variants: Sequence[Variant], seeds: Sequence[int]) -> Study:
        declared = self._declared
        warnings = tuple(self.report.problems)
        title, about = self._path.stem, declared.description.strip()
        assert self._game is not None
        measure, goals = declared.measure or "score", GOALS | dict(playable_of(self._game).goals)
        sign = {"highest": 1, "lowest": -1}.get(declared.goal or goals.get(measure, ""), 0)
        return Study(title, about, variants, seeds, measure, sign, declared.fit, warnings)

    def check_size(self, variants: int, seeds: int, spot: Spot) -> None:
        levels, players = len(self._declared.levels) or 1, len(self._declared.players) or 1
        if (matches := variants * levels * players * seeds) > MAX_MATCHES:
            message = f"this makes {matches:,} matches, and the limit is {MAX_MATCHES:,}"
            raise self.report.refuse(spot, "too-large", message, "split it, or use fewer seeds")

    def check(self, contender: Contender, setting: Scalar, values: Sequence[Scalar]) -> None:
        is_known = declares(contender.trees, setting)
        for value in values:
            try:
                check_setting(contender.trees, setting, value)
            except Mistake as mistake:
                spot = value.spot if is_known else setting.spot
                self.report.error(spot, mistake.code, mistake.message, mistake.hint)

    @cached_property
    def _code(self) -> Code:
        assert self._game is not None
        return code_of(self._game, self._plugin_paths, self._data)

    def _list_data(self) -> list[Path]:
        files = []
        for name in self._declared.data:
            try:
                files += listed_files(self._beside(name), self._plugin_paths)
                require_room(files)
            except Mistake as why:
                raise self.report.refuse(name.spot, why.code, why.message, why.hint) from None
        return files

    def _beside(self, name: str) -> Path:
        return Path(os.path.normpath(self._path.parent / name.replace("\\", "/")))

    def _read_tree(self, name: Scalar) -> Tree:
        try:
            source = LIBRARY.open_beside(name, Source(str(self._path.with_suffix(".yaml")), b""))
        except LoadError as error:
            raise self._unreadable(name, "tree", error) from None
        tree = read_tree(source, vocabulary(self._plugins), LIBRARY)
        if tree.root is None:
            message = f"'{name}' has no 'tree' to run"
            raise self.report.refuse(name.spot, "no-tree", message, "name a file that has one")
        game = self._game = self._game or tree.game
        if tree.game.name != game.name:
            message = f"'{name}' is for {tree.game.name}, but the first tree is for {game.name}"
            raise self.report.refuse(name.spot, "wrong-game", message, "use one study for each")
        for warning in tree.warnings:
            self.report.add(warning)
        return tree

    def _arrange(
        self, tree: Tree, name: Scalar, level_name: Scalar | None, player: Scalar | None
    ) -> tuple[Arena, Job, list[Tree]]:
        declared, culprit = self._declared, name
        try:
            playable = playable_of(tree.game)
            _check_declared_actions(playable, tree.game)
            culprit = level_name or name
            source = self._find_level(tree, level_name)
            level = open_level(playable, source, tree.game)
            culprit = player or name
            bot = find_bot(playable, level, player or USUAL_BOT)
        except SetupError as error:
            raise self.report.refuse(culprit.spot, "unknown-name", str(error)) from None
        library = NotingLibrary(LIBRARY)
        setup = Setup(tree, companions=declared.companions, library=library)
        others = [part.tree for part in cast(setup, level, source, playable.companions)]
        for warning in check_level_names([tree, *others], level, source and source.name):
            self.report.add(warning)
        files = {name: each.data for name, each in tree.sources.items()}
        files |= {name: data for name, data in library.opened.items() if data is not None}
        job = Job(
            self._code,
            tree.name,
            files,
            source and source.name,
            source.data if source else b"",
            bot,
            declared.seconds and Clock(tree.game.ticks_per_second).after(declared.seconds),  # pyright: ignore[reportArgumentType]
            declared.companions,
            {},
            declared.timeout,
        )
        return Arena(job.level or "", bot or ""), job, others

    def _find_level(self, tree: Tree, name: Scalar | None) -> Source | None:
        playable = playable_of(tree.game)
        if name is None or fold(name) in map(fold, playable.levels) or not Path(name).suffix:
            return find_level(playable, name and str(name))
        try:
            return Source.read(self._beside(name))
        except LoadError as error:
            raise self._unreadable(name, "level", error) from None

    def _unreadable(self, name: Scalar, noun: str, error: LoadError) -> LoadError:
        cause = error.problems[0]
        message = f"can't use the {noun} '{name}': {cause.message}"
        return self.report.refuse(name.spot, "unreadable", message, cause.hint)


def _check_declared_actions(playable: Playable, game: Game) -> None:
    for kind in ("building", "repairing", "working", "idling"):
        for action in getattr(playable, kind):
            if action not in game.actions:
                message = f"{game.name} has no action '{action}', which its '{kind}' names"
                raise SetupError(message, did_you_mean(action, game.actions))


def plan_study(
    path: Path, plugin_paths: Sequence[Path] = (), unsaved: Source | None = None
) -> Study:
    """Raises `LoadError`."""
    declared, document = read_file(StudyFile, path, unsaved)
    planner = Planner(path, declared, plugin_paths)
    contenders = [planner.contender(entry.tree) for entry in declared.trees]
    everywhere = {key: [value] for key, value in declared.set.items()} | declared.vary
    for setting in everywhere:
        if not any(declares(each.trees, setting) for each in contenders):
            planner.check(contenders[-1], setting, everywhere[setting][:1])
    variants: dict[str, Variant] = {}
    for entry, contender in zip(declared.trees, contenders, strict=True):
        for variant in _variants(planner, declared, entry, contender):
            if variants.setdefault(variant.label, variant) is not variant:
                message = f"two variants are called '{variant.label}'"
                hint = "give each entry of 'trees' a 'name' of its own"
                planner.report.error(entry.tree.spot, "repeated-key", message, hint)
    seeds = seeds_from(0, declared.seeds)
    planner.check_size(len(variants), len(seeds), document.spot)
    planner.report.raise_errors()
    return planner.study(list(variants.values()), seeds)


def _variants(
    planner: Planner, declared: StudyFile, entry: Entry, contender: Contender
) -> Iterator[Variant]:
    """The file's own settings hold for each tree that has them, unless its entry says otherwise."""

    def applies(setting: Scalar) -> bool:
        return declares(contender.trees, setting) and setting not in {**entry.set, **entry.vary}

    fixed = {key: value for key, value in declared.set.items() if applies(key)} | entry.set
    varied = entry.vary | {key: values for key, values in declared.vary.items() if applies(key)}
    if (count := math.prod(map(len, varied.values()))) > MAX_VARIANTS:
        message = f"this makes {count:,} variants of one tree, and the limit is {MAX_VARIANTS}"
        hint = "vary less, or search the ranges with 'pardner tune'"
        raise planner.report.refuse(entry.tree.spot, "too-large", message, hint)
    for setting, value in fixed.items():
        planner.check(contender, setting, [value])
    for setting, values in varied.items():
        planner.check(contender, setting, values)
    without = declared.without if entry.without is None else entry.without
    lacks = f" without {' or '.join(entry.without)}" if entry.without else ""
    name = str(entry.name or f"{entry.tree}{lacks}")
    for values in itertools.product(*varied.values()):
        chosen = dict(zip(map(str, varied), values, strict=True))
        yield contender.variant(name, fixed, chosen, without)  # pyright: ignore[reportArgumentType]
