"""Reads a trace's notes, and tells them as `trace` and the viewer's Log do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ...behaviours.party.notes import JoinNote
from ...engine.notes import Note
from ...engine.trace import Trace
from .outline import Outline

Noted = tuple[Note, Outline | None]


def noted(trace: Trace, last: int | None, outlines: Mapping[int, Outline]) -> Iterator[Noted]:
    """Each note, with the tree that its companion had then."""
    current: dict[str, Outline] = {}
    for note in map(Note.read, trace.notes(0, last)):
        if isinstance(note, JoinNote):
            current[note.agent] = outlines[note.tree]
        if outline := current.get(note.agent):
            note.mention = outline.mention
        yield note, outline


def told(notes: Iterable[Noted]) -> Iterator[tuple[Note, Outline | None, str]]:
    """Adds its sentence, which is empty if it has nothing new to say."""
    said: dict[object, object] = {}
    for note, outline in notes:
        is_new = True
        if news := note.news():
            subject = (note.agent, note.kind, note.node, news[0])
            is_new, said[subject] = said.get(subject) != news[1], news[1]
        yield note, outline, note.sentence() if is_new else ""
