from __future__ import annotations

from collections.abc import Iterator

from ..why.outline import Outline
from .outline import caption


def as_text(outline: Outline) -> str:
    return "\n".join(line for root in outline.roots for line in _lines(outline, root, "", ""))


def _lines(outline: Outline, index: int, first: str, rest: str) -> Iterator[str]:
    name, *details = caption(outline, index)
    yield first + name + (f"  [{'; '.join(details)}]" if details else "")
    children = outline.nodes[index]["children"]
    for child in children:
        joint, trunk = ("└─ ", "   ") if child == children[-1] else ("├─ ", "│  ")
        yield from _lines(outline, child, rest + joint, rest + trunk)
