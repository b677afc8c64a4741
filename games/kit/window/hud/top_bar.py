"""The game's headline values, and the buttons that control time."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from ..pace import SPEEDS, Pace
from ..palette import GOLD, MUTED, WHITE, Colour
from ..sounds import Speaker
from ..tips import Tip
from ..ui import Ui
from .words import heading

_BUTTON_HEIGHT = 28
_GAP = 5


def draw_stats(ui: Ui, area: Rect, stats: Mapping[str, float | str]) -> None:
    x = area.left
    for name, value in stats.items():
        x += ui.text(heading(name), x, area.centery + 1, 12, MUTED) + 6
        shown = value if isinstance(value, str) else f"{round(value, 1):g}"
        x += max(ui.text(shown, x, area.centery, 17), 30) + 18


def figure(ui: Ui, left: int, y: int, title: str, value: str, colour: Colour = WHITE) -> int:
    """A value under its title. Gives where the next may start."""
    ui.text(title, left, y - 9, 9, MUTED)
    ui.text(value, left, y + 7, 16, colour)
    return left + 66


def draw_time_buttons(
    ui: Ui, area: Rect, pace: Pace, speaker: Speaker, help: Callable[[], None], help_key: str
) -> Rect:
    """Gives the room that is left for the game's values."""
    right = area.right - 10

    def next_place(width: int, gap: int = _GAP) -> Rect:
        nonlocal right
        right -= width + gap
        return Rect(right + gap, area.centery - _BUTTON_HEIGHT // 2, width, _BUTTON_HEIGHT)

    ui.button(next_place(70), "Help", help, key=help_key)
    muted = speaker.muted
    sound = "Muted" if muted else "Sound"
    ui.button(next_place(78), sound, speaker.toggle, key="M", colour=MUTED if muted else None)
    pause = "Resume" if pace.paused else "Pause"
    lit = GOLD if pace.paused else None
    ui.button(next_place(86, 12), pause, pace.toggle_pause, key="P", colour=lit)
    for index, speed in reversed(list(enumerate(SPEEDS))):
        ui.button(
            next_place(32, 2),
            f"{speed}×",
            partial(pace.change_speed, index - SPEEDS.index(pace.speed)),
            colour=GOLD if speed == pace.speed else None,
            tip=Tip("Game speed", "The + and - keys change it too."),
            size=11,
        )
    return Rect(area.topleft, (right - area.left, area.height))
