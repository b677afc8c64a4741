"""Keeps a profile's file whole among several runs, and programs that have it open."""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path

from ..data.files import remove_drafts, replace_if_free, write_atomically
from ..errors import LearningError

_log = logging.getLogger("pardner")
_SILENT_WAIT_SECONDS = 5


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One process at a time may change the folder's profiles. The lock ends with its holder."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / ".lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=_SILENT_WAIT_SECONDS)
        except Timeout:
            _log.warning("Waiting for another run to finish saving its profile.")
            lock.acquire()
    except OSError as error:
        raise LearningError(f"cannot write in the folder: {error.strerror}", file=folder) from None
    try:
        remove_drafts(folder)
        yield
    finally:
        lock.release()


def pending(path: Path) -> Path:
    """Where a save waits until it can take the place of `path`. It is the newer of the two."""
    return path.resolve().with_suffix(".pending")


def latest(path: Path) -> Path:
    """The file with the last save, having put it in its place if it can. Call it under the lock."""
    try:
        is_waiting = pending(path).exists() and not replace_if_free(pending(path), path.resolve())
    except OSError as error:
        raise LearningError(f"cannot write the file: {error.strerror}", file=path) from None
    return pending(path) if is_waiting else path


def write(path: Path, text: str) -> None:
    """Call it under the lock."""
    write_atomically(pending(path), text)
    if latest(path) != path:
        _log.warning(
            "warning: another program has the profile %r open. What was learned is kept beside"
            " it, in %r, which is used until the profile is free.",
            path.stem,
            pending(path).name,
        )
