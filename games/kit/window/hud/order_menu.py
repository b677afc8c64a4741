"""Draws the menu of orders, and the tag that shows which one a companion is under."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from .. import palette
from ..palette import CARD, EDGE, FAINT, GOLD, INK, MUTED, PANEL, WHITE, Colour
from ..ui import Ui

_WIDTH, _PADDING, _HEADING = 264, 10, 28
_ROW, _GAP, _ACROSS = 26, 4, 3
_WIDEST_TAG = 84
_CAPS = {"\b": "Bksp"}


class Choice(NamedTuple):
    """With no `click` it is greyed out. One with a `colour` is lit."""

    label: str
    key: str
    click: Callable[[], object] | None
    colour: Colour | None = None
    note: str = ""


def draw_menu(ui: Ui, area: Rect, audience: Sequence[Choice], orders: Sequence[Choice]) -> None:
    """In the map's top right corner. A long list goes on in another column."""
    step, inside = _ROW + _GAP, _WIDTH - 2 * _PADDING
    head = 2 * _HEADING - _GAP + -(-len(audience) // _ACROSS) * step
    down = min(len(orders), max((area.height - head - 3 * _PADDING) // step, 1))
    across = -(-len(orders) // down)
    panel = Rect(
        0, 0, across * (inside + _PADDING) + _PADDING, head + down * step + _PADDING - _GAP
    )
    panel.topright = area.right - 8, area.top + 8
    ui.box(panel, PANEL, GOLD, radius=10, alpha=0.97)
    ui.control(panel)
    left, top = panel.left + _PADDING, panel.top + _HEADING
    ui.text("TELL", left + 2, top - 12, 11, MUTED)
    ui.text("Esc closes", panel.right - _PADDING - 2, top - 12, 11, FAINT, "right")
    width = (inside + _GAP) // _ACROSS
    for number, each in enumerate(audience):
        row, column = divmod(number, _ACROSS)
        box = Rect(left + column * width, top + row * step, width - _GAP, _ROW)
        ui.button(box, each.label, each.click, key=each.key, colour=each.colour)
    top = panel.top + head
    ui.text("TO", left + 2, top - 12, 11, MUTED)
    for number, each in enumerate(orders):
        column, row = divmod(number, down)
        _draw_row(
            ui, Rect(left + column * (inside + _PADDING), top + row * step, inside, _ROW), each
        )


def _draw_row(ui: Ui, box: Rect, choice: Choice) -> None:
    face = palette.mix(CARD, EDGE, 0.55) if choice.click else palette.mix(PANEL, CARD, 0.6)
    ui.box(box, palette.lighter(face, 0.15) if choice.click and ui.hovers(box) else face, radius=6)
    left = box.left + 5
    if choice.key:
        left += ui.keycap(_CAPS.get(choice.key, choice.key.upper()), left, box.centery)
    right = box.right - 14 - ui.text(choice.note, box.right - 8, box.centery, 11, FAINT, "right")
    ink = WHITE if choice.click else FAINT
    ui.text(choice.label, left + 8, box.centery, 13, ink, width=right - left - 8)
    ui.control(box, choice.label, choice.click)


def tag_width(ui: Ui, label: str) -> int:
    """With the gap before it; nothing if there is no label."""
    return min(ui.width(label, 10), _WIDEST_TAG) + 16 if label else 0


def draw_tag(ui: Ui, label: str, right: int, y: int) -> int:
    width = tag_width(ui, label)
    if label:
        tag = Rect(right - width + 6, y - 6, width - 6, 13)
        ui.box(tag, GOLD, radius=4)
        ui.text(label, tag.centerx, y, 10, INK, "centre", _WIDEST_TAG)
    return width
