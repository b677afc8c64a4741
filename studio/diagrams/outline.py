"""What every diagram shows of a node."""

from __future__ import annotations

from ...engine.reading import printable
from ..why.outline import Outline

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


def caption(outline: Outline, index: int) -> list[str]:
    """A node's name first, then its type if that differs, then its other keys."""
    node = outline.nodes[index]
    lines = list(dict.fromkeys([node["name"], node["label"]]))
    lines += [f"{key}: {value}" for key, value in node["keys"].items()]
    if node["background"] and node["path"].count("/") == 1:
        lines.append("in the background")
    if not outline.is_enabled(index):
        lines[0] += " (off)"
    return [printable(line) for line in lines]


def is_off(outline: Outline, index: int) -> bool:
    return outline.switch(index) is not None


def colours(outline: Outline, index: int) -> tuple[str, str]:
    if is_off(outline, index):
        return _OFF
    has_children = outline.nodes[index]["children"]
    return _COMPOSITE if has_children else _LEAF_COLOURS.get(outline.type(index), _ACTION)
