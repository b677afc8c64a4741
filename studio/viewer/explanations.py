"""Every piece that an explanation of the run could need, each stored once."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..why import accounts
from ..why.biography import Biography
from ..why.blockers import blocker
from ..why.outcomes import outcome
from ..why.outline import Outline
from ..why.pattern import Pattern
from ..why.pieces import Blocker, Item, Line, Outcome, Piece, Series, Slot
from .packing import series


@dataclass(eq=False, slots=True)
class _Branch:
    """How a node fared, and what kept each child out. Patterns share most of their branches."""

    outcome: int
    blockers: dict[int, list[int]]


class Pieces:
    """Gives each distinct piece, and each distinct item in one, a number."""

    def __init__(self) -> None:
        self._items: dict[Item, int] = {}
        self._pieces: dict[Piece, int] = {}
        self.branches: dict[tuple[object, ...], _Branch] = {}

    def number(self, piece: Piece) -> int:
        return self._pieces.setdefault(piece, len(self._pieces))

    def to_json(self) -> dict[str, Any]:
        items = self._items
        pieces = [[items.setdefault(item, len(items)) for item in each] for each in self._pieces]
        return {"pieces": pieces, "items": list(map(_item, items))}


def cards(outline: Outline, reached: set[tuple[int, str]], pieces: Pieces) -> list[dict[str, int]]:
    """For each node, its explanation under each status that it ever has."""
    found: list[dict[str, int]] = [{} for _ in outline.nodes]
    for node, status in [*sorted(reached), *((n, accounts.NOT_REACHED) for n in range(len(found)))]:
        found[node][status] = pieces.number(accounts.of_node(outline, node, status))
    return found


def life(biography: Biography, pieces: Pieces) -> dict[str, Any]:
    patterns = list(dict.fromkeys(filter(None, biography.patterns.values)))
    numbers = {pattern: number for number, pattern in enumerate(patterns)}
    slots, steps = biography.slots, biography.patterns
    absences: Series[Piece] = Series()
    for tick in (0, *(tick for tick in steps.ticks if steps.at(tick) is None)):
        absences.set(tick, biography.absence(tick))
    return {
        "name": biography.name,
        "index": biography.index,
        "absence": series(absences, pieces.number),
        "steps": series(steps, numbers.get),
        "patterns": [_pattern(pattern, biography.name, pieces) for pattern in patterns],
        "slots": {_key(*key): series(each, pieces.number) for key, each in slots.series.items()},
        "flips": slots.flips,
        "queries": [
            {**vars(query.note), "mention": None, "mapped": query.mapped and query.mapped.number}
            for query in slots.queries
        ],
    }


def _pattern(pattern: Pattern, agent: str, pieces: Pieces) -> dict[str, Any]:
    outline, statuses = pattern.outline, pattern.statuses
    branches: dict[int, _Branch] = {}
    blockers = _blockers(pattern, outline.roots, pieces)
    for node in sorted(statuses, reverse=True):  # so its children have been seen to
        by, below = pattern.interrupters.get(node), map(branches.get, pattern.below.get(node, ()))
        key = (outline, node, statuses[node], pattern.reasons.get(node), by, *below)
        key += (by is not None and statuses.get(by),)
        if key not in pieces.branches:
            left_out = _blockers(pattern, outline.children(node), pieces)
            pieces.branches[key] = _Branch(pieces.number(outcome(pattern, node)), left_out)
        branches[node] = branch = pieces.branches[key]
        blockers |= branch.blockers
    return {
        "tree": outline.number,
        "statuses": statuses,
        "active": pattern.active,
        "branch": pattern.branch,
        "why": pieces.number(accounts.of_tick(pattern, agent)),
        "outcomes": {node: branches[node].outcome for node in statuses},
        "blockers": blockers,
    }


def _blockers(pattern: Pattern, nodes: list[int], pieces: Pieces) -> dict[int, list[int]]:
    return {
        node: [pieces.number(blocker(pattern, node, is_below)) for is_below in (False, True)]
        for node in nodes
        if node not in pattern.statuses
    }


def _item(item: Item) -> dict[str, Any]:
    match item:
        case Line():
            fields = zip(Line._fields, item, strict=True)
            return {key: value for key, value in fields if value is not None and value != ""}
        case Slot():
            return {"slot": _key(item.node, item.topic), "depth": item.depth}
        case Outcome():
            return {"outcome": item.node, "depth": item.depth}
        case Blocker():
            return {"blocker": item.node, "depth": item.depth}


def _key(node: int, topic: str) -> str:
    return f"{node}/{topic}"
