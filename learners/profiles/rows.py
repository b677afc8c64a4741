"""Works on a history as it is stored, since reading every row of a long one takes seconds."""

from collections import Counter, deque
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from ..data.history import Demonstration
from ..data.stored import FORMAT, Row, Stored, abridged, spelled_out

# What tells a demonstration from others in any history, whatever its id is there.
Gist = list[Any]


def gist_of(row: Demonstration) -> Gist:
    return [row.action, row.time, row.place, row.state.unpack()]


def matching(stored: Stored, wanted: Iterable[Gist]) -> set[int]:
    """The id of one row for each gist: the latest, of several that are alike."""
    left, found = Counter(map(_hashable, wanted)), set()
    deeds = {key[:2] for key in left}
    for row in reversed(stored["demonstrations"]):
        if (row["action"], row["time"]) in deeds and left[key := _hashable(_gist(stored, row))]:
            left[key] -= 1
            found.add(row["id"])
    return found


def only(stored: Stored, ids: Collection[int]) -> Stored:
    rows = [row for row in spelled_out(stored["demonstrations"]) if row["id"] in ids]
    return {**stored, "demonstrations": abridged(rows), "next_id": _next_id(stored)}


def without(stored: Stored, ids: Collection[int]) -> Stored:
    return only(stored, {row["id"] for row in stored["demonstrations"]}.difference(ids))


def thinned(stored: Stored, limit: int) -> Stored:
    """The rows that a `History` with this limit would be left with."""
    kept: dict[str, deque[int]] = {}
    for at, row in enumerate(stored["demonstrations"]):
        kept.setdefault(row["action"], deque()).append(row["id"])
        if at >= limit:
            max(kept.values(), key=len).popleft()
    return only(stored, {id for ids in kept.values() for id in ids})


def append(stored: Stored, more: Stored, follows: Gist | None = None) -> None:
    """Under new ids and in new episodes, unless the last row is the one that `more` follows."""
    new = _in_columns_of(stored, more)
    rows = stored["demonstrations"]
    if not new:
        return
    names, shift = {}, _next_id(stored) - new[0]["id"]
    if rows and follows and _hashable(follows) == _hashable(_gist(stored, rows[-1])):
        names[new[0]["episode"]] = rows[-1]["episode"]
        if _next_id(stored) == rows[-1]["id"] + 1:
            new[0].pop("previous", None)
    taken: set[str] = set()
    for row in new:
        if (name := row["episode"]) not in names:
            taken = taken or {each["episode"] for each in rows}
            free = (each for each in map(str, count(len(taken) + 1)) if each not in taken)
            names[name] = next(free) if name in taken else name
            taken.add(names[name])
        rows.append(row | {"id": row["id"] + shift, "episode": names[name]})


def put_back(stored: Stored, gone: Stored) -> None:
    """Each row returns to its place. In format 1 that may be taken, by itself or by later play."""
    held = {row["id"]: _hashable(_gist(stored, row)) for row in stored["demonstrations"]}
    own = {row["id"]: _hashable(_gist(gone, row)) for row in gone["demonstrations"]}
    free = _in_columns_of(stored, without(gone, held))
    rows = [*spelled_out(stored["demonstrations"]), *spelled_out(free)]
    stored["demonstrations"] = abridged(sorted(rows, key=lambda row: row["id"]))
    append(stored, only(gone, {id for id in own if held.get(id, own[id]) != own[id]}))


def _gist(stored: Stored, row: Row) -> Gist:
    pairs = zip(stored["features"], row["state"], strict=True)
    return [row["action"], row["time"], row["place"], {k: v for k, v in pairs if v is not None}]


def _hashable(gist: Gist) -> tuple[Any, ...]:
    action, time, place, state = gist
    return action, time, place and tuple(place), frozenset(state.items())


def _next_id(stored: Stored) -> int:
    rows = stored["demonstrations"]
    return max(stored.get("next_id", 0), rows[-1]["id"] + 1 if rows else 0)


def _in_columns_of(stored: Stored, more: Stored) -> list[Row]:
    """Copies of the rows of `more`, having given `stored` any column that it lacked."""
    keys = ("features", "place_facts") if "place_facts" in more else ("features",)
    old = {key: stored.get(key, []) for key in keys}
    new = {key: list(dict.fromkeys([*old[key], *more[key]])) for key in keys}
    if new != old:
        stored["demonstrations"] = _moved(stored["demonstrations"], old, new)
    stored |= new | ({"format": FORMAT} if "place_facts" in more else {})
    return _moved(more["demonstrations"], more, new)


def _moved(rows: list[Row], old: Stored, new: dict[str, list[str]]) -> list[Row]:
    def cells(key: str, values: list[Any]) -> list[Any]:
        if old.get(key) == new.get(key, old.get(key)):
            return values
        return list(map(dict(zip(old[key], values, strict=True)).get, new[key]))

    moved = [row | {"state": cells("features", row["state"])} for row in rows]
    for row in moved:
        if "site" in row:
            row["site"] = cells("place_facts", row["site"])
        if "rivals" in row:
            row["rivals"] = [[at, cells("place_facts", facts)] for at, facts in row["rivals"]]
    return moved
