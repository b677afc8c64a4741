"""Writes a party's ticks to a trace."""

from __future__ import annotations

import os
import platform
from importlib.metadata import version
from typing import Any

from ...engine.expressions import plain
from ...engine.trace import TickRecorder, TraceWriter
from .agent import Mind
from .services import Commons

# The libraries whose versions can change how a run goes.
_LIBRARIES = ("pardner", "py_trees", "numpy", "scikit-learn", "tcod")


class Recording:
    def __init__(self, path: str | os.PathLike[str], commons: Commons) -> None:
        self._commons = commons
        self._recorders: dict[Mind, TickRecorder] = {}
        self._left: list[str | None] = []
        self._variables: dict[str | None, dict[str, Any]] = {}
        self.writer = TraceWriter(os.fspath(path))
        versions = {name: version(name) for name in _LIBRARIES}
        self.writer.describe(
            game=commons.game.name,
            ticks_per_second=commons.game.ticks_per_second,
            bounds=commons.bounds.to_json(),
            seed=commons.seed,
            versions={"python": platform.python_version(), **versions},
        )

    def follow(self, mind: Mind, kind: str) -> None:
        """Start on a companion who has joined, or whose tree has been reloaded."""
        tree_id = self.writer.tree_id(mind.tree)
        self._recorders[mind] = TickRecorder(self.writer, mind, tree_id)
        mind.note(kind, tree=tree_id, index=mind.index)
        self._variables.pop(mind.name, None)
        self._note_changes(mind.name, mind.variables)

    def drop(self, mind: Mind) -> None:
        del self._recorders[mind]
        self._left.append(mind.name)
        mind.note("leave")

    def record_tick(self) -> None:
        commons, writer = self._commons, self.writer
        is_keyframe = writer.begin(commons.clock.tick)
        while self._left:
            writer.add("nodes", [commons.clock.tick, self._left.pop(), None, None])
        for mind, recorder in self._recorders.items():
            recorder.record(is_keyframe)
            if mind.written or is_keyframe:
                self._note_changes(mind.name, mind.variables)
        if commons.shared:
            self._note_changes(None, commons.shared)
        if commons.notes:
            writer.add_notes(commons.notes)
            commons.notes.clear()

    def _note_changes(self, agent: str | None, variables: dict[str, Any]) -> None:
        before = self._variables.get(agent, {})
        if variables != before:
            self._variables[agent] = dict(variables)
            changed = {
                name: plain(value)
                for name, value in variables.items()
                if name not in before or before[name] != value
            }
            self._commons.note("variables", agent=agent, values=changed)
