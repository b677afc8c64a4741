"""Writes a trace as the run goes, a chunk at a time, and keeps the last chunk up to date."""

from __future__ import annotations

import contextlib
import logging
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ..contract import Scene
from ..reading import Source
from ..tree import Tree
from .columns import Entry, pack
from .database import Database
from .format import CHUNK_TICKS, STREAMS, TRACE_FORMAT, TraceError, encode
from .scenes import SceneEncoder

_FRESH_SECONDS = 0.1
# More would have left the processor's cache, and be slower to encode.
_MOST_NOTES_WAITING = 8
_ADD_CHUNK = "INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?)"


def _packed(text: str) -> bytes:
    return zlib.compress(text.encode())


def _rows(
    lines: dict[str, list[str]], told: list[Entry], first: int, last: int
) -> Iterator[tuple[Any, ...]]:
    """A generator, so that the saving thread does the packing."""
    for stream, entries in lines.items():
        if entries or stream == "nodes":
            yield stream, first, last, _packed(f"[{','.join(entries)}]")
    if told:
        yield "told", first, last, _packed(encode(pack(told)))


def _keep_fresh(freshen: weakref.WeakMethod[Any], closed: threading.Event) -> None:
    """So a game that is paused, killed or being followed has its latest tick on the disk."""
    # Either means that the writer was never closed: it has been freed, or Python is ending.
    with contextlib.suppress(TypeError, RuntimeError):
        while not closed.wait(_FRESH_SECONDS):
            freshen()()  # pyright: ignore[reportOptionalCall]


class TraceWriter:
    """Packing, compressing and saving happen off the caller's thread.

    With `is_dispensable`, a write that fails is logged and ends the trace, and only `close` raises.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._lines: dict[str, list[str]] = {stream: [] for stream in STREAMS}
        # What is added to these is encoded later, so it must not change.
        self.notes: list[dict[str, Any]] = []
        self.told: list[Entry] = []
        self._scenes: SceneEncoder | None = None
        self._trees: dict[Tree, int] = {}
        self.start = self._first_tick = 0
        self._last_tick = -1
        self._saving: Future[None] | None = None
        self.is_dispensable = False
        self._failure: TraceError | None = None
        with self._reporting():
            self._database = Database(self.path)
        self._thread = ThreadPoolExecutor(1, "pardner-trace")
        # Held while lines are moved, so that `_freshen` sees them all, and once each.
        self._moving, self._closed = threading.RLock(), threading.Event()
        self._last_whole, self._looked, self._freshened = -1, (-1, 0, 0), None
        given = (weakref.WeakMethod(self._freshen), self._closed)
        self._freshener = threading.Thread(target=_keep_fresh, args=given, daemon=True)
        self._freshener.start()

    def describe(self, **entries: Any) -> None:
        """Set facts about the whole run."""
        rows = [(key, _packed(encode(value))) for key, value in entries.items()]
        self._save("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def keep(self, owner: str, sources: Iterable[Source]) -> None:
        """Store files that a replay will need."""
        rows = [(owner, source.name, source.data) for source in sources]
        self._save("INSERT INTO sources VALUES (?, ?, ?)", rows)

    def tree_id(self, tree: Tree) -> int:
        """The number that this trace knows a tree by; a new tree is stored with its files."""
        if tree not in self._trees:
            self._trees[tree] = number = len(self._trees)

            row = (number, tree.name, _packed(encode(tree.outline())))
            self._save("INSERT INTO trees VALUES (?, ?, ?)", [row])
            self.keep(f"tree {number}", tree.sources.values())
        return self._trees[tree]

    def begin(self, tick: int) -> bool:
        """Call before adding to a tick. True if it opens a chunk, which must hold a keyframe."""
        if tick >= self._first_tick + CHUNK_TICKS:
            self._flush(tick)
        self._last_tick = tick
        return tick == self._first_tick

    def end(self) -> None:
        """The tick is whole, so a reader may be shown it."""
        self._last_whole = self._last_tick
        if len(self.notes) >= _MOST_NOTES_WAITING:
            with self._moving:
                self._encode_notes()

    def _freshen(self) -> None:
        """Save the chunk so far. What was told is packed whole, so that waits for a pause."""
        with self._moving:
            last, lines = self._last_whole, self._lines
            look = (last, len(lines["scenes"]), len(lines["inputs"]))
            before, self._looked = self._looked, look
            state = (look, is_paused := look == before)
            # A run with no frames to wait for will soon have finished the chunk.
            is_hurried = last >= before[0] + CHUNK_TICKS
            if last >= self._first_tick and state != self._freshened and not is_hurried:
                self._encode_notes()
                lines = {stream: [*each] for stream, each in lines.items()}
                rows = _rows(lines, self.told * is_paused, self._first_tick, last)
                self._thread.submit(self._offer, rows, state)

    def _offer(self, rows: Iterable[tuple[Any, ...]], state: Any) -> None:
        if self._database.offer(_ADD_CHUNK, list(rows)):
            self._freshened = state

    def go_back(self, tick: int, keeps_past: bool) -> None:
        """Go on from `tick`. To keep the past, that must be where a chunk begins."""
        with self._moving:
            if self._last_tick >= self._first_tick:
                self._flush(tick)
            self._save("DELETE FROM chunks WHERE first_tick >= ?", [(tick if keeps_past else 0,)])
            self._first_tick, self._last_tick, self._last_whole = tick, tick - 1, tick - 1
        if not keeps_past:
            self.start = tick
            self.describe(first_tick=tick)
            self._save(f"PRAGMA user_version = {TRACE_FORMAT}", [()])

    def add(self, stream: str, entry: str) -> None:
        self._lines[stream].append(entry)

    def add_scene(self, scene: Scene) -> None:
        self._scenes = self._scenes or SceneEncoder()
        if changes := self._scenes.changes(scene):
            self._lines["scenes"].append(f"[{self._last_tick},{{{changes}}}]")

    def close(self) -> None:
        self._closed.set()
        self._freshener.join()
        try:
            self._flush(self._first_tick)
            self._wait()
            if self._failure:
                raise self._failure
        finally:
            self._thread.shutdown()
            with self._reporting():
                self._database.close()

    def _encode_notes(self) -> None:
        if notes := self.notes[:]:
            self._lines["notes"].append(encode(notes)[1:-1])
            del self.notes[: len(notes)]

    def _flush(self, next_tick: int) -> None:
        with self._moving:
            self._encode_notes()
            rows = _rows(self._lines, self.told, self._first_tick, self._last_tick)
            self._lines, self.told = {stream: [] for stream in STREAMS}, []
            self._first_tick, self._scenes = next_tick, None
            self._save(_ADD_CHUNK, rows)

    def _save(self, statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
        self._wait()
        if self._failure is None:
            self._saving = self._thread.submit(lambda: self._database.insert(statement, list(rows)))

    def _wait(self) -> None:
        saving, self._saving = self._saving, None
        if saving is None:
            return
        try:
            with self._reporting():
                saving.result()
        except TraceError as error:
            if not self.is_dispensable:
                raise
            self._failure = error
            self._closed.set()
            logging.getLogger("pardner").warning("%s; the companions go on without it", error)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise TraceError(self.path, f"can't write the trace: {cause}") from None
