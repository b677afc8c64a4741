"""Finds where a test, a study or a level uses a name that a tree declares."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...engine.reading import fold
from ..splicing import Piece
from .mentions import Finder, Mention, Symbol
from .sheet import Sheet, trees_named
from .slots import Slot

_TABLES = ("variables", "opinions", "set", "vary", "search")
# These hold the game's words.
_NOT_THE_TREES = ("facts", "tiles", "with", "places", "routes")
_SETTING = re.compile(r"(?:(shared|opinion)\.)?(\w+)(\.)?")
_LABEL = re.compile(r"(\w+): ")


def settings(sheet: Sheet) -> Iterator[tuple[Mention, list[str]]]:
    """Each with the trees that it is for, as the file names them."""
    yield from _below(sheet, sheet.layout.root, sheet.subjects if sheet.kind == "tests" else [])


def _below(sheet: Sheet, piece: Piece, trees: list[str]) -> Iterator[tuple[Mention, list[str]]]:
    trees = trees_named(piece) or trees
    for child in piece.children:
        key = fold(child.name)
        if key in _TABLES:
            yield from ((each, trees) for each in _keys(sheet, child))
        elif child.kind == "text":
            yield from ((each, trees) for each in _value(sheet, child, key))
        elif key not in _NOT_THE_TREES:
            yield from _below(sheet, child, trees)


def _keys(sheet: Sheet, table: Piece) -> Iterator[Mention]:
    for key in (each.key for each in table.children if each.key):
        if found := _SETTING.match(sheet.layout.text, key.inner):
            usual = "opinion" if fold(table.name) == "opinions" else "variable"
            kind = found[1] or ("learner" if found[3] else usual)
            yield Mention(Symbol(kind, found[2]), sheet.name, found.start(2))


def _value(sheet: Sheet, piece: Piece, key: str) -> Iterator[Mention]:
    finder, start = Finder(sheet, piece), piece.inner
    if key in ("check", "order"):
        yield from finder.find(Slot(holds="expression" if key == "check" else key))
    # A node with no name is known by its label, such as 'subtree: rest'.
    elif key == "runs" and (label := _LABEL.match(sheet.layout.text, start)):
        node = sheet.grammar.vocabulary.node_types.get(fold(label[1]))
        slot = sheet.grammar.main(node) if node else Slot()
        yield from (each for each in finder.find(slot) if each.start >= label.end())
