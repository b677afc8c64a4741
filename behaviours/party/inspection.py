"""A party whose insides Pardner's own tools can see. It is no part of the public API."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.reading import Problem
from ...engine.trace import TraceWriter
from ...engine.tree import Tree
from .agent import Mind
from .party import Party


class OpenParty(Party):
    last_notes: Sequence[Mapping[str, Any]] = ()
    """What the trace noted in the tick just past; nothing if there is no trace."""

    @property
    def minds(self) -> Sequence[Mind]:
        return self._commons.minds

    @property
    def trees(self) -> Mapping[str, Tree]:
        """The version of each tree that is running now, by name."""
        return self._commons.trees

    @property
    def shared(self) -> dict[str, Any]:
        return self._commons.shared

    @property
    def writer(self) -> TraceWriter | None:
        """None if there is no trace, or it is closed."""
        return self._recording and self._recording.writer

    def review(self) -> list[Problem]:
        """Warnings about how the trees have behaved so far."""
        return self._commons.review()

    def digest(self, ending: bytes) -> str:
        """A hash of every action so far, and then of `ending`."""
        digest = self._commons.actions_hash.copy()
        digest.update(ending)
        return digest.hexdigest()

    def _record(self) -> None:
        self.last_notes = tuple(self._commons.notes or ())
        super()._record()
