"""Finds what became of each value of a text in another version of it. In doubt, it finds nothing,
since an edit that is held back does less harm than one that lands on the wrong node."""

from __future__ import annotations

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping

from ...engine.reading import fold
from ..splicing import Address, Layout, Piece
from ..splicing.layout import layout_of

# Any node may have these, so they don't make two nodes alike.
_COMMON = {"name", "note", "if", "while", "enabled"}
# Where more pairs than this have changed, each is compared only with what stands in its place.
_MOST_COMPARED = 40_000


def followed(old: str, new: str, address: Address) -> Address | None:
    """Where that place is in `new`. Nothing need be written at its last steps."""
    if old == new:
        return address
    layout = layout_of(old)
    depth = next(n for n in range(len(address), -1, -1) if layout.at(address[:n]))
    found = pairs(layout, layout_of(new)).get(layout.at(address[:depth]) or layout.root)
    return None if found is None else (*found.address, *address[depth:])


@functools.lru_cache(maxsize=8)
def pairs(old: Layout, new: Layout) -> Mapping[Piece, Piece]:
    return {} if old.error or new.error else _Pairing(old.root, new.root).found


class _Pairing:
    def __init__(self, old: Piece, new: Piece) -> None:
        self.found, self._taken = {old: new}, {new}
        self._content = functools.cache(self._content_of)
        olds, news = ([each for each in top.walk() if _may_be_node(each)] for top in (old, new))
        self._pair_unique(olds, news, self._content)
        self._pair_unique(olds, news, _name)
        self._pair_downwards(old)
        # Those that were both changed and moved to another list.
        self._pair_nearest(
            {each: (each, None) for each in olds if each not in self.found},
            {each: (each, None) for each in news if each not in self._taken},
        )
        self._pair_downwards(old)

    def _pair_downwards(self, top: Piece) -> None:
        for piece in top.walk():
            other = self.found.get(piece)
            if other and piece.kind == other.kind == "mapping":
                self._pair_entries(piece, other)
            elif other and piece.kind == other.kind == "list":
                self._pair_items(piece.children, other.children)

    def _content_of(self, piece: Piece) -> Hashable:
        inner = ((each.name, self._content(each)) for each in piece.children)
        return piece.kind, piece.text, (tuple if piece.kind == "list" else frozenset)(inner)

    def _pair(self, old: Piece, new: Piece) -> None:
        if old not in self.found and new not in self._taken:
            self.found[old] = new
            self._taken.add(new)

    def _pair_unique(
        self, olds: Iterable[Piece], news: Iterable[Piece], describe: Callable[[Piece], Hashable]
    ) -> None:
        groups: dict[Hashable, tuple[list[Piece], list[Piece]]] = defaultdict(lambda: ([], []))
        for side, pieces in enumerate((olds, news)):
            for piece in pieces:
                groups[describe(piece)][side].append(piece)
        for key, (before, after) in groups.items():
            if key and len(before) == len(after) == 1:
                self._pair(before[0], after[0])

    def _pair_entries(self, old: Piece, new: Piece) -> None:
        entries = {each.name: each for each in new.children}
        for piece in old.children:
            other = entries.get(piece.name)
            if other and (not _may_be_node(piece) or piece.is_blank or self._alike(piece, other)):
                self._pair(piece, other)
        # A key that was renamed keeps its place and its value.
        for piece, other in zip(old.children, new.children, strict=False):
            is_renamed = piece.name not in entries and not old.child(other.name)
            if is_renamed and self._content(piece) == self._content(other):
                self._pair(piece, other)

    def _pair_items(self, olds: list[Piece], news: list[Piece]) -> None:
        self._pair_unique(olds, news, self._content)
        gaps = _gaps(news, lambda each: each if each in self._taken else None)
        lefts: list[dict[Piece, tuple[Hashable, ...]]] = [{}, {}]
        for neighbour, before in _gaps(olds, self.found.get).items():
            before, after = self._pair_ends(before, gaps.pop(neighbour, []))
            for left, pieces in zip(lefts, (before, after), strict=True):
                left |= {p: (neighbour, (n, len(pieces))) for n, p in enumerate(pieces)}
        lefts[1] |= {p: (neighbour, None) for neighbour, after in gaps.items() for p in after}
        self._pair_nearest(*lefts)

    def _pair_ends(self, olds: list[Piece], news: list[Piece]) -> tuple[list[Piece], list[Piece]]:
        """Pairs what is unchanged at each end of a gap, and gives the rest."""

        def agreeing(ones: Iterable[Piece], others: Iterable[Piece]) -> int:
            both = zip(ones, others, strict=False)
            return [*(self._content(a) == self._content(b) for a, b in both), False].index(False)

        first, last = agreeing(olds, news), agreeing(olds[::-1], news[::-1])
        if len(olds) != len(news) and first + last > min(len(olds), len(news)):
            return [], []  # one of some twins came or went, and nothing tells which
        for position in (*range(first), *range(-last, 0)):
            self._pair(olds[position], news[position])
        return olds[first : len(olds) - last], news[first : len(news) - last]

    def _pair_nearest(
        self, olds: Mapping[Piece, tuple[Hashable, ...]], news: Mapping[Piece, tuple[Hashable, ...]]
    ) -> None:
        """Each comes with the neighbour that it is behind, and its place in that gap."""
        places = {**olds, **news}
        facts = {each: _facts(each) for each in places}

        def nearness(one: Piece, other: Piece) -> tuple[int, bool, bool]:
            here, there = places[one], places[other]
            return len(facts[one] & facts[other]), here[0] is there[0], here == there

        def may_be(old: Piece, new: Piece) -> bool:
            shared, is_in_gap, _ = nearness(old, new)
            # In its old place, one value may have been changed, even if it has no other.
            is_changed = is_in_gap and (shared or sum(not p.children for p in old.walk()) < 2)
            return bool(is_changed or 2 * shared > len(facts[old])) and self._alike(old, new)

        is_few = len(olds) * len(news) <= _MOST_COMPARED
        fits: dict[Piece, list[Piece]] = defaultdict(list)
        for old, new in itertools.product(olds, news) if is_few else zip(olds, news, strict=False):
            if (is_few or places[old] == places[new]) and may_be(old, new):
                fits[old].append(new)
                fits[new].append(old)

        def nearest(piece: Piece) -> Piece | None:
            scores = {each: nearness(piece, each) for each in fits[piece]}
            best = max(scores.values(), default=None)
            found = [each for each, score in scores.items() if score == best]
            return found[0] if len(found) == 1 else None

        for piece in olds:
            other = nearest(piece)
            if other and nearest(other) is piece:
                self._pair(piece, other)

    def _alike(self, old: Piece, new: Piece) -> bool:
        """Of one type and name; or the same but for one of those."""
        ones, others = ({fold(c.name): self._content(c) for c in p.children} for p in (old, new))
        if _name(old) and _name(new) and _name(old) != _name(new):
            return ones | {"name": ""} == others | {"name": ""}
        words = [(set(keys) or {fold(each.text)}) for keys, each in ((ones, old), (others, new))]
        is_retyped = bool(ones) and set(ones.values()) == set(others.values())
        return bool(words[0] & words[1] - _COMMON) or words[0] <= words[1] or is_retyped


def _may_be_node(piece: Piece) -> bool:
    if piece.key:
        return fold(piece.name) == "tree"
    return piece.parent is not None and piece.kind == "mapping"


def _name(piece: Piece) -> str:
    name = piece.own("name")
    return name.text if name else ""


def _facts(piece: Piece) -> set[tuple[str, str]]:
    return {(each.name, word) for each in piece.walk() for word in re.findall(r"\w+", each.text)}


def _gaps(
    items: list[Piece], mark: Callable[[Piece], Piece | None]
) -> dict[Piece | None, list[Piece]]:
    """The items that have no mark, by the last mark before them."""
    gaps, latest = defaultdict(list), None
    for item in items:
        if own := mark(item):
            latest = own
        else:
            gaps[latest].append(item)
    return gaps
