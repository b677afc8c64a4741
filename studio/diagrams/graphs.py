"""Graphviz's and Mermaid's languages."""

from __future__ import annotations

import re

from .outline import OFF_INK, Outline, caption, colours, switched_off


def _edges(outline: Outline) -> list[tuple[int, int]]:
    return [(index, child) for index, node in enumerate(outline) for child in node["children"]]


def _transitions(outline: Outline) -> list[tuple[int, int]]:
    return [
        (state, other)
        for parent, state in _edges(outline)
        for name, _ in outline[state].get("to", ())
        for other in outline[parent]["children"]
        if outline[other]["name"] == name
    ]


def as_dot(outline: Outline) -> str:
    lines = [
        "digraph tree {",
        "  rankdir=LR; ordering=out",
        '  node [shape=box, style="rounded,filled", fontname="sans-serif", fontsize=11]',
    ]
    off = switched_off(outline)
    for index, node in enumerate(outline):
        label = "".join(_dot_text(line) + r"\l" for line in caption(outline, index))
        fill, border = colours(node, index in off)
        grey = f', fontcolor="{OFF_INK}", style="rounded,filled,dashed"' if index in off else ""
        lines.append(f'  n{index} [label="{label}", fillcolor="{fill}", color="{border}"{grey}]')
    lines += [f"  n{parent} -> n{child}" for parent, child in _edges(outline)]
    lines += [f"  n{a} -> n{b} [style=dashed, constraint=false]" for a, b in _transitions(outline)]
    return "\n".join([*lines, "}"])


def _dot_text(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def as_mermaid(outline: Outline) -> str:
    lines, off = ["flowchart LR"], switched_off(outline)
    for index, node in enumerate(outline):
        label = "<br>".join(map(_mermaid_text, caption(outline, index)))
        fill, border = colours(node, index in off)
        grey = f",color:{OFF_INK},stroke-dasharray:4 3" if index in off else ""
        lines += [f'  n{index}["{label}"]', f"  style n{index} fill:{fill},stroke:{border}{grey}"]
    lines += [f"  n{parent} --> n{child}" for parent, child in _edges(outline)]
    lines += [f"  n{state} -.-> n{other}" for state, other in _transitions(outline)]
    return "\n".join(lines)


def _mermaid_text(text: str) -> str:
    # Mermaid reads HTML, Markdown and directives in a label, so most signs go as entity codes.
    return re.sub(r"[^\w ,.()=/-]|(?<!\w)_|^\d|^-", lambda match: f"#{ord(match[0])};", text)
