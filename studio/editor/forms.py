"""The form for a node or for a file's declarations, made from what may be written there."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...engine.nodes import COMPOSITES, Subtree
from ...engine.reading import fold
from ..assist.sheet import Sheet
from ..assist.slots import EXPRESSIONS, Slot
from ..splicing import Address, Piece
from ..splicing.fragments import is_plain, scalar
from .findings import Finding

Field = dict[str, Any]
_SELDOM_SET = ("format", "start_with", "think_every", "asks_per_tick", "shared", "events", "note")


class Forms:
    """A field that `isShown` has a row. Each of the others is offered as a key to add."""

    def __init__(self, sheet: Sheet, found: Mapping[Piece, list[Finding]]) -> None:
        self._sheet, self._found = sheet, found

    def of(self, piece: Piece) -> Field:
        slot = replace(self._sheet.slot(piece), may_be_list=False)
        form = self._field(piece.address, slot, piece)
        type_ = self._sheet.grammar.type_of(piece) if slot.shape == "node" else None
        if type_:
            form |= {"type": type_.key, "doc": self._sheet.grammar.main(type_).doc}
            form["composites"] = [each.key for each in COMPOSITES if each is not Subtree]
        return form | {"copyOf": piece.text if piece.kind == "alias" else None}

    def _field(self, address: Address, slot: Slot, piece: Piece | None) -> Field:
        is_list = slot.shape == "record" and slot.may_be_list
        is_misfit = piece and piece.kind == "alias" and slot.shape != "node"
        shape = "value" if is_misfit else "list" if is_list else slot.shape
        parts = piece.walk() if piece and shape == "value" else filter(None, [piece])
        field = {
            "address": address,
            "key": address[-1] if address else "",
            "shape": shape,
            "holds": slot.holds,
            "doc": slot.doc,
            "default": slot.default,
            "isRequired": slot.is_required,
            "mayBeList": slot.may_be_list,
            "isSet": piece is not None,
            "isShown": piece is not None or slot.is_required,
            "problems": [each for part in parts for each in self._found.get(part, ())],
        }
        if shape == "value":
            is_code = slot.holds in (*EXPRESSIONS, "speech")
            return field | {"text": self._text(piece) if piece else "", "isExpression": is_code}
        if shape == "table":
            each = slot.each or Slot()
            kinds = [kind.noun for kind in each.kinds]
            fields = [self._field(p.address, each, p) for p in _entries(piece)]
            return field | {"fields": fields, "declares": slot.declares, "kinds": kinds}
        if shape == "list":
            items = piece.items if piece else []
            each = replace(slot, may_be_list=False, doc="")
            return field | {"fields": [self._field(p.address, each, p) for p in items]}
        return field | {"fields": self._keys(address, slot, piece)}

    def _keys(self, address: Address, slot: Slot, piece: Piece | None) -> list[Field]:
        grammar = self._sheet.grammar
        is_node = slot.shape == "node"
        type_ = grammar.type_of(piece) if is_node else None
        keys = dict(grammar.keys(slot, piece) if type_ or not is_node else grammar.common)
        usual = [*(grammar.own_keys(type_) if type_ else ()), "name"] if is_node else []
        usual = usual if address else [key for key in keys if key not in _SELDOM_SET]
        written = {fold(each.name): each for each in _entries(piece)}
        fields = []
        for key in sorted(keys, key=lambda key: key != "name"):
            own = written.pop(fold(key), None)
            if keys[key].shape == "node" or keys[key].holds == "nothing":
                continue
            field = self._field((*address, own.name if own else key), keys[key], own)
            is_usual = key in usual and (not address or field["shape"] == "value")
            inherited = None if own or not piece else piece.entries().get(fold(key))
            field["isShown"] |= is_usual or inherited is not None
            fields.append(field | ({"default": self._text(inherited)} if inherited else {}))
        strays = (each for key, each in written.items() if key != "<<" and not each.is_block)
        return fields + [self._field(each.address, Slot(), each) for each in strays]

    def _text(self, piece: Piece, is_inside: bool = False) -> str:
        """As it would be typed in the form: in quotes only where they say something."""
        if piece.kind == "alias":
            return f"*{piece.text}"
        if piece.kind != "text":
            parts = (
                f"{each.name}: " * bool(each.key) + self._text(each, True)
                for each in piece.children
            )
            return ("[{}]" if piece.kind == "list" else "{{{}}}").format(", ".join(parts))
        text, is_quoted = " ".join(piece.text.strip().splitlines()), piece.style in ("'", '"')
        own = scalar(text)
        is_needed = not is_plain(text) or (piece.parent and piece.parent.is_flow and not own.inline)
        if is_quoted and (is_inside or not is_needed or text.startswith(("'", '"'))):
            return " ".join(self._sheet.layout.text[piece.body : piece.end].split("\n"))
        return own.inline or f'"{text}"' if is_inside else text


def _entries(piece: Piece | None) -> list[Piece]:
    return piece.children if piece and piece.kind == "mapping" else []
