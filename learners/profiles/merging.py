"""Joins what two runs of one game have learned, when both began from the same profile."""

from typing import Any

from ..data.history import Demonstration, History

# One game's part of a profile.
Part = dict[str, Any]


def merged(start: Part, theirs: Part, ours: Part) -> Part:
    """`theirs`, with all that changed from `start` to `ours`. Our opinions win where both moved."""
    if theirs == start:
        return ours
    history, began, own = history_of(theirs), history_of(start), history_of(ours)
    gone = (row for row in began if own.get(row.id) is None)
    history.forget(row.id for row in gone if _is_same(row, history.get(row.id)))
    known = max((row.id for row in began), default=-1)
    history.extend(row for row in own if row.id > known)
    before = start.get("opinions", {})
    moved = {name: new for name, new in ours.get("opinions", {}).items() if new != before.get(name)}
    was, now = set(start.get("bans", ())), set(ours.get("bans", ()))
    return {
        **theirs,
        "history": history.to_json(),
        "opinions": {**theirs.get("opinions", {}), **moved},
        "bans": sorted(set(theirs.get("bans", ())) - (was - now) | (now - was)),
    }


def _is_same(row: Demonstration, other: Demonstration | None) -> bool:
    """An id that another run has forgotten may have been used again."""
    return other is not None and row.to_json() == other.to_json()


def history_of(part: Part) -> History:
    return History.from_json(part["history"]) if "history" in part else History()
