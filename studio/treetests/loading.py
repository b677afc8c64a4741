"""Finds test files, and reads one with its tree, reporting every problem in one pass."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from ...behaviours.party.roster import runnable
from ...behaviours.shipped import LIBRARY
from ...engine.reading import (
    Entries,
    LoadError,
    Report,
    Scalar,
    Source,
    Spot,
    read_document,
    validate,
)
from ...engine.reading.document import folded
from ...engine.reading.formats import check_format
from ...engine.reading.mistakes import attempt
from ...engine.tree import Tree, Vocabulary, read_tree
from ...games.kit.level import Level
from ...games.kit.setup import (
    USUAL_BOT,
    Setup,
    SetupError,
    find_bot,
    find_level,
    open_level,
    playable_of,
)
from ...learners import LearningError, read_csv
from ..folders import yaml_files
from .facts import Settings
from .language import TEST_FORMAT, Case, Suite
from .pitfalls import report_pitfalls
from .values import Subject

SUFFIXES = (".test.yaml", ".test.yml")


@dataclass(frozen=True)
class Prepared:
    """A test that is ready to run. `level` is None for a game that only its own program runs."""

    case: Case
    setup: Setup
    level: Level | None
    facts: Settings


def is_test_name(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def find_files(name: str) -> list[str]:
    """The tests in a folder; a test file; or the tests beside a tree, shipped or a user's own."""
    path = Path(name)
    if path.is_dir():
        return sorted(str(file) for file in yaml_files(path) if is_test_name(file.name))
    if is_test_name(name):
        return [name]
    source = LIBRARY.open(name)
    if "tests" in folded(read_document(source, Report())):
        return [name]
    beside = (LIBRARY.path(source.name).with_suffix(suffix) for suffix in SUFFIXES)
    return [str(each) for each in beside if each.exists()]


def read_tests(source: Source, vocabulary: Vocabulary) -> list[Prepared]:
    """Raises `LoadError`."""
    report = Report()
    document = read_document(source, report)
    if not isinstance(document, Entries) or not document:
        hint = "write 'tests:', and list the tests below it"
        raise report.refuse(document.spot, "no-tests", "this file has no tests", hint)
    keys = folded(document)
    attempt(report, document.spot, check_format, keys.get("format"), TEST_FORMAT)
    tree = _tree(source, keys.get("tree"), vocabulary, report)
    suite = validate(Suite, document, report, Subject.of(tree))
    prepared = [_prepare(case, suite, tree, report) for case in suite.tests] if suite else []
    report.raise_errors()
    return prepared


def _tree(source: Source, written: object, vocabulary: Vocabulary, report: Report) -> Tree:
    """With no `tree`, NAME.test.yaml tests NAME.yaml."""
    file = Path(source.name)
    if isinstance(written, Scalar) and not written.blank:
        reference, spot = str(written), written.spot
    elif is_test_name(file.name):
        reference, spot = Path(file.stem).stem + file.suffix, Spot(source)
    else:
        message = "this file does not say which tree it tests"
        raise report.refuse(Spot(source), "missing-key", message, "add 'tree: FILE' at the top")
    try:
        # With a suffix, so that it is never taken for a shipped name.
        found = LIBRARY.open_beside(reference, Source(str(file.with_suffix(".yaml")), b""))
    except LoadError as error:
        message = f"can't test '{reference}': {error.problems[0].message}"
        raise report.refuse(spot, "unreadable", message, "name it with 'tree: FILE'") from None
    # Levels know a shipped tree by its shipped name, and must see that this is the same one.
    path, shipped = LIBRARY.path(found.name).resolve(), LIBRARY.shipped.resolve()
    if path.is_relative_to(shipped):
        found = Source(path.relative_to(shipped).with_suffix("").as_posix(), found.data)
    return runnable(read_tree(found, vocabulary, LIBRARY))


def _prepare(case: Case, suite: Suite, tree: Tree, report: Report) -> Prepared:
    folder = Path(case.spot().source.name).parent
    level = source = history = None
    key = "level"
    try:
        if case.checks or case.level or tree.game.playable:
            playable = playable_of(tree.game)
            is_file = case.level is not None and Path(case.level).suffix
            name = os.path.normpath(folder / str(case.level)) if is_file else case.level
            source = find_level(playable, name)
            level = open_level(playable, source, tree.game)
            key = "player"
            find_bot(playable, level, case.player or USUAL_BOT)
        key = "history"
        history = read_csv(folder / case.history, game=tree.game) if case.history else None
    except SetupError as error:
        report.error(case.spot(key), "unknown-name", str(error))
    except LearningError as error:
        where = f"{error.file}:{error.line}" if error.line else error.file
        report.error(case.spot(key), "unreadable", f"in {where}, {error.cause}", error.hint or "")
    except LoadError as error:
        for problem in error.problems:
            report.add(problem)
    report_pitfalls(case, level, report)
    setup = Setup(
        tree,
        source,
        str(case.player or USUAL_BOT),
        companions=case.companions,
        ticks=case.seconds,
        opinions={name: value for (name, _), value in case.opinions.items()},
        variables=case.variables,
        history=history,
        without=case.without,
    )
    return Prepared(case, setup, level, Settings([*suite.facts, *case.facts]))
