"""Tooltips."""

from typing import NamedTuple

from pygame import Rect

from . import palette
from .brush import Brush
from .palette import EDGE, NIGHT
from .pen import Point

_TIP_WIDTH = 250


class Tip(NamedTuple):
    """It shows beside the mouse, or with its top right `corner` at a fixed point."""

    title: str
    text: str = ""
    warning: str = ""
    corner: tuple[int, int] | None = None


def draw_tip(ui: Brush, tip: Tip, mouse: Point) -> None:
    widest = max(ui.width(tip.title), ui.width(tip.text, 12), ui.width(tip.warning, 12))
    width = min(widest + 2, _TIP_WIDTH)
    height = 20 + ui.height(tip.text, width, 12) + ui.height(tip.warning, width, 12)
    x, y = mouse
    area = Rect(x + 22, y + 22, width + 20, height + 14)
    if area.bottom > ui.area.bottom - 60:
        area.bottom = round(y) - 40
    if area.right > ui.area.right:
        area.right = round(x) - 12
    if tip.corner:
        area.topright = tip.corner
    area.clamp_ip(ui.area)
    ui.box(area, NIGHT, EDGE, alpha=0.95)
    left, top = area.left + 10, area.top + 27
    ui.text(tip.title, left, top - 11, width=width)
    top += ui.paragraph(tip.text, left, top, width, 12)
    ui.paragraph(tip.warning, left, top, width, 12, palette.lighter(palette.RED))
