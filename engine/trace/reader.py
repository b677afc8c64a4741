"""Reads a trace, including one whose run was killed or is still going."""

from __future__ import annotations

import contextlib
import json
import math
import operator
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ..contract import Input, Scene
from ..saving.envelope import DAMAGE
from .format import (
    CHUNK_TICKS,
    MAX_CHUNK_BYTES,
    STATUS_NAMES,
    TRACE_FORMAT,
    TraceError,
    connect,
    is_locked,
    is_trace,
)
from .scenes import SceneDecoder

_DAMAGE = (*DAMAGE, sqlite3.Error, StopIteration)
_TABLES = {"meta", "trees", "sources", "chunks"}
_LAST_TICK = 2**62


@dataclass(frozen=True, slots=True)
class Step:
    """One companion's tick. Ticks on which nothing differed share one `nodes` list.

    Each node has its `index` in the tree's outline and its `path`, `name`, `type`, `file`,
    `line` and `status`; a failure has a `reason`, and an interruption says who it was `by`.
    `status` is the root's; it is None if a hand-built parent did not tick the root.
    """

    tick: int
    agent: str
    tree: int
    status: str | None
    nodes: list[dict[str, Any]]


class Trace:
    """Raises `TraceError` for a file that is missing, foreign, damaged or from a newer Pardner."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        try:
            if not is_trace(self.path):
                hint = "record one with 'pardner run TREE --trace FILE'"
                raise TraceError(self.path, "this is not a Pardner trace", hint)
        except OSError as error:
            raise TraceError(self.path, f"can't read this file: {error.strerror}") from None
        with self.reading():
            # Not read-only: SQLite must be free to roll back a write that a kill cut short.
            self._database = connect(self.path)
        try:
            with self.reading():
                self._open()
        except TraceError:
            self.close()
            raise

    def _open(self) -> None:
        execute = self._database.execute
        self._database.executescript("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF")
        (self.format,) = execute("PRAGMA user_version").fetchone()
        if self.format > TRACE_FORMAT:
            cause = f"this trace is in format {self.format}, which needs a newer Pardner"
            raise TraceError(self.path, cause, f"upgrade; this one reads {TRACE_FORMAT}")
        # A view in a table's place could be a query that never ends.
        tables = execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        if _TABLES - {name for (name,) in tables}:
            raise ValueError("a table is missing")
        # A run that was loaded from a save starts where that left off.
        self.first_tick: int = operator.index(self.about("first_tick") or 0)
        self.ticks = self._count_ticks()
        self.ticks_per_second: int = self.about("ticks_per_second") or 1
        if not 0 < self.ticks_per_second < math.inf:
            raise ValueError("its tick rate is wrong")

    def _count_ticks(self) -> int:
        """Tick numbers have no checksum, and readers walk through every one of them."""
        query = "SELECT first_tick, last_tick FROM chunks ORDER BY first_tick"
        spans = self._database.execute(query).fetchall()
        ticks = self.first_tick
        for first, last in spans:
            is_whole = isinstance(first, int) and isinstance(last, int)
            if not (is_whole and 0 <= first <= ticks + CHUNK_TICKS and last < first + CHUNK_TICKS):
                raise ValueError("its ticks are out of order")
            ticks = max(ticks, last + 1)
        return ticks

    def about(self, key: str) -> Any:
        """A fact about the whole run, such as "game", "seed" or "result"; None if not recorded."""
        with self.reading():
            row = self._database.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
            return row and _unpacked(row[0])

    @cached_property
    def trees(self) -> dict[int, dict[str, Any]]:
        """Each tree's `name` and `nodes` (see `Tree.outline`), by id."""
        with self.reading():
            rows = self._database.execute("SELECT id, name, outline FROM trees")
            return {key: {"name": name, "nodes": _unpacked(data)} for key, name, data in rows}

    def sources(self, owner: str) -> dict[str, bytes]:
        """The files stored for "level", or for a tree as "tree ID"."""
        with self.reading():
            query = "SELECT name, data FROM sources WHERE owner = ? ORDER BY rowid"
            rows = self._database.execute(query, [owner])
            return {str(name): bytes(memoryview(data)) for name, data in rows}

    def chunks(
        self, stream: str, first: int = 0, last: int | None = None
    ) -> Iterator[tuple[range, Any]]:
        """The ticks and raw entries of each chunk that reaches from `first` to `last`."""
        with self.reading():
            for ticks, data in self.stored(stream, first, last):
                yield ticks, _unpacked(data)

    def stored(
        self, stream: str, first: int = 0, last: int | None = None
    ) -> Iterator[tuple[range, bytes]]:
        """The same, still compressed."""
        query = """
            SELECT first_tick, last_tick FROM chunks
            WHERE stream = ? AND last_tick >= ? AND first_tick <= ? ORDER BY first_tick
        """
        fetch = "SELECT data FROM chunks WHERE stream = ? AND first_tick = ?"
        span = [min(first, _LAST_TICK), _LAST_TICK if last is None else min(last, _LAST_TICK)]
        with self.reading():
            # One chunk at a time: an open cursor would hold up a run that is still writing.
            for start, end in self._database.execute(query, [stream, *span]).fetchall():
                [(data,)] = self._database.execute(fetch, [stream, start]).fetchall()
                yield range(start, end + 1), data

    def steps(self, first: int = 0, last: int | None = None) -> Iterator[Step]:
        """Each companion's tick, in order of tick and then of joining."""
        with self.reading():
            for ticks, entries in self.chunks("nodes", first, last):
                changes: dict[int, list[Any]] = {}
                for tick, *change in entries:
                    changes.setdefault(tick, []).append(change)
                current: dict[str, tuple[int, str | None, list[dict[str, Any]]]] = {}
                for tick in ticks:
                    for agent, tree, nodes in changes.get(tick, ()):
                        if tree is None:
                            current.pop(agent, None)
                        else:
                            current[agent] = self._described(tree, nodes)
                    if first <= tick and (last is None or tick <= last):
                        yield from (Step(tick, agent, *rest) for agent, rest in current.items())

    def notes(self, first: int = 0, last: int | None = None) -> Iterator[dict[str, Any]]:
        """All else that happened, in order. `Note.read` gives each its type."""
        with self.reading():
            for _, notes in self.chunks("notes", first, last):
                for note in notes:
                    if first <= note["tick"] and (last is None or note["tick"] <= last):
                        yield note

    def inputs(self) -> dict[int, list[Input]]:
        """What the player did, by tick."""
        with self.reading():
            inputs = dict(entry for _, entries in self.chunks("inputs") for entry in entries)
            if not all(
                isinstance(each["kind"], str) for given in inputs.values() for each in given
            ):
                raise ValueError("an input has no kind")
            return inputs

    def scene(self, tick: int) -> Scene | None:
        with self.reading():
            decoder, scene, latest = SceneDecoder(), None, None
            for _, entries in self.chunks("scenes", tick, tick):
                for when, changes in entries:
                    if when <= tick:
                        scene, latest = decoder.apply(changes), when
            # Effects last only for the tick that they were recorded on.
            return decoder.apply({}) if scene and latest != tick else scene

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Turns whatever damaged data leads to into a `TraceError`."""
        try:
            yield
        except MemoryError:
            cause = "this trace is too large for the memory that there is"
            raise TraceError(self.path, cause, "record a shorter run") from None
        except _DAMAGE as error:
            if is_locked(error):
                cause = "another program has this trace locked"
                raise TraceError(self.path, cause, "close it there, and try again") from None
            cause = f"this trace is damaged or cut off ({error})"
            raise TraceError(self.path, cause, "copy or record it again") from None

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _described(
        self, tree: int, entries: list[list[Any]]
    ) -> tuple[int, str | None, list[dict[str, Any]]]:
        outline, nodes, root_status = self.trees[tree]["nodes"], [], None
        for index, letter, *detail in entries:
            node = {key: outline[index][key] for key in ("path", "name", "type", "file", "line")}
            node |= {"index": index, "status": STATUS_NAMES[letter]}
            if letter == "f":
                node["reason"] = detail[0]
            elif letter == "i":
                node["by"] = None if detail[0] is None else outline[detail[0]]["path"]
            if index == 0:
                root_status = node["status"]
            nodes.append(node)
        return tree, root_status, nodes


def _unpacked(data: bytes) -> Any:
    return json.loads(inflated(data))


def inflated(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    text = inflater.decompress(data, MAX_CHUNK_BYTES)
    if not inflater.eof:
        raise ValueError("a part of it is incomplete or too large")
    return text
