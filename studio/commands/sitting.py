"""The matches of one `play`: starting, restarting and rewinding them, and their traces."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from ...behaviours import Plugin, load
from ...engine.reading import LoadError, Problem
from ...engine.saving import SaveError
from ...games.kit.match import Match, Setup
from ...games.kit.setup import SetupError
from ...learners import preload
from ...learners.data.files import data_folder
from ...learners.profiles.diary import Diary, open_diary
from ..node_names import find_nodes, node_hint
from ..output import remark
from .matches import Flags, stopping_gently, with_bot

TRACES_KEPT = 10
_SEEDS = 1_000_000


@dataclass
class Sitting:
    """Each match has a trace of its own, unless `trace` names one.

    The first match goes on from `saved`, and a restart begins that save's level again.
    """

    tree: str
    flags: Flags
    plugins: list[Plugin]
    trace: Path | None
    breakpoints: Sequence[str] = ()
    saved: Mapping[str, Any] | None = None
    _match: Match | None = None
    _trace: Path | None = None

    def play(self, to_menu: Callable[[], None] | None = None) -> None:
        from ...games.kit.window.playing import ask_to_quit, play
        from ..overlay import Inspector, QuickSaves, Reloader

        with closing(Reloader()) as reloader, stopping_gently(ask_to_quit):
            overlays = [
                Inspector(self.breakpoints),
                reloader,
                QuickSaves(self._resume, self.flags.load),
            ]
            self._see_through(lambda: play(self.new_match, overlays, to_menu))

    def play_headless(self) -> None:
        match = self._begin(with_bot(self._read(self.saved)), headless=True)
        with stopping_gently(match.stop):
            self._see_through(match.run)

    def new_match(self, seed: int | None = None) -> Match:
        """With a `seed` the window is rewinding, and needs the last match exactly as it began."""
        last = self._match
        if last is None:
            return self._check_breakpoints(self._begin(self._read(self.saved)))
        if seed is not None:
            if isinstance(last.setup.profile, Diary):
                last.setup.profile.take_back()
            self._match = Match(last.frozen_setup, self._trace)
            return self._match
        return self._next(lambda: replace(self._read(self.saved), save=None))

    def _resume(self, save: Mapping[str, Any]) -> Callable[[], Match]:
        setup, self.saved = self._read(save), save
        return partial(self._next, lambda: setup)

    def _next(self, read: Callable[[], Setup]) -> Match:
        try:
            return self._begin(read())
        except (SetupError, SaveError) as error:
            # Such as --set for a variable that has gone. The window shows a LoadError, and waits.
            raise LoadError([Problem(self.tree, 1, 1, "invalid", str(error))]) from None

    def _see_through(self, play: Callable[[], Match]) -> None:
        try:
            self.flags.keep(match := play())
        finally:
            if self._match is not None:
                self._match.close()
        self.flags.finish(match)
        remark(f'The trace is saved. See it with: pardner view "{self._trace}"')

    def _read(self, save: Mapping[str, Any] | None) -> Setup:
        """The files are read again each time, so a restart plays them as they were last saved."""
        tree = load(self.tree, plugins=self.plugins)
        if save is not None:
            setup = self.flags.resumed(save, tree)
            # Whoever is playing goes on playing.
            return replace(setup, player=self._match.player) if self._match else setup
        seed = random.randrange(_SEEDS) if self.flags.seed is None else self.flags.seed
        return replace(self.flags.setup(tree), seed=seed)

    def _begin(self, setup: Setup, headless: bool = False) -> Match:
        name = self.flags.profile
        setup = replace(setup, profile=name and open_diary(name, setup.tree.game.name))
        path = self._new_trace(setup.tree.game.name)
        preload()
        self._match, self._trace = self.flags.start(setup, path, headless=headless), path
        return self._match

    def _check_breakpoints(self, match: Match) -> Match:
        trees = match.runtime.trees.values()
        for name in self.breakpoints:
            if not any(find_nodes(tree, name) for tree in trees):
                raise SetupError(f"there is no node '{name}' to break at", node_hint(trees, name))
        return match

    def _new_trace(self, game: str) -> Path:
        """A name for the next trace, having made room for it."""
        if self.trace is not None:
            return self.trace
        folder = data_folder() / "traces"
        folder.mkdir(parents=True, exist_ok=True)
        for old in sorted(folder.glob("????-??-??-*.trace"))[: 1 - TRACES_KEPT]:
            with suppress(PermissionError):  # Windows keeps a file that a program has open
                old.unlink(missing_ok=True)
        return folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{game}.trace"
