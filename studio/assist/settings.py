"""Finds where a test, a study or a level uses a name that a tree declares."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePath

from ...engine.reading import fold
from ..splicing import Piece
from .mentions import Finder, Mention, Symbol
from .sheet import Sheet
from .slots import Slot

_TABLES = ("variables", "opinions", "set", "vary", "search")
# These hold the game's words.
_NOT_THE_TREES = ("facts", "tiles", "with", "places", "routes")
_SETTING = re.compile(r"(?:(shared|opinion)\.)?(\w+)(\.)?")
_LABEL = re.compile(r"(\w+): ")


def settings(sheet: Sheet) -> Iterator[tuple[Mention, list[str]]]:
    """Each with the trees that it is for, as the file names them."""
    root, file = sheet.layout.root, PurePath(sheet.name)
    beside = [PurePath(file.stem).stem + file.suffix] if sheet.kind == "tests" else []
    yield from _below(sheet, root, beside)


def _below(sheet: Sheet, piece: Piece, trees: list[str]) -> Iterator[tuple[Mention, list[str]]]:
    trees = _trees(piece) or trees
    for child in piece.children:
        key = fold(child.name)
        if key in _TABLES:
            yield from ((each, trees) for each in _keys(sheet, child))
        elif child.kind == "text":
            yield from ((each, trees) for each in _value(sheet, child, key))
        elif key not in _NOT_THE_TREES:
            yield from _below(sheet, child, trees)


def _trees(owner: Piece) -> list[str]:
    keys = owner.entries()
    named = keys.get("tree") or keys.get("trees")
    items = [] if named is None else named.children if named.kind == "list" else [named]
    names = (name for each in items for name in _trees(each) or each.text.split(","))
    return [name.strip() for name in names if name.strip()]


def _keys(sheet: Sheet, table: Piece) -> Iterator[Mention]:
    for key in (each.key for each in table.children if each.key):
        if found := _SETTING.match(sheet.layout.text, key.body + bool(key.style)):
            usual = "opinion" if fold(table.name) == "opinions" else "variable"
            kind = found[1] or ("learner" if found[3] else usual)
            yield Mention(Symbol(kind, found[2]), sheet.name, found.start(2))


def _value(sheet: Sheet, piece: Piece, key: str) -> Iterator[Mention]:
    finder, start = Finder(sheet, piece), piece.body + bool(piece.style)
    if key in ("check", "order"):
        yield from finder.find(Slot(holds="expression" if key == "check" else key))
    # A node with no name is known by its label, such as 'subtree: rest'.
    elif key == "runs" and (label := _LABEL.match(sheet.layout.text, start)):
        node = sheet.grammar.vocabulary.node_types.get(fold(label[1]))
        slot = sheet.grammar.own_keys(node)[node.key] if node else Slot()
        yield from (each for each in finder.find(slot) if each.start >= label.end())
