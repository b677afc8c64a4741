"""Rebuilds the history of the player from a trace's notes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..behaviours.learning.notes import DemonstrationNote, ForgetNote
from ..engine.notes import Note
from ..engine.trace import Trace
from ..learners import History, Profile


class NotedHistory:
    """`history` starts as the run did. An older trace has its actions without their facts."""

    def __init__(self, trace: Trace, notes: Iterable[Note]) -> None:
        profile, earlier = trace.about("profile"), trace.about("history")
        self.history = History()
        if profile:
            self.history = Profile.from_json("", profile).history(trace.about("game"))
        self.history.extend(History.from_json(earlier) if earlier else ())
        self.notes = [each for each in notes if isinstance(each, DemonstrationNote | ForgetNote)]
        # The id that the run gave each of its own. After a load they differ from those here.
        self.noted_ids: dict[int, int] = {}
        self.has_facts = all(isinstance(n, ForgetNote) or n.facts is not None for n in self.notes)

    def unfold(self) -> Iterator[Note]:
        """Applies each note to `history`, and then gives it."""
        facts: dict[str, Any] = {}
        for note in self.notes:
            if isinstance(note, ForgetNote):
                own = {noted: id_ for id_, noted in self.noted_ids.items()}
                self.history.forget(own.get(each, int(each)) for each in note.ids)
            else:
                facts |= note.facts or {}
                where = {"origin": note.origin, "site": note.site, "rivals": note.rivals}
                row = self.history.record(facts, note.action, note.place, **where)
                self.noted_ids[row.id] = note.id
            yield note
