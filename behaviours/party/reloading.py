"""Follows tree files on disk, and reads each new version off the game's thread."""

from __future__ import annotations

import atexit
import logging
import os
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ...engine.reading import LoadError, Problem, Source, printable
from ...engine.tree import Library, Tree, read_tree
from ..shipped import LIBRARY
from .roster import runnable

_log = logging.getLogger("pardner")
# An editor may save in several writes, so reading waits until they have stopped for this long.
_QUIET_MS = 50
_LONGEST_WAIT_MS = 300
# The files are compared this often even with no word from the system, which has none to give
# for a network drive, or for a folder that does not exist yet.
_RECHECK_MS = 400


class NotingLibrary(Library):
    """`opened` has each file that another has named: its bytes, or None if it was unreadable."""

    def __init__(self, library: Library) -> None:
        super().__init__(library.shipped, library.stored)
        self._library = library
        self.opened: dict[str, bytes | None] = {}

    def open_beside(self, reference: str, origin: Source) -> Source:
        try:
            source = self._library.open_beside(reference, origin)
        except LoadError as error:
            self.opened[error.problems[0].file] = None
            raise
        self.opened[source.name] = source.data
        return source


def files_of(tree: Tree) -> dict[str, bytes]:
    return {name: source.data for name, source in tree.sources.items()}


def version_of(tree: Tree, files: Mapping[str, bytes]) -> Tree:
    """The tree of the same name and game that these files make. Raises `LoadError`."""
    library = Library(LIBRARY.shipped, files)
    return read_tree(Source(tree.name, files[tree.name]), tree.vocabulary, library, tree.game)


@dataclass(frozen=True)
class _Followed:
    """The last good version, the files as they were last read, and what was wrong with those."""

    tree: Tree
    files: Mapping[str, bytes | None]
    errors: tuple[Problem, ...] = ()

    def on_disk(self) -> dict[str, bytes | None]:
        return {name: contents(LIBRARY.path(name)) for name in self.files}


class TreeWatcher:
    """Keeps the last good version of each tree. It takes no part in a run until it is asked."""

    def __init__(self, trees: Iterable[Tree] = ()) -> None:
        self._followed: dict[str, _Followed] = {}
        self._taken: dict[str, Tree] = {}
        self._stop, self._changing = threading.Event(), threading.Lock()
        for tree in trees:
            self.follow(tree)
        self._thread = threading.Thread(target=self._watch, name="pardner-reload", daemon=True)
        self._thread.start()
        # A thread that is still inside watchfiles as Python ends can abort the process.
        atexit.register(self.close)

    def follow(self, tree: Tree) -> None:
        self._taken.setdefault(tree.name, tree)
        self._followed.setdefault(tree.name, _Followed(tree, files_of(tree)))

    def swap(self, old: str, tree: Tree) -> None:
        with self._changing:
            self._followed.pop(old, None)
            self._taken.pop(old, None)
            self.follow(tree)

    @property
    def trees(self) -> list[Tree]:
        """The last good version of each."""
        return [each.tree for each in list(self._followed.values())]

    def take(self) -> list[Tree]:
        """The trees that have been saved differently since they were last taken."""
        newer = [tree for tree in self.trees if tree.sources != self._taken[tree.name].sources]
        self._taken |= {tree.name: tree for tree in newer}
        return newer

    @property
    def errors(self) -> list[Problem]:
        """What is wrong with the files as they were last saved."""
        followed = list(self._followed.values())
        return list(dict.fromkeys(error for each in followed for error in each.errors))

    def close(self) -> None:
        atexit.unregister(self.close)
        self._stop.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._stop.is_set():
            self._read_changed(has_been_quiet=False)
            try:
                self._watch_paths(self._paths())
            except (OSError, RuntimeError, ValueError):
                # A folder has just gone, the system has no watches left to give, or a name is not
                # UTF-8. Looking for ourselves still works.
                self._stop.wait(_RECHECK_MS / 1000)

    def _watch_paths(self, paths: set[Path]) -> None:
        """Returns when the trees are made of other files than these."""
        import watchfiles

        # Folders, because many editors save by putting a new file in the old one's place.
        folders = {path.parent for path in paths if path.parent.is_dir()}
        for changes in watchfiles.watch(
            *folders or [LIBRARY.shipped],
            # With a filter, a trace that is written beside the tree would put off every timeout.
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            debounce=_LONGEST_WAIT_MS,
            rust_timeout=_RECHECK_MS,
            yield_on_timeout=True,
            stop_event=self._stop,
        ):
            self._read_changed(has_been_quiet=any(Path(each) in paths for _, each in changes))
            if self._paths() != paths:
                return

    def _paths(self) -> set[Path]:
        names = (name for each in list(self._followed.values()) for name in each.files)
        return {Path(os.path.realpath(LIBRARY.path(name))) for name in names}

    def _read_changed(self, has_been_quiet: bool) -> None:
        """watchfiles waits for a save to end; a look of our own may fall in the middle of one."""
        for name, followed in list(self._followed.items()):
            files = followed.on_disk()
            if files == followed.files:
                continue
            # A save starts by emptying the file, and on a busy disk it can stall there.
            is_empty = b"" in files.values()
            if is_empty or not has_been_quiet:
                self._stop.wait((_QUIET_MS + is_empty * _RECHECK_MS) / 1000)
                if followed.on_disk() != files:
                    continue
            newer = _read_again(followed)
            with self._changing:
                if name in self._followed:
                    self._followed[name] = newer


def contents(path: Path) -> bytes | None:
    """None for a file that can't be read."""
    try:
        return Source.read(path).data
    except LoadError:
        return None


def _read_again(followed: _Followed) -> _Followed:
    old = followed.tree
    library = NotingLibrary(LIBRARY)
    library.opened[old.name] = None
    try:
        source = Source.read(LIBRARY.path(old.name), old.name)
        library.opened[old.name] = source.data
        tree = runnable(read_tree(source, old.vocabulary, library, old.game))
        return _Followed(tree, files_of(tree))
    except LoadError as error:
        refusal = error
    except Exception as error:  # a plug-in's checks may raise anything, and the watching goes on
        message = f"checking this file raised {type(error).__name__}: {error}"
        refusal = LoadError([Problem(old.name, 1, 1, "plugin", message)])
    _log.warning("%s\n%s was not reloaded, and goes on as it was.", refusal, printable(old.name))
    errors = tuple(each for each in refusal.problems if each.severity == "error")
    return replace(followed, files=library.opened, errors=errors)
