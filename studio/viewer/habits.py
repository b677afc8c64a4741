"""The player's habits at some moments of a run, for the Habits pane."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from operator import itemgetter
from typing import Any

from ...behaviours.learning.claims import claims
from ...behaviours.learning.corrections import VERBS
from ...behaviours.learning.notes import ForgetNote
from ...engine.notes import Note
from ...engine.trace import Trace
from ...engine.wording import at
from ...learners import Profile
from ..noted_history import NotedHistory
from ..why.pieces import Series
from .packing import series

# Finding rules takes a while, so they are found again only when the history has grown this much.
_GROWTH = 1.25
_CORRECTIONS_SHOWN = 30


def habits(trace: Trace, notes: Sequence[Note]) -> dict[str, Any] | None:
    """None if the companions learned nothing."""
    if "learning" in (trace.about("without") or ()):
        return None
    noted, moments = NotedHistory(trace, notes), Series[Any]()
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

    corrections = _corrections(trace, notes)
    if not (len(history) or noted.notes or any(corrections["values"])):
        return None
    count = look(0)
    for note, following in zip_longest(noted.unfold(), noted.notes[1:]):
        is_turn = following is None or ForgetNote in (type(note), type(following))
        if is_turn or len(history) >= count * _GROWTH:
            count = look(note.tick)
    return {**series(moments), "hasFacts": noted.has_facts, "corrections": corrections}


def _corrections(trace: Trace, notes: Sequence[Note]) -> dict[str, Any]:
    """Each is listed from its tick until it is taken back. One from the profile has no tick."""

    def told(who: Any, action: str, place: Any, how: str, tick: int | None) -> dict[str, Any]:
        return {
            "words": f"The player {VERBS.get(how, how)} {who}'s {action}{at(place)}",
            "tick": tick,
        }

    profile, moments = trace.about("profile"), Series[Any]()
    earlier = Profile.from_json("", profile).corrections(trace.about("game")) if profile else ()
    held = {each.id: told(each.who, each.action, each.place, each.how, None) for each in earlier}
    moments.set(0, list(held.values()))
    for note in map(vars, notes):
        if note["kind"] == "corrected":
            held[note["id"]] = told(*itemgetter("agent", "action", "place", "how", "tick")(note))
        elif note["kind"] == "forget_correction":
            held.pop(note["id"], None)
        else:
            continue
        moments.set(note["tick"], list(held.values())[-_CORRECTIONS_SHOWN:])
    return series(moments)
