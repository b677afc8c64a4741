"""Runs the tree as it has been edited, whether or not that has been saved."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from ...behaviours.shipped import LIBRARY
from ...engine.reading import LoadError, Problem, Source
from ...engine.trace import Trace
from ...engine.tree import SANDBOX, Library, Tree, read_tree
from ...games.kit.match import Match, Setup
from ...games.kit.setup import SetupError
from ...learners import LearningError
from ..output import counted
from ..viewer import export
from ..watch import Bulletin, News, Reruns
from ..watch.saves import POLL_SECONDS, Saves
from .desk import Desk


class _Edits(Saves):
    """An edit counts as a save, and saving it changes nothing."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.files = desk, desk.files

    def follow(self, paths: Iterable[Path]) -> None:
        own = set(map(LIBRARY.path, self.files[1]))
        super().follow(path for path in paths if path not in own)

    @property
    def have_happened(self) -> bool:
        return self._desk.files != self.files or super().have_happened

    def wait(self) -> None:
        while not self.have_happened:
            time.sleep(POLL_SECONDS)
            self._desk.look_at_disk()
        self.settle()
        self.files = self._desk.files


def _can_run(tree: Tree) -> bool:
    return tree.game is SANDBOX or tree.game.playable is not None


class DraftRuns(Reruns):
    def __init__(
        self,
        desk: Desk,
        setup_for: Callable[[Tree], Setup],
        bulletin: Bulletin,
        folder: Path,
        recording: Path | None = None,
    ) -> None:
        self._desk, self._edits, self._game = desk, _Edits(desk), ""
        self._first = folder / "first.trace"
        super().__init__(
            desk.files[0],
            desk.grammar.vocabulary,
            setup_for,
            bulletin,
            folder,
            recording,
            self._edits,
        )
        self._stand_in()

    def _rehearse(self) -> None:
        if _can_run(self._read()[0]):
            super()._rehearse()

    def _run(self) -> None:
        if _can_run(tree := self._read()[0]):
            return super()._run()
        self._stand_in()
        status = f"No errors. Only its own program runs {tree.game.name}; to try edits against"
        self._bulletin.post(News(0, "done", f"{status} a trace of it, add --recording TRACE."))

    def _open(self) -> tuple[Source, Library]:
        name, files = self._edits.files
        return Source(name, files[name]), Library(LIBRARY.shipped, files)

    def _finished(self, setup: Setup) -> None:
        self._game = setup.tree.game.name
        self._desk.moments.follow(
            lambda: replace(self._setup_for(setup.tree), library=setup.library)
        )

    def _report_errors(self, problems: Iterable[Problem]) -> None:
        """The page shows each where it is."""
        self._stand_in()
        run, errors = self._bulletin.news.run, counted(len(list(problems)), "error")
        later = "The last good run stays." if run else "The match runs once there are none."
        self._bulletin.post(News(run, "broken", f"{errors}. {later}"))

    def _stand_in(self) -> None:
        """The page needs a run to show. Until the tree has had one, it gets a first tick."""
        game = self._desk.game
        if game == self._game or self._bulletin.news.run:
            return
        self._game = game
        for name, setup_for in ((game, self._setup_for), (SANDBOX.name, Setup)):
            with contextlib.suppress(LoadError, SetupError, LearningError):
                idle = Source(
                    self._edits.files[0],
                    f"{{game: {name}, tree: {{name: not yet run, wait: 1}}}}".encode(),
                )
                setup = setup_for(read_tree(idle, self._vocabulary, LIBRARY))
                setup = replace(setup, ticks=1, opinions={}, variables={})
                with Match(setup, self._first, headless=True) as match:
                    match.run()
                with Trace(self._first) as trace:
                    self._bulletin.post(News(), export(trace, self._vocabulary.games))
                return
