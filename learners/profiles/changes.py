"""The only ways in which play changes a profile. Each is plain data, and is applied once.

A run never writes back what it holds, which a load may have made older than the profile, or
someone else's. It only says what the player has done.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from ..corrections import Correction
from ..data.history import Demonstration
from ..data.stored import stored_of
from . import rows

Change = dict[str, Any]
# One game's part of a profile.
Part = dict[str, Any]
# What tells one correction from another.
_DEED = itemgetter("action", "place", "who", "how", "time")


def added(new: Sequence[Demonstration], follows: Demonstration | None = None) -> Change:
    gist = follows and rows.gist_of(follows)
    return {"kind": "add", "rows": stored_of(new), "follows": gist}


def removed(gone: Sequence[Demonstration]) -> Change:
    return {"kind": "remove", "gists": list(map(rows.gist_of, gone))}


def judged(name: str, key: str | None, entry: dict[str, Any] | None) -> Change:
    """An opinion's value for one key; None if it is to have none."""
    return {"kind": "opinion", "name": name, "key": key, "entry": entry}


def banned(action: str, is_banned: bool) -> Change:
    return {"kind": "ban", "action": action, "on": is_banned}


def corrected(old: Correction | None, new: Correction | None, is_exact: bool = False) -> Change:
    """Unless it `is_exact`, one that is there only fades, so that a load can't revive it."""
    pair = {"old": old and old.to_json(), "new": new and new.to_json()}
    return {"kind": "correction", **pair, "is_exact": is_exact}


def apply(change: Change, part: Part) -> None:
    match change:
        case {"kind": "add", "rows": more, "follows": follows}:
            rows.append(part.setdefault("history", stored_of()), more, follows)
        case {"kind": "remove", "gists": gists}:
            stored = part.get("history", stored_of())
            part["history"] = rows.without(stored, rows.matching(stored, gists))
        case {"kind": "opinion", "name": name, "key": key, "entry": entry}:
            opinions = part.setdefault("opinions", {})
            entries = {each.get("key"): each for each in opinions.get(name, ())} | {key: entry}
            opinions[name] = list(filter(None, entries.values()))
        case {"kind": "ban", "action": action, "on": is_banned}:
            others = set(part.get("bans", ())) - {action}
            part["bans"] = sorted(others | {action} if is_banned else others)
        case {"kind": "correction", "old": old, "new": new, "is_exact": is_exact}:
            _correct(part.setdefault("corrections", []), old, new, is_exact)
        case _:
            raise ValueError("a change is of no known kind")


def is_live(correction: dict[str, Any]) -> bool:
    return bool(correction["weight"] or correction["barred"])


def _correct(held: list[dict[str, Any]], old: Any, new: Any, is_exact: bool) -> None:
    if old is None:
        held[:] = [*filter(is_live, held), new]
        return
    for at in [at for at, each in enumerate(held) if _DEED(each) == _DEED(old)][-1:]:
        if new is None or is_exact:
            held[at : at + 1] = [new] if new else []
        else:
            barred = [action for action in new["barred"] if action in held[at]["barred"]]
            held[at] = min(held[at], new, key=itemgetter("weight")) | {"barred": barred}
