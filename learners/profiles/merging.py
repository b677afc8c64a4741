"""Joins what two runs of one game have learned, when both began from the same profile."""

from typing import Any

from ..data.history import History

# One game's part of a profile.
Part = dict[str, Any]


def merged(start: Part, theirs: Part, ours: Part) -> Part:
    """`theirs`, with all that changed from `start` to `ours`. Our opinions win where both moved."""
    if theirs == start:
        return ours
    history, known = _history(theirs), max((row.id for row in _history(start)), default=-1)
    history.extend(row for row in _history(ours) if row.id > known)
    before = start.get("opinions", {})
    moved = {name: new for name, new in ours.get("opinions", {}).items() if new != before.get(name)}
    was, now = set(start.get("bans", ())), set(ours.get("bans", ()))
    return {
        **theirs,
        "history": history.to_json(),
        "opinions": {**theirs.get("opinions", {}), **moved},
        "bans": sorted(set(theirs.get("bans", ())) - (was - now) | (now - was)),
    }


def _history(part: Part) -> History:
    return History.from_json(part["history"]) if "history" in part else History()
