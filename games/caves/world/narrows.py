"""Finds the narrow passages of a cave, and says when the party has seen enough to know one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from ...kit.grid import Tile

_WIDEST = 3
# The floor must go on this far both ways, or it is only a nook.
_DEPTH = 3


class Narrow(NamedTuple):
    """`proof` is every tile that was looked at to call it one."""

    span: tuple[Tile, ...]
    proof: frozenset[Tile]


class Narrows:
    def __init__(self, floor: Set[Tile]) -> None:
        self._proved_by: dict[Tile, list[Narrow]] = defaultdict(list)
        for tile in floor:
            for narrow in (*_across(tile, (1, 0), floor), *_across(tile, (0, 1), floor)):
                for each in narrow.proof:
                    self._proved_by[each].append(narrow)

    def proved(self, new: Iterable[Tile], unseen: Set[Tile]) -> list[tuple[Tile, ...]]:
        """The spans that seeing `new` has just made plain, narrowest first."""
        narrows = (narrow for tile in new for narrow in self._proved_by.pop(tile, ()))
        spans = {narrow.span for narrow in narrows if narrow.proof.isdisjoint(unseen)}
        return sorted(spans, key=lambda span: (len(span), span))


def _across(first: Tile, step: Tile, floor: Set[Tile]) -> Iterator[Narrow]:
    (x, y), (dx, dy) = first, step
    before = (x - dx, y - dy)
    if before in floor:
        return
    row = [(x + dx * count, y + dy * count) for count in range(_WIDEST + 1)]
    after = next((tile for tile in row if tile not in floor), None)
    if after is None:
        return
    span = tuple(row[: row.index(after)])
    for x, y in span:
        passage = {(x + dy * count, y + dx * count) for count in range(-_DEPTH, _DEPTH + 1)}
        if passage <= floor:
            yield Narrow(span, frozenset({before, after, *span, *passage}))
