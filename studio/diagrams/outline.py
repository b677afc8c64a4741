"""What every diagram needs to know of `Tree.outline`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.reading import printable

Outline = Sequence[Mapping[str, Any]]

# Fill and border, by what a node is for.
_COMPOSITE, _TEST = ("#e8eef7", "#5b7db1"), ("#fdf3d7", "#b98a16")
_LEARNED, _ACTION = ("#efe6f8", "#8559b5"), ("#e2f3e6", "#3f8f55")
OFF_INK = "#80858f"
_OFF = ("#f4f4f5", "#b9bcc4")
_LEAF_COLOURS = {
    "check": _TEST,
    "find": _TEST,
    "on_event": _TEST,
    "consult_opinion": _LEARNED,
    "ngram_shortcut": _LEARNED,
    "ask_learned_classifier": _LEARNED,
    "pick_location": _LEARNED,
}


def roots(outline: Outline) -> list[int]:
    children = {child for node in outline for child in node["children"]}
    return [index for index in range(len(outline)) if index not in children]


def caption(outline: Outline, index: int) -> list[str]:
    """A node's name first, then its type if that differs, then its other keys."""
    node = outline[index]
    lines = list(dict.fromkeys([node["name"], node["label"]]))
    lines += [f"{key}: {value}" for key, value in node["keys"].items()]
    if node["background"] and node["path"].count("/") == 1:
        lines.append("in the background")
    if not node.get("enabled", True):
        lines[0] += " (off)"
    return [printable(line) for line in lines]


def switched_off(outline: Outline) -> set[int]:
    """The nodes that are off, and all below them."""
    off: set[int] = set()
    for index, node in enumerate(outline):
        if index in off or not node.get("enabled", True):
            off |= {index, *node["children"]}
    return off


def colours(node: Mapping[str, Any], is_off: bool) -> tuple[str, str]:
    if is_off:
        return _OFF
    return _COMPOSITE if node["children"] else _LEAF_COLOURS.get(node["type"], _ACTION)
