"""Shows a party's insides to Pardner's own tools. It is no part of the public API."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.reading import Problem
from ...engine.trace import TraceWriter
from ...engine.tree import Tree
from ..journal.run_warnings import review
from .agent import Agent
from .party import Party


class Inspection:
    def __init__(self, party: Party) -> None:
        self.party, self.services = party, party._services

    @property
    def agents(self) -> Sequence[Agent]:
        return self.party._roster.agents

    @property
    def last_notes(self) -> Sequence[Mapping[str, Any]]:
        """What the trace noted in the tick just past; nothing if there is no trace."""
        return self.party._recording.last_notes if self.party._recording else ()

    @property
    def trees(self) -> Mapping[str, Tree]:
        """The version of each tree that is running now, by name."""
        return self.services.trees

    @property
    def shared(self) -> dict[str, Any]:
        return self.services.shared

    @property
    def writer(self) -> TraceWriter | None:
        """None if there is no trace, or it is closed."""
        return self.party._recording and self.party._recording.writer

    def review(self) -> list[Problem]:
        """Warnings about how the trees have behaved so far."""
        return review(
            self.services.journal.tally, list(self.trees.values()), len(self.party.history)
        )

    def restart_on(self, tree: Tree) -> None:
        """A reload as the first release made it, in which no node goes on."""
        self.party._reload(tree, keeps_running=False)
