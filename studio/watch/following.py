"""Shows the trace of a running game as it grows."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ...engine.contract import Game
from ...engine.trace import Trace, TraceError
from ...engine.trace.format import CHUNK_TICKS
from ..viewer import export
from .news import Bulletin, News

_POLL_SECONDS = 0.02
# Once the whole run takes this long to prepare, only its end is shown until the game stands still.
_TOO_SLOW_SECONDS, _STILL_SECONDS = 0.1, 1


class _Past:
    """Of the notes before some tick, the latest of each sort: what explains the ticks after it."""

    def __init__(self) -> None:
        self.until = 0
        self.notes: dict[Any, dict[str, Any]] = {}

    def add(self, note: dict[str, Any]) -> None:
        sort = [str(note.get(key)) for key in ("kind", "agent", "node", "name", "key", "id")]
        key = (*sort, *note["values"]) if note["kind"] == "variables" else tuple(sort)
        self.notes.pop(key, None)
        self.notes[key] = note


class _End(Trace):
    """A trace as if it began one or two chunks ago."""

    def __init__(self, path: Path, past: _Past) -> None:
        super().__init__(path)
        self.first_tick += max((self.ticks - self.first_tick) // CHUNK_TICKS - 1, 0) * CHUNK_TICKS
        for _, notes in super().chunks("notes", past.until, self.first_tick - 1):
            for note in notes:
                past.add(note)
        self._past, past.until = past, self.first_tick

    def chunks(
        self, stream: str, first: int = 0, last: int | None = None
    ) -> Iterator[tuple[range, list[Any]]]:
        if stream == "notes":
            yield range(self.first_tick), list(self._past.notes.values())
        yield from super().chunks(stream, max(first, self.first_tick), last)


class Follower:
    """The file may not be there yet, and a new run of the game may replace it."""

    def __init__(self, file: Path, games: Mapping[str, Game], bulletin: Bulletin) -> None:
        self.file, self._games, self._bulletin = file, games, bulletin
        self._past: _Past | None = None
        self._ticks = range(0)
        self._posting = threading.Lock()
        bulletin.post(News(status="Waiting for the game.", follows=True))

    def forever(self) -> None:
        seen, still_at = (), None
        while True:
            if (version := self._version()) != seen:
                seen, still_at = version, time.monotonic() + _STILL_SECONDS
                self._show()
            elif self._past and still_at and time.monotonic() > still_at:
                still_at = None
                threading.Thread(target=self._show_whole, args=[version], daemon=True).start()
            time.sleep(_POLL_SECONDS)

    def _version(self) -> tuple[int, ...] | None:
        with contextlib.suppress(OSError):
            return (stat := self.file.stat()).st_mtime_ns, stat.st_size, stat.st_ino

    def _show(self) -> None:
        try:
            with Trace(self.file) as trace:
                ticks = range(trace.first_tick, trace.ticks)
            if ticks.start != self._ticks.start or ticks.stop < self._ticks.stop:
                self._past = None
            self._ticks, began = ticks, time.monotonic()
            with _End(self.file, self._past) if self._past else Trace(self.file) as trace:
                exported = export(trace, self._games, with_habits=not self._past)
        except TraceError as error:
            self._past = None
            self._bulletin.post(News(status=f"Waiting for the game: {error.cause}.", follows=True))
            return
        more = " Pause the game to see the whole run." * (trace.first_tick > ticks.start)
        with self._posting:
            self._post(trace, exported, more)
        if time.monotonic() - began > _TOO_SLOW_SECONDS:
            self._past = self._past or _Past()

    def _show_whole(self, version: object) -> None:
        with contextlib.suppress(TraceError), Trace(self.file) as trace:
            exported = export(trace, self._games)
            with self._posting:
                if self._version() == version:
                    self._post(trace, exported)

    def _post(self, trace: Trace, exported: Mapping[str, Any], more: str = "") -> None:
        status = f"Following {self.file.name}, at tick {trace.ticks - 1}.{more}"
        self._bulletin.post(News(status=status, follows=True), exported)
