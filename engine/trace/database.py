"""The SQLite file that a trace is written to, which another program may lock at any time."""

from __future__ import annotations

import contextlib
import logging
import shutil
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

from .format import SCHEMA, TraceError, connect, is_locked, is_trace

_log = logging.getLogger("pardner")
_LAST_WAIT_MS = 1000


class Database:
    """A run never waits for a reader: what can't be written now goes in with the next write."""

    def __init__(self, path: Path) -> None:
        if path.exists() and path.stat().st_size and not is_trace(path):
            cause = "this file exists and is not a trace, so it was left alone"
            raise TraceError(path, cause, "choose another name")
        self._path = path.resolve()
        self._backlog: list[tuple[str, Sequence[tuple[Any, ...]]]] = []
        if path.is_file():
            path.open("ab").close()  # raises if it is read-only
            # A program that is reading the old trace keeps it, and its lock.
            with contextlib.suppress(PermissionError):
                self._path.unlink()
        path.write_bytes(b"")
        self._connection = connect(self._path)
        # The journal still guards against a killed process; only power cuts need the syncs.
        # A chunk is a kilobyte or two, and would leave much of a usual page empty.
        settings = "PRAGMA synchronous = OFF; PRAGMA page_size = 512"
        self._connection.executescript(
            f"{settings}; BEGIN; {SCHEMA} COMMIT; PRAGMA busy_timeout = 0"
        )

    def insert(self, statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
        self._backlog.append((statement, rows))
        self._catch_up()

    def offer(self, statement: str, rows: Sequence[tuple[Any, ...]]) -> bool:
        """Rows that a later write will replace. False if they can't go in now."""
        with contextlib.suppress(sqlite3.Error):
            self.insert(statement, rows)
        return not (self._backlog and self._backlog.pop())

    def close(self) -> None:
        try:
            self._connection.execute(f"PRAGMA busy_timeout = {_LAST_WAIT_MS}")
            self._catch_up()
        finally:
            self._connection.close()
        if self._backlog:
            self._finish_in_a_copy()

    def _catch_up(self) -> None:
        if not self._backlog:
            return
        try:
            with self._connection:
                self._connection.execute("BEGIN EXCLUSIVE")
                for statement, rows in self._backlog:
                    for row in rows:
                        self._connection.execute(statement, row)
            self._backlog.clear()
        except sqlite3.Error as error:
            if not is_locked(error):
                raise

    def _finish_in_a_copy(self) -> None:
        path = self._path
        copy = shutil.copyfile(path, path.with_stem(f"{path.stem}-{uuid4().hex[:6]}"))
        with contextlib.closing(connect(copy)) as self._connection:
            self._catch_up()
        try:
            # The other program's journal would be taken for the copy's.
            Path(f"{path}-journal").unlink(missing_ok=True)
            copy.replace(path)
        except PermissionError:
            message = "warning: another program has %r locked, so the whole trace is in %r"
            _log.warning(message, path.name, copy.name)
