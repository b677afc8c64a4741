"""The player's habits at some moments of a run, for the Habits pane."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

from ...behaviours.learning.claims import claims
from ...behaviours.learning.notes import ForgetNote
from ...engine.trace import Trace
from ..noted_history import NotedHistory
from ..why.pieces import Series
from .packing import series

# Finding rules takes a while, so they are found again only when the history has grown this much.
_GROWTH = 1.25


def habits(trace: Trace) -> dict[str, Any] | None:
    """None if the companions learned nothing."""
    if "learning" in (trace.about("without") or ()):
        return None
    noted, moments = NotedHistory(trace), Series[Any]()
    history = noted.history

    def look(tick: int) -> int:
        found = [
            {
                **each._asdict(),
                "demonstrations": list(map(noted.noted_ids.get, each.demonstrations)),
            }
            for each in claims(history.snapshot())
        ]
        moments.set(tick, {"count": len(history), "claims": found})
        return len(history)

    if not (len(history) or noted.notes):
        return None
    count = look(0)
    for note, following in zip_longest(noted.unfold(), noted.notes[1:]):
        is_turn = following is None or ForgetNote in (type(note), type(following))
        if is_turn or len(history) >= count * _GROWTH:
            count = look(note.tick)
    return {**series(moments), "hasFacts": noted.has_facts}
