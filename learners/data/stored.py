"""Demonstrations as JSON, which is how profiles and traces hold them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..errors import require
from .states import PackedState, State, Value

if TYPE_CHECKING:
    from .history import Demonstration

FORMAT = 2  # format 1 has no sites or rivals, and is still written for a history without them
CONTEXT = 7  # how many earlier actions a demonstration remembers

# In a profile it also has `next_id`, so that no id is used twice.
Stored = dict[str, Any]
Row = dict[str, Any]


def stored_of(demonstrations: Sequence["Demonstration"] = ()) -> Stored:
    """Each state is a list in the order of `features`. Another thread may call it."""
    features = _names(each.state for each in demonstrations)
    rivals = [rival.facts for each in demonstrations for rival in each.rivals]
    place_facts = _names([each.site for each in demonstrations] + rivals)
    rows = abridged([_row(each, features, place_facts) for each in demonstrations])
    data = {"format": 1, "features": features, "demonstrations": rows}
    if any("site" in row or "rivals" in row for row in rows):
        data |= {"format": FORMAT, "place_facts": place_facts}
    return data


def unstored(data: Stored) -> Iterator[tuple[int, Row]]:
    """The id and the fields of each demonstration, with names for the values of its states."""
    for row in spelled_out(data["demonstrations"]):
        features, place_facts = data["features"], data.get("place_facts", [])
        require(len(row["state"]) == len(features), f"state {row['id']} has the wrong length")
        yield (
            row["id"],
            {
                "action": row["action"],
                "place": row["place"],
                "time": row["time"],
                "origin": row["origin"],
                "state": _named(row["state"], features),
                "episode": str(row["episode"]),
                "previous": tuple(map(str, row["previous"])),
                "site": _named(row["site"], place_facts) if "site" in row else None,
                "rivals": [(at, _named(facts, place_facts)) for at, facts in row.get("rivals", ())],
            },
        )


def spelled_out(rows: Iterable[Row]) -> Iterator[Row]:
    """Each with the actions that led up to it, so that it can stand without its neighbours."""
    last = None
    for row in rows:
        yield (last := {"previous": _implied(last, row), **row})


def abridged(rows: list[Row]) -> list[Row]:
    """Takes out the `previous` actions wherever the row before tells them."""
    for at, row in reversed(list(enumerate(rows))):
        if row["previous"] == _implied(rows[at - 1] if at else None, row):
            del row["previous"]
    return rows


def _implied(last: Row | None, row: Row) -> list[str]:
    if last is None or last["id"] + 1 != row["id"] or last["episode"] != row["episode"]:
        return []
    return [*last["previous"], last["action"]][-CONTEXT:]


def _row(demonstration: "Demonstration", features: list[str], place_facts: list[str]) -> Row:
    row = {
        "id": demonstration.id,
        "action": demonstration.action,
        "episode": demonstration.episode,
        "time": demonstration.time,
        "place": demonstration.place and list(demonstration.place),
        "origin": demonstration.origin and list(demonstration.origin),
        "state": _listed(demonstration.state, features),
        "previous": list(demonstration.previous),
    }
    if demonstration.site is not None:
        row["site"] = _listed(demonstration.site, place_facts)
    if rivals := demonstration.rivals:
        row["rivals"] = [[list(at), _listed(facts, place_facts)] for at, facts in rivals]
    return row


def _names(states: Iterable[PackedState | None]) -> list[str]:
    layouts = {state._layout: None for state in states if state is not None}
    return list(dict.fromkeys(name for layout in layouts for name in list(layout.named)))


def _listed(facts: PackedState, names: list[str]) -> list[Value]:
    return list(map(facts.unpack().get, names))


def _named(values: list[Value], names: list[str]) -> State:
    return dict(zip(map(str, names), values, strict=True))
