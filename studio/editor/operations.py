"""The changes that the page can ask for. Each gives the new text, and the address to select."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from ...behaviours.sections.learners import LEARNERS
from ...engine.reading import fold
from ...engine.tree.defines import name_and_parameters
from ..assist.mentions import mentions
from ..assist.project import Project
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
    rewrite,
    swap,
    typed,
    written,
)
from ..splicing import move as move_values
from ..splicing.fragments import scalar, without_anchors
from ..splicing.splices import find, sound

Changed = tuple[str, Address | None]
Where = Literal["before", "after", "inside"]
NOTHING = written("")
_FIRST_VALUES = {
    "variable": "0",
    "shared": "0",
    "define": "true",
    "opinion": "poles: [low, high]",
    "subtree": "tree:",
    **{kind.noun: "{}: {}".format(*next(iter(kind.bare.items()))).strip() for kind in LEARNERS},
}


def add(sheet: Sheet, address: Address, where: Where, node: str) -> Changed:
    """`node` is its YAML. Where there is no node yet, it takes that place."""
    return place(sheet, address, where, [written(node)])


def place(sheet: Sheet, address: Address, where: Where, nodes: list[Fragment]) -> Changed:
    """Where there is room for only one node, they all go in a sequence."""
    target = sheet.layout.at(address)
    if isinstance(address[-1], str) and not slot_at(sheet, address).may_be_list:
        if target is None or target.is_blank:
            if len(nodes) == 1:
                return _put(sheet, address, nodes[0]), address
            sheet, where = sheet.holding(_put(sheet, address, written("sequence:"))), "inside"
        elif where != "inside" or children_key(sheet, target) is None:
            sheet, where = sheet.holding(wrap(sheet, address, "sequence")[0]), "inside"
    text, to, position = opening(sheet, address, where)
    for offset, node in enumerate(nodes):
        text = insert(text, to, position + offset, node)
    return text, (*to, position)


def move(sheet: Sheet, address: Address, to: Address, where: Where) -> Changed:
    return move_all(sheet, [address], to, where)


def move_all(sheet: Sheet, addresses: list[Address], to: Address, where: Where) -> Changed:
    text, items, position = opening(sheet, to, where)
    if addresses in ([(*items, position)], [(*items, position - 1)]):
        return text, addresses[0]
    return move_values(text, addresses, items, position)


def opening(sheet: Sheet, address: Address, where: Where) -> tuple[str, Address, int]:
    """The text, ready for a node to go there, with the list and the position in it."""
    text, target = sheet.layout.text, sheet.layout.at(address)
    if slot_at(sheet, address).may_be_list:
        if target is None or target.is_blank:
            return _put(sheet, address, NOTHING), address, 0
        if target.kind == "list" or where != "inside":
            return text, address, 0 if where == "before" else len(target.items)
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
    if type_ is None or sheet.grammar.main(type_).shape != "node":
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
    text, to, position = opening(sheet, address, "after")
    return insert(text, to, position, copy), (*to, position)


def wrap(sheet: Sheet, address: Address, composite: str) -> Changed:
    node, outer = _with_role_apart(sheet, address, composite)
    wrapper = insert(outer, ("node", composite), 0, node)
    return swap(sheet.layout.text, address, _lifted(wrapper)), address


def extract(sheet: Sheet, address: Address, name: str) -> Changed:
    """The parameters of a subtree that it is in, and that it uses, are passed on."""
    if name in sheet.scope.sections["subtrees"]:
        raise Refused(f"there is a subtree called '{name}' already")
    # The timeline, tests and `why` know a branch by its name.
    node, use = _with_role_apart(sheet, address, "subtree", "name")
    use = put(use, ("node", "subtree"), scalar(name))
    home = (sheet.layout.root.spelling("subtrees"), name)
    symbols = (each.symbol for each in mentions(sheet, find(sheet.layout, address)))
    passed = dict.fromkeys(each.name for each in symbols if address[1:2] == (each.subtree,))
    text = _put(sheet, home, NOTHING)
    for parameter in passed:
        text = put(text, (*home, "params", parameter), NOTHING)
        use = put(use, ("node", "with", parameter), scalar(parameter))
    return swap(put(text, (*home, "tree"), node), address, _lifted(use)), address


def _with_role_apart(sheet: Sheet, address: Address, key: str, *more: str) -> tuple[Fragment, str]:
    """A node less the keys that its parent reads, and `more`; and a new one, under `node`, that
    has them."""
    node, text, outer = find(sheet.layout, address), sheet.layout.text, f"node:\n  {key}:\n"
    role = sheet.slot(node).role
    for each in node.children if len(node.children) > 1 else ():
        if fold(each.name) in (*more, *(role.model_fields if role else ())):
            outer = put(outer, ("node", each.name), lift(sheet.layout, each), before=key)
            text = remove(text, each.address)
    layout = sound(text)
    return lift(layout, find(layout, address)), outer


def _lifted(text: str) -> Fragment:
    layout = Layout(text)
    return lift(layout, find(layout, ("node",)))


def switch(sheet: Sheet, address: Address) -> Changed:
    node = find(sheet.layout, address)
    own = node.own("enabled")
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
    old = sheet.layout.at(address)
    is_list = "," in text or bool(old and old.kind == "list")
    if slot.may_be_list and slot.holds != "speech" and is_list and not text.startswith("["):
        text = f"[{text}]"
    value = typed(text, may_be_mapping=slot.holds == "start")
    if old and text and not old.is_blank:
        return rewrite(sheet.layout.text, address, value), None
    return _put(sheet, address, value), None


def declare(sheet: Sheet, address: Address, name: str, kind: str = "") -> Changed:
    """Adds a name to a table. `kind` is for a learner. One that an include has starts as a copy."""
    slot, table = slot_at(sheet, address), sheet.layout.at(address)
    if table and table.child(name):
        raise Refused(f"there is a '{name}' here already")
    if slot.declares and not all(map(str.isidentifier, words_of(name, slot))):
        raise Refused(f"'{name}' can't be a name; use letters, digits and underscores")
    first = _FIRST_VALUES.get(kind or slot.holds, "") if slot.declares else ""
    included = _included(sheet, (*address, name)) if len(address) == 1 else None
    return _put(sheet, (*address, name), included or written(first)), (*address, name)


def words_of(key: str, table: Slot) -> list[str]:
    """A define's key names its parameters too."""
    name, parameters = name_and_parameters(key) if table.holds == "define" else (key, [])
    return [name, *parameters]


def _included(sheet: Sheet, address: Address) -> Fragment | None:
    project = Project(sheet.grammar, sheet.library.stored)
    for layout in (project.sheet(part).layout for part in project.parts(sheet.name)):
        if piece := layout.at(_as_spelt(layout, address)):
            return lift(layout, piece)
    return None


def _as_spelt(layout: Layout, address: Address) -> Address:
    return layout.root.spelling(str(address[0])), *address[1:]


def adopt(sheet: Sheet, address: Address) -> Changed:
    """Copies what an include declares at that address. The copy is the one that runs."""
    own, copy = _as_spelt(sheet.layout, address), _included(sheet, address)
    if copy is None or sheet.layout.at(own):
        raise Refused(f"{sheet.name} has its own '{address[-1]}' already")
    return _put(sheet, own, copy), own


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
        text = _as_mapping(sheet, owner)
        first = owner.children[0].name if owner.children else owner.text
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
