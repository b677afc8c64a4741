"""A profile's file: one JSON document, and after it the changes that play has made since.

Each change is framed as in RFC 7464, so one that a crash cut short is known, and is passed over.
The file is only ever added to or replaced whole, so no step can be half done, or done twice.
"""

import contextlib
import json
import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..data.files import MEGABYTE, read_text, remove_drafts, replace_if_free, write_atomically
from ..errors import LearningError, require, require_format
from . import changes, rows
from .changes import Change
from .profile import FORMAT, check_outline

SIZE_LIMIT = 200 * MEGABYTE
_SEPARATOR = "\x1e"
_SILENT_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 5, 120
_KEPT_WHEN_FULL = 0.9
_LEFT = "the file has been left as it is; restore a copy, or use another profile"
_log = logging.getLogger("pardner")

Data = dict[str, Any]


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
            lock.acquire(timeout=_LONGEST_WAIT_SECONDS)
    except OSError as error:
        cause = error.strerror or "another run does not let go of it"
        raise LearningError(f"cannot write in the folder: {cause}", file=folder) from None
    try:
        remove_drafts(folder)
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Whatever goes wrong with stored data is a fault of its file."""
    try:
        yield
    except LearningError as error:
        raise LearningError(
            error.cause, error.hint or _LEFT, error.file or path, error.line
        ) from None
    except json.JSONDecodeError as error:
        cause = f"the profile is damaged: it is not JSON ({error.msg})"
        raise LearningError(cause, _LEFT, path, error.lineno) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise LearningError(f"the profile is damaged: {cause}", _LEFT, path) from None


def read(path: Path, limit: int = 2 * SIZE_LIMIT) -> Data:
    """With its changes applied. Those, and what was forgotten, may take a file past the limit."""
    with blaming(path):
        document, *records = read_text(path, limit, _LEFT).split(_SEPARATOR)
        check_outline(data := json.loads(document))
        for record in records:
            if record.endswith("\n"):
                apply(data, [json.loads(record)])
        return data


def apply(data: Data, made: Iterable[tuple[str, Change]]) -> None:
    for game, change in made:
        changes.apply(change, data["games"].setdefault(game, {}))


def current(path: Path) -> Data:
    """The profile, with what it has forgotten lately; empty if there is none. Under the lock."""
    if not path.exists():
        return {"format": FORMAT, "games": {}}
    data, beside = read(_latest(path)), path.with_suffix(".forgotten")
    if data["format"] == 1 and beside.exists():
        hint = "the profile itself is whole; delete this file to go on"
        try:
            with blaming(beside):
                old = json.loads(read_text(beside, 2 * SIZE_LIMIT, hint))
                require_format(old, 1, "list of what was forgotten")
                data["forgotten"] = list(old["forgotten"])
        except LearningError as error:
            raise LearningError(error.cause, hint, beside) from None
    return data


def write(path: Path, data: Data) -> None:
    """Under the lock."""
    text = dump(data | {"format": FORMAT})
    require(len(text) <= 2 * SIZE_LIMIT, f"a profile holds up to {SIZE_LIMIT // MEGABYTE} MB")
    write_atomically(_pending(path), text)
    if _latest(path) != path:
        _log.warning(
            "warning: another program has the profile %r open. What was learned is kept beside"
            " it, in %r, which is used until the profile is free.",
            path.stem,
            _pending(path).name,
        )
    with contextlib.suppress(OSError):
        path.with_suffix(".forgotten").unlink(missing_ok=True)


def add(path: Path, made: list[tuple[str, Change]], is_hurried: bool) -> None:
    """All of them or, if it raises, none. Unless it `is_hurried`, it waits for the disk too."""
    text = "".join(_SEPARATOR + dump(each) for each in made)
    target = _pending(path) if _pending(path).exists() else path
    try:
        with target.open("ab", buffering=0) as file:
            size, left = file.tell(), memoryview(text.encode())
            try:
                while left:
                    left = left[file.write(left) :]
                if not is_hurried:
                    os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise
    except PermissionError:  # another program has it open
        apply(data := current(path), made)
        write(path, data)
    except OSError as error:
        raise LearningError(f"cannot write the file: {error.strerror}", file=path) from None


def tidy(path: Path, game: str) -> None:
    """Makes it one document again, with room for more play. Under the lock."""
    data = current(path)
    part = data["games"].setdefault(game, {})
    is_full = path.stat().st_size > SIZE_LIMIT and (size := len(dump(data["games"]))) > SIZE_LIMIT
    if is_full and "history" in part:
        count = len(part["history"]["demonstrations"])
        spare = (size - _KEPT_WHEN_FULL * SIZE_LIMIT) / len(dump(part["history"]))  # pyright: ignore[reportPossiblyUnboundVariable]
        part["history"] = rows.thinned(part["history"], max(0, int(count * (1 - spare))))
        _log.warning(
            "warning: the profile %r is full, so its %d oldest demonstrations of the commonest"
            " actions have made way for new ones.",
            path.stem,
            count - len(part["history"]["demonstrations"]),
        )
    write(path, data)


def remove(path: Path) -> None:
    """Under the lock."""
    for each in [path, _pending(path), path.with_suffix(".forgotten")]:
        each.unlink(missing_ok=True)


def is_waiting(path: Path) -> bool:
    return _pending(path).exists()


def dump(data: Any) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def _pending(path: Path) -> Path:
    """Where a save waits until it can take the place of `path`. It is the newer of the two."""
    return path.resolve().with_suffix(".pending")


def _latest(path: Path) -> Path:
    """The file with the last save, having put it in its place if it can."""
    try:
        waits = is_waiting(path) and not replace_if_free(_pending(path), path.resolve())
    except OSError as error:
        raise LearningError(f"cannot write the file: {error.strerror}", file=path) from None
    return _pending(path) if waits else path
