"""Graphviz's and Mermaid's languages."""

from __future__ import annotations

import re

from ..why.outline import Outline
from .outline import OFF_INK, caption, colours, is_off


def _transitions(outline: Outline) -> list[tuple[int, int]]:
    return [
        (state, other)
        for state, parent in outline.parents.items()
        for name, _ in outline.nodes[state].get("to", ())
        for other in outline.nodes[parent]["children"]
        if outline.name(other) == name
    ]


def as_dot(outline: Outline) -> str:
    lines = [
        "digraph tree {",
        "  rankdir=LR; ordering=out",
        '  node [shape=box, style="rounded,filled", fontname="sans-serif", fontsize=11]',
    ]
    for index in range(len(outline.nodes)):
        label = "".join(_dot_text(line) + r"\l" for line in caption(outline, index))
        fill, border = colours(outline, index)
        grey = f', fontcolor="{OFF_INK}", style="rounded,filled,dashed"' * is_off(outline, index)
        lines.append(f'  n{index} [label="{label}", fillcolor="{fill}", color="{border}"{grey}]')
    lines += [f"  n{parent} -> n{child}" for child, parent in outline.parents.items()]
    lines += [f"  n{a} -> n{b} [style=dashed, constraint=false]" for a, b in _transitions(outline)]
    return "\n".join([*lines, "}"])


def _dot_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def as_mermaid(outline: Outline) -> str:
    lines = ["flowchart LR"]
    for index in range(len(outline.nodes)):
        label = "<br>".join(map(_mermaid_text, caption(outline, index)))
        fill, border = colours(outline, index)
        grey = f",color:{OFF_INK},stroke-dasharray:4 3" if is_off(outline, index) else ""
        lines += [f'  n{index}["{label}"]', f"  style n{index} fill:{fill},stroke:{border}{grey}"]
    lines += [f"  n{parent} --> n{child}" for child, parent in outline.parents.items()]
    lines += [f"  n{state} -.-> n{other}" for state, other in _transitions(outline)]
    return "\n".join(lines)


def _mermaid_text(text: str) -> str:
    # Mermaid reads HTML, Markdown and directives in a label, so most signs go as entity codes.
    return re.sub(r"[^\w ,.()=/-]|(?<!\w)_|^\d|^-", lambda match: f"#{ord(match[0])};", text)
