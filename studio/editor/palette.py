"""The nodes that can be added: each type, and one ready for each name that its argument takes."""

from __future__ import annotations

from typing import Any

from ..assist.sheet import Sheet
from ..assist.suggestions import values

_NAMED = {"action": "Actions", "learner": "Learned", "opinion": "Opinions", "subtree": "Subtrees"}


def palette(sheet: Sheet) -> list[dict[str, Any]]:
    entries = []
    for node in sheet.grammar.vocabulary.node_types.values():
        main = sheet.grammar.main(node)
        yaml = node.key if main.holds == "nothing" else f"{node.key}:"
        group = "Composites" if main.shape == "node" else "Leaves"
        entries.append({"label": node.key, "yaml": yaml, "group": group, "doc": main.doc})
        for name in values(sheet, sheet.layout.root, main) if main.holds in _NAMED else ():
            label, doc = f"{node.key}: {name.label}", f"{name.doc}\n\n{main.doc}".strip()
            entries.append({"label": label, "yaml": label, "group": _NAMED[main.holds], "doc": doc})
    groups = ["Composites", "Leaves", *sorted(_NAMED.values())]
    return sorted(entries, key=lambda each: groups.index(each["group"]))
