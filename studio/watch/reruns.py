"""Checks and runs a tree, and does so again whenever one of its files is saved."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...behaviours.party.reloading import NotingLibrary
from ...behaviours.shipped import LIBRARY
from ...engine.reading import LoadError, Problem, Source
from ...engine.trace import Trace, TraceError
from ...engine.tree import Library, Tree, Vocabulary, read_tree
from ...games.kit.match import Match, Setup
from ...games.kit.setup import SetupError
from ...learners import LearningError
from ..output import counted
from ..plugins import plugin_errors
from ..replay import Difference
from ..replay.differences import Decisions, compare, decisions, first_different_leaf
from ..replay.running import OTHERWISE, run_again
from ..viewer import export
from .news import Bulletin, News, difference_news, score_news
from .saves import POLL_SECONDS, Saves

_PROGRESS_SECONDS = 0.1
# How much is shown, after its first difference, of a match that is still being played.
_GLIMPSE_SECONDS = 30
_GLIMPSE_TRIES = 20


class _Overtaken(Exception):
    """A newer save has made this run pointless."""


class Reruns:
    """`setup_for` gives the match to play with a version of the tree, unless there is a `recording`
    to run it against. Traces go in `folder`."""

    def __init__(
        self,
        tree: str,
        vocabulary: Vocabulary,
        setup_for: Callable[[Tree], Setup],
        bulletin: Bulletin,
        folder: Path,
        recording: Path | None = None,
        saves: Saves | None = None,
    ) -> None:
        self._name, self._recording = tree, recording
        self.file = LIBRARY.path(self._name)
        self._vocabulary, self._setup_for, self._bulletin = vocabulary, setup_for, bulletin
        self._earlier, self._latest = folder / "earlier.trace", folder / "latest.trace"
        self._saves = saves or Saves()
        self._score: Any = None
        # The last good run's ticks, from the one on which a companion first joined.
        self._attended = range(0)
        # What was decided on each of that run's ticks.
        self._decided: dict[int, Decisions] = {}
        # The latest trace is not replaced while a glimpse is being read from it.
        self._reading = threading.Lock()
        bulletin.glimpse = self._glimpse
        with contextlib.suppress(LoadError):
            self._rehearse()

    def _rehearse(self) -> None:
        """A wrong flag can't be mended by a save, so it ends the command before a page opens."""
        if self._recording is None:
            Match(self._setup(), headless=True).close()

    def forever(self) -> None:
        while True:
            try:
                with plugin_errors(), contextlib.suppress(_Overtaken):
                    self._play_back(self._recording) if self._recording else self._run()
            except LoadError as error:
                self._follow(problem.file for problem in error.problems)
                self._report_errors(error.problems)
            except (SetupError, LearningError) as error:
                self._report_broken(({"severity": "error", "text": f"error: {error}"},))
            except TraceError as error:
                self._report_broken(({"severity": "error", "text": str(error)},))
            self._saves.wait()

    def _follow(self, names: Iterable[str]) -> None:
        self._saves.follow(map(LIBRARY.path, names))

    def _read(self) -> tuple[Tree, Library]:
        source, files = self._open()
        library = NotingLibrary(files)
        try:
            return read_tree(source, self._vocabulary, library), files
        finally:
            self._follow(library.opened)

    def _setup(self) -> Setup:
        tree, files = self._read()
        setup = self._setup_for(tree)
        if isinstance(setup.level, str):
            self._saves.follow([Path(setup.level)])
        return replace(setup, library=files)

    def _open(self) -> tuple[Source, Library]:
        self._follow([self._name])
        return LIBRARY.open(self._name), LIBRARY

    def _run(self) -> None:
        run = self._bulletin.news.run
        self._bulletin.post(News(run))
        with self._reading:
            match = Match(self._setup(), self._latest, headless=True)
        with match:
            self._follow(match.setup.library.stored)
            decided, difference = self._play(match)
        result = match.result()
        score = score_news(self._score, result["score"])
        self._bulletin.post(replace(self._bulletin.news, status="Making the page…", score=score))
        warnings = [*match.setup.tree.warnings, *match.warnings, *match.runtime.review()]
        with Trace(self._latest) as trace:
            exported = export(trace, self._vocabulary.games, between=self._carry_on)
            joined = next((note["tick"] for note in trace.notes() if note["kind"] == "join"), None)
            spans = [self._attended, range(trace.ticks if joined is None else joined, trace.ticks)]
        if run and difference is None:
            difference = first_different_leaf(self._earlier, self._latest)
        is_comparable = max(each.start for each in spans) < min(each.stop for each in spans)
        status = f"Run {run + 1}: {result['outcome']} after {result['seconds']:.0f} s."
        news = News(
            run + 1,
            "done",
            status if joined is not None else f"{status} No companion joined.",
            score,
            difference_news(difference, is_comparable) if run else None,
            _described([*match.party.faults, *warnings]),
        )
        self._score, self._attended, self._decided = result["score"], spans[-1], decided
        with self._reading:
            self._latest.replace(self._earlier)
        self._finished(match.setup)
        self._bulletin.post(news, exported)

    def _play_back(self, recording: Path) -> None:
        """Each run is compared with the recording, and not with the run before."""
        run = self._bulletin.news.run
        self._bulletin.post(News(run))
        tree, _ = self._read()
        with Trace(recording) as trace:
            replayed = run_again(trace, self._vocabulary, tree, self._latest)
        with Trace(self._latest) as trace:
            exported = export(trace, self._vocabulary.games, between=self._carry_on)
        status = (
            f"Run {run + 1}: {counted(trace.ticks - trace.first_tick, 'tick')} of {recording.name}."
        )
        found = difference_news(replayed.difference, True)
        if replayed.difference:
            found["text"] = " ".join(filter(None, [found["text"], replayed.unrecorded, OTHERWISE]))
        news = News(run + 1, "done", status, difference=found, problems=_described(tree.warnings))
        self._bulletin.post(news, exported)

    def _finished(self, setup: Setup) -> None:
        """The page is about to be given the run of this setup."""

    def _carry_on(self) -> None:
        if self._saves.have_happened:
            raise _Overtaken

    def _play(self, match: Match) -> tuple[dict[int, Decisions], Difference | None]:
        """The first difference from the last good run is posted as soon as it is met."""
        decided, difference, due = {}, None, time.monotonic() + _PROGRESS_SECONDS
        while not match.over:
            tick = match.ticks
            match.step()
            decided[tick] = decisions(match.runtime.last_notes)
            is_open = difference is None and tick in self._decided
            if is_open and (difference := compare(tick, self._decided[tick], decided[tick])):
                found = difference_news(difference, True)
                self._bulletin.post(replace(self._bulletin.news, difference=found))
            if time.monotonic() >= due:
                self._carry_on()
                due = time.monotonic() + _PROGRESS_SECONDS
                status = f"Running… {match.ticks // match.game.ticks_per_second} s played."
                self._bulletin.post(replace(self._bulletin.news, status=status))
        return decided, difference

    def _glimpse(self) -> dict[str, Any]:
        """The match that is being played, to a little past its first difference; or nothing."""
        for _ in range(_GLIMPSE_TRIES):
            with self._reading, contextlib.suppress(TraceError):
                news = self._bulletin.news
                if news.state != "running" or not news.difference:
                    break
                with Trace(self._latest) as trace:
                    if trace.ticks > (tick := news.difference["tick"]):
                        trace.ticks = min(
                            trace.ticks, tick + _GLIMPSE_SECONDS * trace.ticks_per_second
                        )
                        return export(trace, self._vocabulary.games, with_habits=False)
            time.sleep(POLL_SECONDS)
        return {}

    def _report_errors(self, problems: Iterable[Problem]) -> None:
        self._report_broken(_described(problems))

    def _report_broken(self, problems: tuple[dict[str, str], ...]) -> None:
        run = self._bulletin.news.run
        status = f"{counted(sum(each['severity'] == 'error' for each in problems), 'error')}."
        status += " The last good run stays." if run else " Save to try again."
        self._bulletin.post(News(run, "broken", status, problems=problems))


def _described(problems: Iterable[Problem]) -> tuple[dict[str, str], ...]:
    return tuple({"severity": each.severity, "text": str(each)} for each in problems)
