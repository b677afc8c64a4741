"""A file's nodes as they are written, in the shape that the viewer draws a tree from."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ...engine.nodes import States
from ...engine.reading import fold
from ..assist.sheet import Sheet
from ..assist.titles import brief, label_of, name_of
from ..splicing import Address, Piece
from .findings import Finding
from .operations import children_key, is_off

# For each file, line and column at which a node starts, the paths of its copies in the run.
Paths = Mapping[tuple[str, int, int], list[str]]
_NOTHING = {"type": "", "keys": {}, "children": [], "paths": [], "problems": [], "line": 0}


class Picture:
    """The file's own tree with its background, or one of its subtrees."""

    def __init__(self, sheet: Sheet, found: Mapping[Piece, list[Finding]], paths: Paths) -> None:
        self._sheet, self._found, self._paths = sheet, found, paths
        self._nodes: list[dict[str, Any]] = []

    def of(self, owner: Piece) -> dict[str, Any]:
        root = owner.own("tree")
        background = None if owner.parent else owner.own("background")
        if root and not root.is_blank:
            self._add(root, False)
        else:
            self._nodes.append(self._gap((*owner.address, owner.spelling("tree"))))
        for node in background.items if background else ():
            self._add(node, True)
        return {
            "file": self._sheet.name,
            "subtree": owner.name or None,
            "background": None if owner.parent else [owner.spelling("background")],
            "nodes": self._nodes,
        }

    def _path(self, address: Address) -> str:
        """As the page would write it."""
        return json.dumps([self._sheet.name, *address], separators=(",", ":"), ensure_ascii=False)

    def _gap(self, address: Address) -> dict[str, Any]:
        """Stands where there is no root yet."""
        name = "Add the first node"
        gap = {"path": self._path(address), "address": address, "file": self._sheet.name}
        return gap | {"isEmpty": True, "name": name, "label": name, **_NOTHING}

    def _add(self, node: Piece, is_background: bool) -> int:
        sheet, layout, index = self._sheet, self._sheet.layout, len(self._nodes)
        type_, label, keys = sheet.grammar.type_of(node), label_of(sheet, node), node.entries()
        key = children_key(sheet, node)
        items = node.child(key) if key else None
        items = items if items and items.kind == "list" else None
        own = [node, *(p for each in node.children if each is not items for p in each.walk())]
        main = fold(type_.key) if type_ else fold(label)
        shown = {
            each.name: brief(each) for k, each in keys.items() if k not in (main, "name", "note")
        }
        line = layout.line(node.start) + 1
        drawn = {
            "path": self._path(node.address),
            "address": node.address,
            "name": name_of(node) or label,
            "label": label,
            "type": type_.key if type_ else "unknown",
            "note": brief(keys["note"]) if "note" in keys else "",
            "keys": {"copy of": f"&{node.text}"} if node.kind == "alias" else shown,
            "file": sheet.name,
            "line": line,
            "lastLine": layout.line(node.end) + 1,
            "background": is_background,
            "enabled": not is_off(node),
            "isComposite": key is not None and node.kind != "alias",
            **({"to": _transitions(keys["to"])} if _is_state(node) and "to" in keys else {}),
            "uses": keys["subtree"].text if "subtree" in keys else None,
            "paths": self._paths.get((sheet.name, line, layout.column(node.start) + 1), []),
            "problems": [each for p in (*own, items) if p for each in self._found.get(p, ())],
        }
        self._nodes.append(drawn)
        drawn["children"] = [self._add(c, is_background) for c in (items.children if items else ())]
        return index


def _is_state(node: Piece) -> bool:
    return node.parent is not None and fold(node.parent.name) == States.key


def _transitions(to: Piece) -> list[tuple[str, str]]:
    """Each one's state, and the rest of it."""
    ways = (each.entries() for each in to.items)
    return [
        (brief(way["state"]), ", ".join(f"{k}: {brief(v)}" for k, v in way.items() if k != "state"))
        for way in ways
        if "state" in way
    ]


def pictures(sheet: Sheet, found: Mapping[Piece, list[Finding]], paths: Paths) -> list[Any]:
    top = sheet.layout.root
    subtrees = table.children if (table := top.own("subtrees")) else []
    owners = [top, *(each for each in subtrees if each.key)]
    return [Picture(sheet, found, paths).of(owner) for owner in owners]
