"""Writes what a player does into their profile, as they play."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile

from ..data.history import History
from ..errors import LearningError
from . import storage
from .changes import Change
from .profile import Profile, check_outline, for_a_run
from .profiles import Profiles

WRITE_AFTER_SECONDS = 1
_log = logging.getLogger("pardner")

# A change that is worked out only when it is written, so that a tick does not pay for it.
Entry = Callable[[], Change]


class Diary(Profile):
    """One game's part of a profile as a run begins with it, and the way back to the whole.

    It stays as it began, so that a rewind can start another run from it. One whose `home` is
    another `Profile`, as a replay's is, has no file and is told nothing.
    """

    def __init__(self, name: str, game: str, home: Path | Profile) -> None:
        super().__init__(name)
        self._game, self.file = game, home if isinstance(home, Path) else None
        self._unwritten: deque[Entry] = deque()
        self._writing = threading.Lock()
        self._timer: threading.Timer | None = None
        self._is_deleted = self._has_failed = False
        self.has_begun = False
        # How to undo each entry, with its tick. None unless the run can be rewound.
        self._undoing: list[tuple[int, Entry]] | None = None
        # The history that was read to find any damage, until a run takes it.
        self._checked: History | None = None
        if isinstance(home, Profile):
            self._data["games"][game] = for_a_run(home._part(game))
            return
        with storage.locked(home.parent):
            data = storage.current(home)
            with storage.blaming(home):
                self._data["games"][game] = for_a_run(data["games"].get(game, {}))
                check_outline(self._data)
                self._checked = super().history(game)
            try:
                TemporaryFile(dir=home.parent).close()
            except OSError as error:
                cause = f"cannot write in the folder: {error.strerror}"
                raise LearningError(cause, file=home.parent) from None
            if not home.exists():
                storage.write(home, data)

    def history(self, game: str) -> History:
        checked, self._checked = self._checked, None
        return super().history(game) if checked is None or game != self._game else checked

    def add(self, entry: Entry, tick: int = 0, undo: Entry | None = None) -> None:
        self._unwritten.append(entry)
        if self._undoing is not None and undo is not None:
            self._undoing.append((tick, undo))
        if self._timer is None:
            # By the wall clock, so that a paused game is written too. A run never reads it back.
            self._timer = timer = threading.Timer(WRITE_AFTER_SECONDS, self._on_timer)
            timer.start()

    def allow_rewinding(self) -> None:
        self._undoing = self._undoing or []

    def take_back(self, tick: int = 0) -> None:
        """What was added from this tick on never happened."""
        while self._undoing and self._undoing[-1][0] >= tick:
            self.add(self._undoing.pop()[1])

    def flush(self, is_hurried: bool = True) -> None:
        """Play goes on if this fails, and what was not written is tried again with the next."""
        try:
            self._write(is_hurried)
        except LearningError as error:
            if not self._has_failed:
                _log.warning("warning: the profile is not being saved. %s", error)
            self._has_failed = True

    def close(self) -> None:
        """Raises `LearningError` if any of the play could not be written."""
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
        self._write(is_hurried=False)
        if (home := self.file) is None:
            return
        try:
            with storage.locked(home.parent), storage.blaming(home):
                if home.exists() and not self._is_deleted:
                    storage.tidy(home, self._game)
        except LearningError as error:
            _log.warning("warning: the profile is saved, but could not be tidied. %s", error)

    def _on_timer(self) -> None:
        self._timer = None
        self.flush(is_hurried=False)

    def _write(self, is_hurried: bool) -> None:
        with self._writing:
            made, home = [entry() for entry in self._unwritten.copy()], self.file
            if home and made and not self._is_deleted:
                with storage.locked(home.parent):
                    self._is_deleted = not home.exists()
                    if self._is_deleted:
                        _log.warning("The profile %r was deleted, so play is not kept.", self.name)
                    else:
                        storage.add(home, [(self._game, each) for each in made], is_hurried)
            for _ in made:
                self._unwritten.popleft()


def open_diary(name: str, game: str) -> Diary:
    """Raises `LearningError` now, and not when play is over, if the profile can't be written."""
    path = Profiles().path(name)
    return Diary(path.stem, game, path)
