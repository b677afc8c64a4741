"""Keeps unsaved work in the user's data folder. It outlasts the server, and all servers of one
tree share it."""

from __future__ import annotations

import contextlib
import hashlib
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...learners import LearningError
from ...learners.data.files import data_folder, write_atomically

_PATIENCE_SECONDS = 10


class Offer(BaseModel):
    """A change that is not in the file, and that the user can still have: the one from `base` to
    `text`. With no `base`, it is only words that were typed. It `is_open` until it is answered."""

    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    path: str
    base: str | None
    text: str
    reason: str
    is_open: bool = False


class Kept(BaseModel):
    """`files` has the version on disk that each edit began from, and the edited one."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1, 2] = 2
    files: dict[str, tuple[bytes, bytes]] = {}
    offers: list[Offer] = []


class Keeper:
    def __init__(self, tree: Path) -> None:
        self.id = hashlib.sha256(bytes(tree.resolve())).hexdigest()[:16]
        self._file, self._name = data_folder() / "drafts" / f"{self.id}.json", tree.name
        self._lock = FileLock(data_folder() / "drafts.lock", timeout=_PATIENCE_SECONDS)
        self._seen = b""

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            # Where no lock can be had, `keep` will say what is wrong with the folder.
            with contextlib.suppress(OSError):
                stack.enter_context(self._lock)
            yield

    @property
    def has_news(self) -> bool:
        try:
            return self._read() != self._seen
        except OSError:
            return True  # Windows may refuse a file while another server is replacing it

    def _read(self) -> bytes:
        try:
            return self._file.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""

    def take(self) -> Kept:
        try:
            kept = Kept.model_validate_json((data := self._read()) or b"{}")
        except (ValidationError, OSError):
            cause = f"this holds unsaved edits of {self._name}, but this Pardner can't read it"
            raise LearningError(cause, "upgrade Pardner, or move it away", self._file) from None
        self._seen = data
        return kept

    def keep(self, kept: Kept) -> None:
        data = kept.model_dump_json().encode() if kept.files or kept.offers else b""
        if not data:
            self._file.unlink(missing_ok=True)
        elif data != self._seen:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, data)
        self._seen = data
