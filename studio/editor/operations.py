"""The changes that the page can ask for. Each gives the new text, and the address to select."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from ...behaviours.sections.learners import LEARNERS
from ...engine.reading import fold
from ..assist.mentions import mentions
from ..assist.sheet import Sheet
from ..assist.slots import Slot
from ..splicing import (
    Address,
    Fragment,
    Layout,
    Piece,
    Refused,
    insert,
    lift,
    put,
    remove,
    rename,
    swap,
    typed,
    written,
)
from ..splicing import move as move_value
from ..splicing.fragments import scalar, without_anchors
from ..splicing.splices import find, sound

Changed = tuple[str, Address | None]
Where = Literal["before", "after", "inside"]
NOTHING = written("")
_FIRST_VALUES = {
    "variable": "0",
    "shared": "0",
    "opinion": "poles: [low, high]",
    "subtree": "tree:",
    **{kind.noun: "{}: {}".format(*next(iter(kind.bare.items()))).strip() for kind in LEARNERS},
}


def add(sheet: Sheet, address: Address, where: Where, node: str) -> Changed:
    """`node` is its YAML. Where there is no node yet, it takes that place."""
    target, fragment = sheet.layout.at(address), written(node)
    is_empty = target is None or target.is_blank
    if is_empty and isinstance(address[-1], str) and not slot_at(sheet, address).may_be_list:
        return _put(sheet, address, fragment), address
    text, to, position = _opening(sheet, address, where)
    return insert(text, to, position, fragment), (*to, position)


def move(sheet: Sheet, address: Address, to: Address, where: Where) -> Changed:
    text, items, position = _opening(sheet, to, where)
    if items == address[:-1] and address[-1] in (position, position - 1):
        return text, address
    return move_value(text, address, items, position)


def _opening(sheet: Sheet, address: Address, where: Where) -> tuple[str, Address, int]:
    """The text, ready for a node to go there, with the list and the position in it."""
    text, target = sheet.layout.text, sheet.layout.at(address)
    if slot_at(sheet, address).may_be_list:
        if target is None or target.is_blank:
            return _put(sheet, address, NOTHING), address, 0
        if target.kind == "list" or where != "inside":
            count = len(target.children) if target.kind == "list" else 1
            return text, address, 0 if where == "before" else count
    if where != "inside":
        if isinstance(position := address[-1], str):
            raise Refused("a root has nothing beside it; wrap it in a sequence or a selector first")
        return text, address[:-1], position + (where == "after")
    node = find(sheet.layout, address)
    key = children_key(sheet, node)
    if key is None:
        raise Refused("only a composite, such as a sequence, has nodes inside it")
    items = node.child(key)
    if items is None and node.kind == "mapping":
        raise Refused("its children come from an anchor; change them there")
    return _as_mapping(sheet, node), (*address, key), len(items.children) if items else 0


def children_key(sheet: Sheet, node: Piece) -> str | None:
    type_ = sheet.grammar.type_of(node)
    if type_ is None or sheet.grammar.own_keys(type_)[type_.key].shape != "node":
        return None
    return node.text if node.kind == "text" else node.spelling(type_.key)


def delete(sheet: Sheet, address: Address) -> Changed:
    piece, text = find(sheet.layout, address), sheet.layout.text
    if piece.key and sheet.slot(piece).shape == "node" and not sheet.slot(piece).may_be_list:
        return swap(text, address, NOTHING), None
    assert piece.parent is not None
    others = len(piece.parent.children) - 1
    is_optional = (
        sheet.slot(piece.parent).shape == "table" and not sheet.slot(piece.parent).is_required
    )
    if not others and piece.parent.key and is_optional and not piece.parent.anchor:
        return remove(text, address[:-1]), None
    if piece.key:
        return remove(text, address), None
    nearest = (*address[:-1], min(piece.position, others - 1)) if others else address[:-2]
    return remove(text, address), nearest


def duplicate(sheet: Sheet, address: Address) -> Changed:
    copy = without_anchors(sheet.layout, find(sheet.layout, address))
    text, to, position = _opening(sheet, address, "after")
    return insert(text, to, position, copy), (*to, position)


def wrap(sheet: Sheet, address: Address, composite: str) -> Changed:
    node, outer = _with_role_apart(sheet, address, composite)
    wrapper = insert(outer, ("node", composite), 0, node)
    return swap(sheet.layout.text, address, _lifted(wrapper)), address


def extract(sheet: Sheet, address: Address, name: str) -> Changed:
    """The parameters of a subtree that it is in, and that it uses, are passed on."""
    if name in sheet.scope.sections["subtrees"]:
        raise Refused(f"there is a subtree called '{name}' already")
    node, use = _with_role_apart(sheet, address, "subtree")
    use = put(use, ("node", "subtree"), scalar(name))
    home = (sheet.layout.root.spelling("subtrees"), name)
    symbols = (each.symbol for each in mentions(sheet, find(sheet.layout, address)))
    passed = dict.fromkeys(each.name for each in symbols if address[1:2] == (each.subtree,))
    text = _put(sheet, home, NOTHING)
    for parameter in passed:
        text = put(text, (*home, "params", parameter), NOTHING)
        use = put(use, ("node", "with", parameter), scalar(parameter))
    return swap(put(text, (*home, "tree"), node), address, _lifted(use)), address


def _with_role_apart(sheet: Sheet, address: Address, key: str) -> tuple[Fragment, str]:
    """A node less the keys that its parent reads; and a new one, under `node`, that has them."""
    node, text, outer = find(sheet.layout, address), sheet.layout.text, f"node:\n  {key}:\n"
    role = sheet.slot(node).role
    for each in node.children if role and len(node.children) > 1 else ():
        if role and fold(each.name) in role.model_fields:
            outer = put(outer, ("node", each.name), lift(sheet.layout, each), before=key)
            text = remove(text, each.address)
    layout = sound(text)
    return lift(layout, find(layout, address)), outer


def _lifted(text: str) -> Fragment:
    layout = Layout(text)
    return lift(layout, find(layout, ("node",)))


def switch(sheet: Sheet, address: Address) -> Changed:
    node = find(sheet.layout, address)
    own = node.child(node.spelling("enabled"))
    if own and is_off(node) and not node.child("<<"):
        return remove(sheet.layout.text, own.address), address
    key = (*address, node.spelling("enabled"))
    return _put(sheet, key, scalar("true" if is_off(node) else "false")), address


def is_off(node: Piece) -> bool:
    enabled = node.entries().get("enabled")
    return bool(enabled and enabled.text.lower() in ("false", "no", "off"))


def retype(sheet: Sheet, address: Address, composite: str) -> Changed:
    node = find(sheet.layout, address)
    key = children_key(sheet, node)
    if key is None:
        raise Refused("only a composite can become another")
    return rename(_as_mapping(sheet, node), (*address, key), composite), address


def set_value(sheet: Sheet, address: Address, text: str) -> Changed:
    """With no text, a key that may be left out is."""
    slot, owner, text = slot_at(sheet, address), slot_at(sheet, address[:-1]), text.strip()
    if not text and not slot.is_required and owner.shape != "table":
        is_there = sheet.layout.at(address)
        return (remove(sheet.layout.text, address) if is_there else sheet.layout.text), None
    if slot.may_be_list and slot.holds != "speech" and "," in text and not text.startswith("["):
        text = f"[{text}]"
    return _put(sheet, address, typed(text, may_be_mapping=slot.holds == "start")), None


def declare(sheet: Sheet, address: Address, name: str, kind: str = "") -> Changed:
    """Adds a name to a table. `kind` is for a learner."""
    slot, table = slot_at(sheet, address), sheet.layout.at(address)
    if table and table.child(name):
        raise Refused(f"there is a '{name}' here already")
    if slot.declares and not name.isidentifier():
        raise Refused(f"'{name}' can't be a name; use letters, digits and underscores")
    first = _FIRST_VALUES.get(kind or slot.holds, "") if slot.declares else ""
    return _put(sheet, (*address, name), written(first)), (*address, name)


def append(sheet: Sheet, address: Address) -> Changed:
    """Adds a rule to a list of them."""
    key, old = next(iter(slot_at(sheet, address).keys(None))), sheet.layout.at(address)
    text = sheet.layout.text if old else _put(sheet, address, NOTHING)
    position = len(old.children) if old and old.kind == "list" else int(bool(old and old.children))
    return insert(text, address, position, written(f"{key}:")), (*address, position)


def slot_at(sheet: Sheet, address: Address) -> Slot:
    """Whether or not anything is written there yet."""
    if piece := sheet.layout.at(address):
        return sheet.slot(piece)
    owner = slot_at(sheet, address[:-1])
    keys = sheet.grammar.keys(owner, sheet.layout.at(address[:-1]))
    return owner.each or keys.get(str(address[-1]), Slot())


def _put(sheet: Sheet, address: Address, fragment: Fragment) -> str:
    """A new key goes where a person would write it: a name first, and a node's children last."""
    depth = next(n for n in range(len(address) - 1, -1, -1) if sheet.layout.at(address[:n]))
    owner, key = find(sheet.layout, address[:depth]), str(address[depth])
    slot, text = sheet.slot(owner), sheet.layout.text
    order = list(map(fold, sheet.grammar.keys(slot, owner)))
    later = order[order.index(fold(key)) :] if fold(key) in order else []
    before = next((each.name for each in owner.children if fold(each.name) in later), "")
    if slot.shape == "node":
        text, first = (
            _as_mapping(sheet, owner),
            owner.children[0].name if owner.children else owner.text,
        )
        before = first if key == "name" else children_key(sheet, owner) or ""
    elif owner.parent is not None and owner.child("tree"):
        before = "tree"
    if address[depth + 1 :]:
        text = put(text, address[: depth + 1], NOTHING, before)
    return put(text, address, fragment, before)


def _as_mapping(sheet: Sheet, node: Piece) -> str:
    """A node that is a bare word needs a colon before it can have more."""
    if node.kind != "text" or node.is_blank:
        return sheet.layout.text
    if node.anchor:
        raise Refused("it has an anchor; put a colon after it in the text first")
    word = lift(sheet.layout, node)
    body, inline = f"{word.body}:", f"{{{word.body}: }}"
    mapping = replace(word, body=body, inline=inline, meaning={node.text: ""}, is_block=True)
    return swap(sheet.layout.text, node.address, mapping)
