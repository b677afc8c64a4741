"""Joins two sets of changes to one text. It goes entry by entry, so a change follows a node that
the other side has moved, and never slips into one that only looks alike."""

from __future__ import annotations

import contextlib
import difflib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ..splicing import Layout
from ..splicing.layout import layout_of
from .entries import Entry, cut, joined
from .pairing import pairs

Item = TypeVar("Item", bound=Hashable)
# In a text that is not sound YAML, nothing says which node a line is in.
_LINES_APART = 3


class Merge(NamedTuple):
    """Each of `losers` is `text` with one clash settled the other way."""

    text: str
    losers: list[str]


class _Tangled(Exception):
    """Each side has moved or removed what the other builds on."""


def merged(base: str, winner: str, loser: str) -> Merge:
    if loser in (base, winner) or winner == base:
        return Merge(loser if winner == base else winner, [])
    first, *sides = layouts = list(map(layout_of, (base, winner, loser)))
    if all(map(_is_sound, layouts)):
        tops = [cut(first, {each: each for each in first.root.walk()})]
        tops += [cut(each, {new: old for old, new in pairs(first, each).items()}) for each in sides]
        if list(map(joined, tops)) == [base, winner, loser]:
            with contextlib.suppress(_Tangled):
                usual = _Joining(tops)
                losers = (_Joining(tops, clash).text for clash in usual.clashes)
                return Merge(usual.text, [each for each in losers if each != usual.text])
            return Merge(winner, [loser])
    lines = [each.split("\n") for each in (base, winner, loser)]
    text, *losers = map("\n".join, _by_lines(*lines, apart=_LINES_APART))
    return Merge(text, losers)


class _Joining:
    """The winner has its way in every clash but the one that is `given_up`."""

    def __init__(self, tops: list[Entry], given_up: Hashable = None) -> None:
        self._versions = [{each.id: each for each in top.walk()} for top in tops]
        self._given_up = given_up
        self.clashes: dict[Hashable, None] = {}
        self._homes: dict[Hashable, Hashable] = {"top": None}
        self._members: dict[Hashable, set[Hashable]] = defaultdict(set)
        for id_ in self._versions[1] | self._versions[2]:
            self._members[self._home(id_)].add(id_)
        top = self._entry("top")
        self.text = joined(top)
        wanted = {id_ for id_, home in self._homes.items() if home is not None}
        if wanted - {each.id for each in top.walk()} or not _is_sound(Layout(self.text)):
            raise _Tangled

    def _trio(self, id_: Hashable) -> list[Entry | None]:
        return [each.get(id_) for each in self._versions]

    def _wins(self, clash: Hashable) -> bool:
        self.clashes[clash] = None
        return clash != self._given_up

    def _home(self, id_: Hashable) -> Hashable:
        """The entry that it ends up in, or None."""
        if id_ not in self._homes:
            self._homes[id_] = self._find_home(id_)
        return self._homes[id_]

    def _find_home(self, id_: Hashable) -> Hashable:
        base, winner, loser = self._trio(id_)
        if winner and loser:
            return loser.parent if base and winner.parent == base.parent else winner.parent
        only, other = (winner, self._versions[2]) if winner else (loser, self._versions[1])
        assert only is not None
        # What went with its parent is part of the parent's clash.
        if only.parent not in other and only.parent in self._versions[0]:
            return None if self._home(only.parent) is None else only.parent
        if base is None:
            return only.parent if only.parent in other or self._home(only.parent) else None
        stays = only.words != base.words and self._wins(id_) == (only is winner)
        return only.parent if stays else None

    def _entry(self, id_: Hashable) -> Entry:
        base, winner, loser = self._trio(id_)
        entry = winner or loser
        assert entry is not None
        if winner and loser:
            base = base or Entry(id_)

            def choose(part: Callable[[Entry], Any], name: str = "") -> Any:
                old, won, lost = map(part, (base, winner, loser))
                if lost in (old, won) or won == old or not name:
                    return lost if won == old else won
                usual, *others = _by_lines(old, won, lost)
                if not others or self._wins((id_, name)):
                    return tuple(usual)
                return tuple(_by_lines(old, lost, won)[0])

            has_comments = any(line.text.strip() for line in (*winner.above, *loser.above))
            entry = replace(
                entry,
                above=choose(lambda each: each.above, "above" * has_comments),
                own=choose(lambda each: each.own, "own"),
                step=choose(lambda each: each.step),
                is_joined=choose(lambda each: each.is_joined),
            )
        return replace(entry, children=list(map(self._entry, self._order(id_))))

    def _order(self, id_: Hashable) -> list[Hashable]:
        """The winner's, with each entry that only the loser moved put behind its neighbour."""
        members = self._members[id_]
        base, winner, loser = (
            [child.id for child in each.children if child.id in members] if each else []
            for each in self._trio(id_)
        )
        moved = set(loser) - _unmoved(base, loser) - (set(winner) - _unmoved(base, winner))
        order = [each for each in winner if each not in moved]
        for position, each in enumerate(loser):
            if each not in order:
                order.insert(order.index(loser[position - 1]) + 1 if position else 0, each)
        return order


def _unmoved(old: list[Hashable], new: list[Hashable]) -> set[Hashable]:
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return {each for start, _, count in blocks for each in old[start : start + count]}


def _by_lines(
    base: Sequence[Item], winner: Sequence[Item], loser: Sequence[Item], apart: int = 0
) -> list[list[Item]]:
    """With the winner's side of every clash, and then with the loser's side of each in turn."""
    changes = [
        (*each, n) for n, side in enumerate((winner, loser)) for each in _changes(base, side)
    ]
    groups: list[list[tuple[int, int, Sequence[Item], int]]] = []
    for change in sorted(changes, key=lambda each: each[:2]):
        start, last = change[0], groups[-1] if groups else []
        if any(start < end + apart or start == other for other, end, *_ in last):
            last.append(change)
        else:
            groups.append([change])

    def outcome(given_up: object) -> list[Item]:
        lines = list(base)
        for group in reversed(groups):
            side = (max if group is given_up else min)(each[-1] for each in group)
            for start, end, new, _ in (each for each in reversed(group) if each[-1] == side):
                lines[start:end] = new
        return lines

    usual = outcome(None)
    return [usual, *(other for other in map(outcome, groups) if other != usual)]


def _changes(old: Sequence[Item], new: Sequence[Item]) -> Iterator[tuple[int, int, Sequence[Item]]]:
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return ((a, b, new[c:d]) for kind, a, b, c, d in steps if kind != "equal")


def _is_sound(layout: Layout) -> bool:
    mappings = (each.children for each in layout.root.walk() if each.kind == "mapping")
    return not layout.error and all(len({c.name for c in each}) == len(each) for each in mappings)
