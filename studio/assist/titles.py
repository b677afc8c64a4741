"""What to call a node, from what is written and without checking it."""

from __future__ import annotations

from ...engine.reading import fold
from ...engine.reading.words import shortened
from ..splicing import Piece
from .sheet import Sheet

_LONGEST = 100


def brief(piece: Piece) -> str:
    """On one line. An alias is not followed, since a few of those can stand for a great deal."""
    if piece.kind == "list":
        return f"[{', '.join(map(brief, piece.children))}]"
    if piece.kind == "mapping":
        return f"{{{', '.join(f'{each.name}: {brief(each)}' for each in piece.children)}}}"
    return f"*{piece.text}" if piece.kind == "alias" else " ".join(piece.text.split())


def name_of(node: Piece) -> str:
    return brief(name) if (name := node.entries().get("name")) else ""


def label_of(sheet: Sheet, node: Piece) -> str:
    type_, keys = sheet.grammar.type_of(node), node.entries()
    if type_ is None:
        unknown = (each.name for each in keys.values() if each.name not in sheet.grammar.common)
        return shortened(next(unknown, brief(node) if not keys else "") or "no type", _LONGEST)
    main = keys.get(fold(type_.key))
    if main is None or main.is_blank or sheet.grammar.main(type_).shape == "node":
        return type_.key
    return shortened(f"{type_.key}: {brief(main)}", _LONGEST)
