"""Reading and writing users' files safely."""

import contextlib
import functools
import math
import os
import shutil
import time
from pathlib import Path
from uuid import uuid4

from ...decoding import decode
from ..errors import LearningError

MEGABYTE = 1_000_000
_DRAFTS = f".{'[0-9a-f]' * 32}.tmp"
# No save takes this long, so an older draft belongs to a process that was killed.
_ABANDONED_SECONDS = 60
# A virus scanner or an indexer lets go of a file within moments.
_REPLACE_PAUSES = (0, 0.05, 0.15, 0.3)


def data_folder() -> Path:
    """Where profiles and the latest traces are kept."""
    from platformdirs import user_data_dir

    return Path(os.environ.get("PARDNER_HOME") or user_data_dir("pardner", appauthor=False))


def read_text(path: Path, limit: int, hint: str) -> str:
    """The text of a file of at most `limit` bytes. `hint` is for other encodings."""
    try:
        with path.open("rb") as file:
            too_big = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_big else file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise LearningError(f"cannot read the file: {cause}", file=path) from None
    if too_big:
        raise _over(limit, path)
    return decoded(data, path, limit, hint)


def _over(limit: int, path: Path) -> LearningError:
    return LearningError(f"the file is over the limit of {limit // MEGABYTE} MB", file=path)


def decoded(data: bytes, path: Path, limit: int, hint: str) -> str:
    if len(data) > limit:
        raise _over(limit, path)
    try:
        text = decode(data)[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LearningError("the file is not UTF-8 text", hint, path, line) from None
    if "\0" in text:
        raise LearningError("the file is not UTF-8 text", hint, path)
    return text


def write_atomically(path: Path, text: str | bytes) -> None:
    """Whenever the process dies, `path` holds either all of the old text or all of the new.

    If another program keeps it from being replaced, the text is kept in a file beside it.
    """
    target = path.resolve()
    if path.exists() and not path.is_file():
        raise LearningError("cannot write here: it is not an ordinary file", file=path)
    draft = target.with_name(f".{uuid4().hex}.tmp")
    _remove_abandoned_drafts(target.parent)
    try:
        try:
            with draft.open("xb") as file:
                file.write(text.encode() if isinstance(text, str) else text)
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
            if not replace_if_free(draft, target):
                spare = draft.rename(target.with_stem(f"{target.stem}-{draft.name[1:7]}"))
                cause = "cannot replace the file, which another program may have open"
                raise LearningError(cause, f"the new version is beside it, as {spare.name}", path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise LearningError(f"cannot write the file: {error.strerror}", file=path) from None


def replace_if_free(source: Path, target: Path) -> bool:
    """Windows does not let a file be replaced while any program has it open."""
    for pause in _REPLACE_PAUSES:
        time.sleep(pause)
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return True
    return False


def remove_drafts(folder: Path, older_than: float = -math.inf) -> None:
    """Clears away what `write_atomically` had begun in processes that were killed."""
    for draft in folder.glob(_DRAFTS):
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_mtime > older_than:
                draft.unlink()


@functools.cache
def _remove_abandoned_drafts(folder: Path) -> None:
    """Once for each folder, since a study saves thousands of files in one."""
    remove_drafts(folder, _ABANDONED_SECONDS)
