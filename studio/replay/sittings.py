"""A sitting of a game with its own loop, as its trace has it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...behaviours.party.roster import runnable
from ...behaviours.party.tape import END_OF_TICK
from ...behaviours.plugins.game_file import read_game
from ...behaviours.shipped import LIBRARY, is_same_file
from ...engine.contract import Game
from ...engine.reading import Source
from ...engine.trace import Trace, TraceError
from ...engine.trace.columns import Entry, unpack
from ...engine.tree import SANDBOX, Library, Tree, Vocabulary, read_tree
from ...learners import History, Profile


def is_sitting(trace: Trace) -> bool:
    return bool(trace.about("told"))


def with_game_of(trace: Trace, words: Vocabulary) -> Vocabulary:
    """A tree with no game file beside it gets the one in the trace."""
    beside, kept = words.game_beside, [Source(*each) for each in trace.sources("game").items()]
    if not kept or beside is None:
        return words
    game = read_game(kept[0])
    return replace(words, game_beside=lambda name: beside(name) or game)


class Sitting:
    """An `edited` tree stands in for the recorded one from the same file, or else for the main one,
    and that one's reloads are left out."""

    def __init__(self, trace: Trace, words: Vocabulary, edited: Tree | None = None) -> None:
        if not is_sitting(trace):
            cause = "this trace does not hold what its game told the party, so it can't be replayed"
            raise TraceError(trace.path, cause, "record it again; 'view' and 'why' can read it")
        self.path, self._words, self._edited = trace.path, words, edited
        self.reading = trace.reading
        self._game = runnable(edited, trace.about("game")).game if edited else game_of(trace, words)
        with trace.reading():
            self.told = dict(_by_tick(trace))
            # A run that was killed has its last ticks in the other streams alone.
            self.ticks = range(trace.first_tick, trace.first_tick + len(self.told))
            self.scenes = dict(each for _, scenes in trace.chunks("scenes") for each in scenes)
            if not self.ticks:
                raise TraceError(trace.path, "this trace has no ticks", "record a longer run")
            _, (main, self.given) = self.told[self.ticks.start][0]
            self._names = {number: each["name"] for number, each in trace.trees.items()}
            self._files = {number: trace.sources(f"tree {number}") for number in self._names}
            self._about = [trace.about(key) for key in _ABOUT]
        alike = (
            name for name in self._names.values() if edited and is_same_file(name, edited.name)
        )
        self._replaced = edited and next(alike, self._names[main])
        self.tree = self.version(main)

    def is_replaced(self, name: str) -> bool:
        return name == self._replaced

    def version(self, number: int) -> Tree:
        name, files = self._names[number], self._files[number]
        if self._edited and self.is_replaced(name):
            return self._edited
        library = Library(LIBRARY.shipped, files)
        return read_tree(Source(name, files[name]), self._words, library, self._game)

    def options(self) -> dict[str, Any]:
        """For a `Party`. A profile that is an object, unlike a name, is never saved."""
        bounds, seed, profile, history, without, level = self._about
        return {
            "bounds": (bounds["low"], bounds["high"]),
            "seed": seed,
            "profile": profile and Profile.from_json("replay", profile),
            "history": history and History.from_json(history),
            "without": without or (),
            "level": level or "",
        }


_ABOUT = ("bounds", "seed", "profile", "history", "without", "level")


def _by_tick(trace: Trace) -> Iterator[tuple[int, list[Entry]]]:
    for ticks, packed in trace.chunks("told"):
        entries = iter(unpack(packed))
        for tick in ticks:
            yield tick, list(iter(entries.__next__, END_OF_TICK))


def game_of(trace: Trace, words: Vocabulary) -> Game:
    name = trace.about("game")
    for file in trace.sources("game").items():
        return read_game(Source(*file))
    if name not in words.games and name != SANDBOX.name:
        cause = f"this trace is of the game '{name}', which is not installed"
        raise TraceError(trace.path, cause, "add it with --plugin FILE.py")
    return words.games.get(name, SANDBOX)
