"""The game's headline values, and the buttons that control time."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from ..pace import SPEEDS
from ..palette import GOLD, MUTED
from ..tips import Tip
from ..ui import Ui
from .words import heading

if TYPE_CHECKING:
    from ..window import Window

_BUTTON_HEIGHT = 28
_GAP = 5


def draw_stats(ui: Ui, area: Rect, stats: Mapping[str, float | str]) -> None:
    x = area.left
    for name, value in stats.items():
        x += ui.text(heading(name), x, area.centery + 1, 12, MUTED) + 6
        shown = value if isinstance(value, str) else f"{round(value, 1):g}"
        x += max(ui.text(shown, x, area.centery, 17), 30) + 18


def draw_top_bar(window: Window, area: Rect) -> None:
    ui, pace = window.ui, window.pace
    right = area.right - 10

    def next_place(width: int, gap: int = _GAP) -> Rect:
        nonlocal right
        right -= width + gap
        return Rect(right + gap, area.centery - _BUTTON_HEIGHT // 2, width, _BUTTON_HEIGHT)

    ui.button(next_place(70), "Help", window.hud.toggle_help, key="H")
    muted = window.speaker.muted
    sound = "Muted" if muted else "Sound"
    ui.button(next_place(78), sound, window.toggle_sound, key="M", colour=MUTED if muted else None)
    pause = "Resume" if pace.paused else "Pause"
    lit = GOLD if pace.paused else None
    ui.button(next_place(86, 12), pause, window.toggle_pause, key="P", colour=lit)
    for index, speed in reversed(list(enumerate(SPEEDS))):
        ui.button(
            next_place(32, 2),
            f"{speed}×",
            partial(pace.change_speed, index - SPEEDS.index(pace.speed)),
            colour=GOLD if speed == pace.speed else None,
            tip=Tip("Game speed", "The + and - keys change it too."),
            size=11,
        )
    stats = Rect(area.left + 14, area.top, right - area.left - 24, area.height)
    with ui.clipped(Rect(area.topleft, (right - area.left, area.height))):
        window.screen.draw_stats(ui, stats)
