"""A picture of a tree that grows to the right, so that priorities read from the top down."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

from ..why.outline import Outline
from .outline import OFF_INK, caption, colours, is_off

_LETTER_WIDTH, _LINE_HEIGHT = 7.3, 16
_PADDING, _ROW_GAP, _COLUMN_GAP, _MARGIN = 8, 8, 32, 16


@dataclass
class _Box:
    lines: list[str]
    x: float
    y: float

    @property
    def width(self) -> float:
        return round(max(map(len, self.lines)) * _LETTER_WIDTH) + 2 * _PADDING

    @property
    def height(self) -> float:
        return len(self.lines) * _LINE_HEIGHT + _PADDING

    @property
    def joint(self) -> float:
        """The height at which edges meet it."""
        return self.y + (_LINE_HEIGHT + _PADDING) / 2


def as_svg(outline: Outline) -> str:
    boxes: dict[int, _Box] = {}
    bottom: float = _MARGIN
    for root in outline.roots:
        bottom = _lay_out(outline, root, _MARGIN, bottom, boxes) + _MARGIN
    width = max((box.x + box.width for box in boxes.values()), default=0) + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{bottom:g}"'
        f' viewBox="0 0 {width:g} {bottom:g}" font-family="monospace" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, node in enumerate(outline.nodes):
        parts += [_edge(boxes[index], boxes[child]) for child in node["children"]]
        parts.append(_node(boxes[index], *colours(outline, index), is_off(outline, index)))
    return "\n".join([*parts, "</svg>"])


def _lay_out(outline: Outline, index: int, x: float, y: float, boxes: dict[int, _Box]) -> float:
    """Places a node level with its first child, and gives the first free height below them."""
    boxes[index] = box = _Box(caption(outline, index), x, y)
    below = y
    for child in outline.nodes[index]["children"]:
        below = _lay_out(outline, child, x + box.width + _COLUMN_GAP, below, boxes)
    return max(below, y + box.height + _ROW_GAP)


def _edge(parent: _Box, child: _Box) -> str:
    start, bend = parent.x + parent.width, child.x - _COLUMN_GAP / 2
    path = f"M{start:g} {parent.joint:g}H{bend:g}V{child.joint:g}H{child.x:g}"
    return f'<path d="{path}" fill="none" stroke="#8a93a3"/>'


def _node(box: _Box, fill: str, border: str, is_off: bool) -> str:
    dashes = ' stroke-dasharray="4 3"' if is_off else ""
    name_ink, ink = (OFF_INK, OFF_INK) if is_off else ("#1c2230", "#4d5566")
    parts = [
        f'<rect x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'
        f' rx="6" fill="{fill}" stroke="{border}"{dashes}/>'
    ]
    for row, line in enumerate(box.lines):
        style = f'fill="{ink}"' if row else f'fill="{name_ink}" font-weight="bold"'
        x, y = box.x + _PADDING, box.y + (row + 1) * _LINE_HEIGHT
        parts.append(f'<text x="{x:g}" y="{y:g}" {style}>{escape(line)}</text>')
    return f"<g>{''.join(parts)}</g>"
