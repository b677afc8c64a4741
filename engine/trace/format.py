"""What the writer and the reader of a trace agree on."""

from __future__ import annotations

import json
import sqlite3
from pathlib import Path

from ..expressions import plain
from ..reading import printable

# Format 1 always starts at tick 0, and is still written for a run that does.
TRACE_FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Prdn")
# Where SQLite keeps the application id in a file's header.
_ID_BYTES = slice(68, 72)

LOCK_WAIT_SECONDS = 5
CHUNK_TICKS = 100
MAX_CHUNK_BYTES = 256_000_000
STREAMS = ("nodes", "notes", "inputs", "scenes")
STATUS_NAMES = {"s": "success", "f": "failure", "r": "running", "i": "interrupted"}
encode = json.JSONEncoder(separators=(",", ":"), default=plain, check_circular=False).encode

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TABLE meta (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE trees (id INTEGER PRIMARY KEY, name TEXT NOT NULL, outline BLOB NOT NULL);
CREATE TABLE sources (owner TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL);
CREATE TABLE chunks (
    stream TEXT NOT NULL,
    first_tick INTEGER NOT NULL,
    last_tick INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (stream, first_tick)
);
"""


class TraceError(Exception):
    """A trace can't be written or read. `str()` names the file and the cause."""

    def __init__(self, path: Path, cause: str, hint: str = "") -> None:
        super().__init__(path, cause, hint)
        self.path, self.cause, self.hint = path, cause, hint

    def __str__(self) -> str:
        message = printable(f"{self.path}: error: {self.cause}")
        return f"{message}\n    hint: {self.hint}" if self.hint else message


def is_trace(path: Path) -> bool:
    with path.open("rb") as file:
        return int.from_bytes(file.read(_ID_BYTES.stop)[_ID_BYTES]) == APPLICATION_ID


def connect(path: Path) -> sqlite3.Connection:
    """By the whole path, since SQLite has meanings of its own for `:memory:` and `file:NAME`."""
    return sqlite3.connect(path.absolute(), timeout=LOCK_WAIT_SECONDS, check_same_thread=False)


def is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
