"""Rebuilds a match's setup and inputs from its trace, reading nothing else from the disk."""

from __future__ import annotations

import platform
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version

from ...behaviours.shipped import LIBRARY
from ...engine.contract import Input
from ...engine.reading import LoadError, Source
from ...engine.trace import Trace
from ...engine.tree import Library, Tree, Vocabulary, read_tree
from ...games.kit.setup import Setup
from ...learners import History, Profile
from .sittings import game_of


@dataclass(frozen=True)
class Recorded:
    """The setup has no bot, as a bot's inputs are among `inputs` just as a person's are."""

    setup: Setup
    inputs: dict[int, list[Input]]


def read_recorded(trace: Trace, words: Vocabulary, spare: Tree | None = None) -> Recorded:
    """`spare` stands in if the main tree names something that has since been removed."""
    described = trace.about("setup")
    game_of(trace, words)
    with trace.reading():
        name, files = described["tree"], trace.sources("roles") | trace.sources("tree 0")
        main = Source(name, files[name])
        levels = [Source(*each) for each in trace.sources("level").items()]
        profile, history = trace.about("profile"), trace.about("history")
        settings = {key: described[key] for key in ("companions", "opinions", "variables")}
        without = tuple(trace.about("without") or ())
    library = Library(LIBRARY.shipped, files)
    try:
        tree = read_tree(main, words, library)
    except LoadError:
        if (tree := spare) is None:
            raise
    setup = Setup(
        tree,
        level=levels[0] if levels else None,
        player=None,
        seed=trace.about("seed"),
        ticks=trace.ticks,
        # An object, unlike a name, is never saved.
        profile=profile and Profile.from_json("replay", profile),
        history=history and History.from_json(history),
        library=library,
        without=without,
        save=trace.about("save"),
        **settings,
    )
    return Recorded(setup, trace.inputs())


def changed_versions(trace: Trace) -> dict[str, dict[str, str]]:
    """Each library that is not at the version that the trace was recorded with."""
    with trace.reading():
        recorded = trace.about("versions") or {}
        pairs = {name: {"was": was, "now": _installed(name)} for name, was in recorded.items()}
    return {name: pair for name, pair in pairs.items() if pair["was"] != pair["now"]}


def _installed(name: str) -> str:
    try:
        return platform.python_version() if name == "python" else version(name)
    except PackageNotFoundError:
        return "not installed"
