"""The nodes that can be added: each type, and one ready for each name that its argument takes."""

from __future__ import annotations

from typing import Any

from ..assist.sheet import Sheet
from ..assist.suggestions import values

_NAMED = {"action": "Actions", "learner": "Learned", "opinion": "Opinions", "subtree": "Subtrees"}


def palette(sheet: Sheet) -> list[dict[str, Any]]:
    types, ready = [], []
    for node in sheet.grammar.vocabulary.node_types.values():
        main = sheet.grammar.main(node)
        is_composite = main.shape == "node"
        types.append(
            {
                "label": node.key,
                "yaml": node.key if main.holds == "nothing" else f"{node.key}:",
                "group": "Composites" if is_composite else "Leaves",
                "doc": main.doc,
                "isComposite": is_composite,
            }
        )
        for name in values(sheet, sheet.layout.root, main) if main.holds in _NAMED else ():
            label, doc = f"{node.key}: {name.label}", f"{name.doc}\n\n{main.doc}".strip()
            ready.append({"label": label, "yaml": label, "group": _NAMED[main.holds], "doc": doc})
    groups = ["Composites", "Leaves", *sorted(_NAMED.values())]
    return sorted(types + ready, key=lambda each: groups.index(each["group"]))
