"""The only ways in which play changes a profile. Each is plain data, and is applied once.

A run never writes back what it holds, which a load may have made older than the profile, or
someone else's. It only says what the player has done.
"""

from collections.abc import Sequence
from typing import Any

from ..data.history import Demonstration, rows_to_json
from . import rows

Change = dict[str, Any]
# One game's part of a profile.
Part = dict[str, Any]
# The histories in a part: what the player did, and what they would not have companions do.
SHELVES = ("history", "corrections")


def added(shelf: str, new: Sequence[Demonstration], follows: Demonstration | None = None) -> Change:
    gist = follows and rows.gist_of(follows)
    return {"kind": "add", "shelf": shelf, "rows": rows_to_json(new), "follows": gist}


def removed(shelf: str, gone: Sequence[Demonstration]) -> Change:
    return {"kind": "remove", "shelf": shelf, "gists": list(map(rows.gist_of, gone))}


def replaced(shelf: str, old: rows.Stored, new: rows.Stored) -> list[Change]:
    gone = rows.without(old, rows.matching(old, rows.gists(new)))
    # Of rows that are alike, the earliest are the ones that were there before.
    backwards = {**new, "demonstrations": new["demonstrations"][::-1]}
    more = rows.without(new, rows.matching(backwards, rows.gists(old)))
    return [
        {"kind": "remove", "shelf": shelf, "gists": list(rows.gists(gone))},
        {"kind": "add", "shelf": shelf, "rows": more, "follows": None},
    ]


def judged(name: str, key: str | None, entry: dict[str, Any] | None) -> Change:
    """An opinion's value for one key; None if it is to have none."""
    return {"kind": "opinion", "name": name, "key": key, "entry": entry}


def banned(action: str, is_banned: bool) -> Change:
    return {"kind": "ban", "action": action, "on": is_banned}


def apply(change: Change, part: Part) -> None:
    match change:
        case {"kind": "add", "shelf": shelf, "rows": more, "follows": follows} if shelf in SHELVES:
            rows.append(part.setdefault(shelf, rows.empty()), more, follows)
        case {"kind": "remove", "shelf": shelf, "gists": gists} if shelf in SHELVES:
            stored = part.get(shelf, rows.empty())
            part[shelf] = rows.without(stored, rows.matching(stored, gists))
        case {"kind": "opinion", "name": name, "key": key, "entry": entry}:
            opinions = part.setdefault("opinions", {})
            entries = {each.get("key"): each for each in opinions.get(name, ())} | {key: entry}
            opinions[name] = list(filter(None, entries.values()))
        case {"kind": "ban", "action": action, "on": is_banned}:
            others = set(part.get("bans", ())) - {action}
            part["bans"] = sorted(others | {action} if is_banned else others)
        case _:
            raise ValueError("a change is of no known kind")
