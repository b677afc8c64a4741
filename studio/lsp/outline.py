"""A file's sections, declarations, nodes and tests, as an editor's outline shows them."""

from __future__ import annotations

from functools import partial

from lsprotocol import types

from ..assist.sheet import Sheet
from ..assist.slots import Slot
from ..assist.titles import label_of, name_of
from ..splicing import Piece
from .documents import Documents


def outline(
    documents: Documents, sheet: Sheet, parent: Piece, slot: Slot
) -> list[types.DocumentSymbol]:
    found = []
    for piece in parent.children:
        inner = sheet.grammar.below(slot, parent, piece)
        below = outline(documents, sheet, piece, inner)
        whole = documents.range(sheet.name, piece.head, max(piece.head, piece.end))
        head = documents.range(sheet.name, piece.head, piece.key.end if piece.key else piece.head)
        symbol = partial(types.DocumentSymbol, range=whole, selection_range=head)
        if inner.shape == "node" and piece.kind != "list" and not piece.is_blank:
            label = label_of(sheet, piece)
            name, kind = name_of(piece) or label, types.SymbolKind.Function
            below = [symbol(name, kind, detail=label * (name != label), children=below)]
        elif piece.key is None and (name := name_of(piece)):
            below = [symbol(name, types.SymbolKind.Object, children=below)]
        if piece.name.strip() and (parent.parent is None or slot.declares):
            kind = types.SymbolKind.Variable if slot.declares else types.SymbolKind.Namespace
            below = [symbol(piece.name, kind, children=below)]
        found += below
    return found
