"""Writes a party's ticks to a trace."""

from __future__ import annotations

import os
import platform
from collections.abc import Sequence
from importlib.metadata import distributions
from typing import Any

from ...engine.expressions import plain
from ...engine.nodes import RUNNING
from ...engine.trace import TickRecorder, TraceWriter
from ...engine.trace.format import encode
from ...engine.tree.progress import walk
from .agent import Agent
from .notes import JoinNote, LeaveNote, OrderNote, VariablesNote
from .services import Services

# The libraries whose versions can change how a run goes.
_LIBRARIES = ("pardner", "py_trees", "numpy", "scikit-learn", "tcod")


class Recording:
    def __init__(self, path: str | os.PathLike[str], services: Services) -> None:
        self._services = services
        self._recorders: dict[Agent, TickRecorder] = {}
        self._left: list[str | None] = []
        self._variables: dict[str | None, dict[str, Any]] = {}
        self.last_notes: tuple[dict[str, Any], ...] = ()
        self.writer = TraceWriter(os.fspath(path))
        # A bundle has only some of them.
        installed = ((name, next(iter(distributions(name=name)), None)) for name in _LIBRARIES)
        versions = {name: found.version for name, found in installed if found}
        self.writer.describe(
            game=services.game.name,
            ticks_per_second=services.game.ticks_per_second,
            bounds=services.bounds.to_json(),
            seed=services.seed,
            versions={"python": platform.python_version(), **versions},
        )

    def follow(self, agent: Agent, kind: type[JoinNote]) -> None:
        """Start on a companion who has joined, or whose tree has been reloaded."""
        tree_id = self.writer.tree_id(agent.tree)
        self._recorders[agent] = TickRecorder(self.writer, agent, tree_id)
        agent.note(kind(tree_id, agent.index or 0, agent.tree.thinking_ticks))
        self._variables.pop(agent.name, None)
        self._note_changes(agent.name, agent.variables)

    def recap(self, agent: Agent) -> None:
        for node in walk(agent.roots):
            if node.status is RUNNING:
                node.recap()

    def go_back(self, agents: Sequence[Agent], keeps_past: bool) -> None:
        """The party has been restored. The trace starts again there, unless it is to keep what
        led up to that."""
        services, writer = self._services, self.writer
        notes = services.journal.notes
        assert notes is not None
        notes.clear()
        self._recorders, self._left, self._variables = {}, [], {}
        writer.go_back(services.clock.tick, keeps_past)
        writer.describe(seed=services.seed)
        for name in services.opinions.held:
            services.opinions.recap(name)
        services.learning.notes.regions(services.learning.locators)
        for agent in agents:
            self.follow(agent, JoinNote)
            if agent.order is not None:
                agent.note(OrderNote(agent.order.name, agent.order.place, resumed=True))
            self.recap(agent)
        if services.clock.tick > writer.start:
            notes.clear()

    def drop(self, agent: Agent) -> None:
        del self._recorders[agent]
        self._left.append(agent.name)
        agent.note(LeaveNote())

    def record_tick(self) -> None:
        services, writer = self._services, self.writer
        is_keyframe = writer.begin(services.clock.tick)
        while self._left:
            writer.add("nodes", encode([services.clock.tick, self._left.pop(), None, None]))
        for agent, recorder in self._recorders.items():
            recorder.record(is_keyframe)
            if agent.written or is_keyframe:
                self._note_changes(agent.name, agent.variables)
        if services.shared:
            self._note_changes(None, services.shared)
        notes = services.journal.notes
        self.last_notes = tuple(notes or ())
        if notes:
            writer.notes += notes
            notes.clear()

    def _note_changes(self, agent: str | None, variables: dict[str, Any]) -> None:
        before = self._variables.get(agent, {})
        if variables != before:
            self._variables[agent] = dict(variables)
            changed = {
                name: plain(value)
                for name, value in variables.items()
                if name not in before or before[name] != value
            }
            self._services.journal.note(VariablesNote(changed), agent)
