"""Finds each place where a tree file declares or uses a name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine.reading import fold
from ...engine.tree.defines import name_and_parameters
from ..splicing import Piece
from .sheet import Sheet, item_at, subtree_of
from .slots import EXPRESSIONS, Slot

DECLARED = ("variable", "shared", "learner", "opinion", "order", "subtree", "parameter")
_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|(?<![\w.])[^\W\d]\w*""")
_NAME = re.compile(r"[^\W\d]\w*")
_AFTER_DOT = re.compile(r"\b(shared|opinion)\.(\w+)")
_LEANS = re.compile(r"""\bleans\(\s*['"]?(\w+)\b(?!\.)['"]?(?:\s*,\s*(\w+))?""")
_COMPARED = re.compile(r"""\b(order|state)\.name\s*([=!]=\s*|(?:not\s+)?in\s*\[)""")
_WORD = re.compile(r"""\s*['"]*((?<=['"])[^'"\n]+|\w+)['"]*(\s*,)?""")
_LOOP = re.compile(r"\bfor\s+(\w+)\s+in\b")
_STRUCTURE = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[()\[\]]|\b(?:for|if)\b""")
_SPOKEN = re.compile(r"\{\{|\{([^{}]*)\}")


class Symbol(NamedTuple):
    """A parameter has the `subtree` or the define that it is of, and a `state` or an `item` has
    where its node is. A define is a `function`, or with no parameters a `variable`. A lone word
    that is given to a subtree has the kind `word` until it is known what has that name."""

    kind: str
    name: str
    subtree: str = ""


@dataclass(frozen=True)
class Mention:
    """`bound` are the names that stand for the items of a loop where it is written."""

    symbol: Symbol
    file: str
    start: int
    is_declaration: bool = False
    bound: tuple[str, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.symbol.name)


def mentions(sheet: Sheet, within: Piece | None = None) -> list[Mention]:
    return [each for piece, slot in sheet.walk(within) for each in Finder(sheet, piece).find(slot)]


def define_of(piece: Piece) -> str | None:
    """The key under `define` whose value it is part of."""
    lineage = piece.lineage()
    return lineage[2].name if lineage[2:] and fold(lineage[1].name) == "define" else None


def _loops(text: str, start: int, end: int) -> Iterator[tuple[str, range]]:
    """Each loop's name, and where it holds: inside its brackets, but not in its own list."""
    marks = list(_STRUCTURE.finditer(text, start, end))
    for loop in _LOOP.finditer(text, start, end):
        before = _level([each for each in marks if each.start() < loop.start()][::-1], "([")
        after = _level([each for each in marks if each.start() >= loop.end()], ")]")
        yield loop[1], range(before[-1] if before else start, loop.end())
        yield loop[1], range(after[0], after[-1]) if after else range(0)


def _level(marks: list[re.Match[str]], ends: str) -> list[int]:
    """Where each `for` and `if` is at this depth, and then the bracket that ends it."""
    depth, found = 0, []
    for mark in marks:
        if not depth and mark[0] in ("for", "if", *ends):
            found.append(mark.start())
        depth += (mark[0] in "()[]") * (-1 if mark[0] in ends else 1)
        if depth < 0:
            break
    return found


class Finder:
    def __init__(self, sheet: Sheet, piece: Piece) -> None:
        self._file, self._text, self._piece = sheet.name, sheet.layout.text, piece

    def find(self, slot: Slot) -> Iterator[Mention]:
        piece = self._piece
        if slot.shape == "table" and slot.holds in (*DECLARED, "define", "fact", "item"):
            for key in (child.key for child in piece.children if child.key):
                yield from self._defined(key) if slot.holds == "define" else self._keyed(slot, key)
        if piece.kind != "text" or slot.shape != "value":
            return
        start, end = self._inside(piece)
        states = self._states()
        is_declaration = (
            bool(states) and piece.lineage()[-3] is states and fold(piece.name) == "name"
        )
        if is_declaration or slot.holds == "state":
            yield replace(self._use("state", piece.text, start), is_declaration=is_declaration)
        elif slot.holds in EXPRESSIONS:
            is_text = piece.style in ("'", '"') and not re.search(r"[(\[]", piece.text)
            if not (slot.holds == "argument" and is_text) or define_of(piece):
                yield from self._expression(start, end, slot.holds == "argument")
        elif slot.holds == "speech":
            for part in _SPOKEN.finditer(self._text, start, end):
                yield from self._expression(*part.span(1)) if part[1] else ()
        elif slot.holds == "variable":
            yield from self._expression(start, end)
        elif slot.holds in (*DECLARED, "action", "event", "pole"):
            for word in _NAME.finditer(self._text, start, end):
                yield self._use(slot.holds, word[0], word.start())

    def _keyed(self, table: Slot, key: Piece) -> Iterator[Mention]:
        start, end = self._inside(key)
        if table.holds in ("variable", "fact") and not table.declares:
            yield from self._expression(start, end)
            return
        owner = self._piece.parent
        subtree = self._where(self._piece) if table.holds == "item" else ""
        if table.holds == "parameter" and owner:
            used = owner.entries().get("subtree")
            subtree = owner.name if table.declares else used.text if used else ""
        yield Mention(Symbol(table.holds, key.text, subtree), self._file, start, table.declares)

    def _where(self, piece: Piece | None) -> str:
        return f"{self._file}:{piece.start}" if piece else ""

    def _states(self) -> Piece | None:
        above = reversed(self._piece.lineage()[:-2])
        return next((each for each in above if each.key and fold(each.name) == "states"), None)

    def _defined(self, key: Piece) -> Iterator[Mention]:
        words = list(_NAME.finditer(self._text, *self._inside(key)))
        for word in words:
            own = Symbol("function" if words[1:] else "variable", word[0])
            symbol = own if word is words[0] else Symbol("parameter", word[0], key.text)
            yield Mention(symbol, self._file, word.start(), is_declaration=True)

    def _inside(self, piece: Piece) -> tuple[int, int]:
        if piece.style in ("|", ">"):
            return min(self._text.find("\n", piece.body) + 1, piece.end), piece.end
        return piece.inner, piece.end - bool(piece.style)

    def _expression(self, start: int, end: int, is_argument: bool = False) -> Iterator[Mention]:
        text, special = self._text, {}
        for found in _AFTER_DOT.finditer(text, start, end):
            yield Mention(Symbol(found[1], found[2]), self._file, found.start(2))
        for found in _LEANS.finditer(text, start, end):
            special[found.start(1)] = ("opinion", found[1])
            special |= {found.start(2): ("pole", found[2])} if found[2] else {}
        for found in _COMPARED.finditer(text, start, end):
            word = _WORD.match(text, found.end(), end)
            while word:
                special[word.start(1)] = (found[1], word[1])
                word = word[2] and "[" in found[2] and _WORD.match(text, word.end(), end)
        yield from (self._use(kind, name, at) for at, (kind, name) in special.items())
        loops = list(_loops(text, start, end))
        items = {item.name: item for item in filter(None, map(item_at, self._piece.lineage()))}
        for token in _TOKEN.finditer(text, start, end):
            bound = tuple(name for name, reach in loops if token.start() in reach)
            is_other = token[0] in bound or token[0][0] in "'\"" or token.start() in special
            if not is_other and text.startswith("(", token.end()):
                yield Mention(Symbol("function", token[0]), self._file, token.start())
            elif not is_other and token[0] in items:
                symbol = Symbol("item", token[0], self._where(items[token[0]].parent))
                yield Mention(symbol, self._file, token.start(), bound=(*bound, *items))
            elif not is_other:
                is_lone = is_argument and token.span() == (start, end)
                use = self._use("word" if is_lone else "variable", token[0], token.start())
                yield replace(use, bound=(*bound, *items))

    def _use(self, kind: str, name: str, start: int) -> Mention:
        """A subtree's parameter may stand for a name of any kind, but for another subtree's."""
        if kind == "state":
            return Mention(Symbol(kind, name, self._where(self._states())), self._file, start)
        if (define := define_of(self._piece)) and name in name_and_parameters(define)[1]:
            return Mention(Symbol("parameter", name, define), self._file, start)
        subtree = subtree_of(self._piece)
        keys = subtree.entries() if subtree and kind != "subtree" else {}
        tables = [keys[key].target or keys[key] for key in ("params", "outputs") if key in keys]
        is_default = any(table in self._piece.lineage() for table in tables)
        if subtree and not is_default and any(table.child(name) for table in tables):
            return Mention(Symbol("parameter", name, subtree.name), self._file, start)
        return Mention(Symbol(kind, name), self._file, start)
