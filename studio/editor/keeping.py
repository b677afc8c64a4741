"""Keeps unsaved work in the user's data folder, so that it outlasts the server."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from ...learners import LearningError
from ...learners.data.files import data_folder, write_atomically

# The version on disk that an edit began from, and the edited one.
Versions = tuple[bytes, bytes]


class _Kept(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1] = 1
    files: dict[str, Versions]


class Keeper:
    def __init__(self, tree: Path) -> None:
        digest = hashlib.sha256(bytes(tree.resolve())).hexdigest()[:16]
        self._file = data_folder() / "drafts" / f"{digest}.json"
        # Those that no tree has asked for yet, such as one whose `include` is mistyped.
        self._untaken: dict[str, Versions] = {}
        if self._file.exists():
            try:
                self._untaken = _Kept.model_validate_json(self._file.read_bytes()).files
            except ValidationError:
                cause = f"this holds unsaved edits of {tree.name}, but this Pardner can't read it"
                raise LearningError(cause, "upgrade Pardner, or move it away", self._file) from None

    def take(self, file: Path) -> Versions | None:
        return self._untaken.pop(str(file.resolve()), None)

    def keep(self, unsaved: Mapping[Path, Versions]) -> None:
        files = self._untaken | {str(file.resolve()): each for file, each in unsaved.items()}
        if not files:
            self._file.unlink(missing_ok=True)
            return
        self._file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._file, _Kept(files=files).model_dump_json())
