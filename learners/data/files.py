"""Reading and writing users' files safely."""

import os
from pathlib import Path
from uuid import uuid4

from ..errors import LearningError

MEGABYTE = 1_000_000


def data_folder() -> Path:
    """Where profiles and the latest traces are kept."""
    from platformdirs import user_data_dir

    return Path(os.environ.get("PARDNER_HOME") or user_data_dir("pardner", appauthor=False))


def read_text(path: Path, limit: int, hint: str) -> str:
    """The text of a UTF-8 file of at most `limit` bytes. `hint` is for other encodings."""
    try:
        with path.open("rb") as file:
            too_big = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_big else file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise LearningError(f"cannot read the file: {cause}", file=path) from None
    if too_big or len(data) > limit:
        raise LearningError(f"the file is over the limit of {limit // MEGABYTE} MB", file=path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LearningError("the file is not UTF-8 text", hint, path, line) from None
    if "\0" in text:
        raise LearningError("the file is not UTF-8 text", hint, path)
    return text


def write_atomically(path: Path, text: str) -> None:
    """Whenever the process dies, `path` holds either all of the old text or all of the new."""
    target = path.resolve()
    if path.exists() and not path.is_file():
        raise LearningError("cannot write here: it is not an ordinary file", file=path)
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        try:
            with draft.open("x", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise LearningError(f"cannot write the file: {error.strerror}", file=path) from None
