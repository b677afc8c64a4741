"""The help, the end screen, and what stopped a restart."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from pygame import Rect

from .....behaviours import Companion
from .....engine.contract import Game
from .....engine.reading import Problem
from .. import palette
from ..appearance import Appearance
from ..palette import GOLD, MUTED, WHITE
from ..ui import Ui
from .words import tally

# Its label, its click and its key.
Button = tuple[str, Callable[[], None], str]
# Each key, and what it does.
Keys = Sequence[tuple[str, str]]

_MARGIN, _GUTTER = 28, 24
_MOST_ORDERS = 10
_ROW = 23
_BUTTON = (134, 34)
_MOST_COMPANIONS = 6
_MOST_PROBLEMS = 6
_PROBLEM_HEIGHT = 66
_COMPANION_KEYS = (
    ("Y", "Yes, go ahead"),
    ("N", "Not now"),
    ("B", "Never: ban that action"),
    ("L", "Accept all, on or off"),
    ("K", "Wait a bit"),
    ("Bksp", "Not like that: stop a job"),
    ("[  ]", "Less or more independence"),
)
_TIME_KEYS = (
    ("P", "Pause"),
    (".", "Step one tick"),
    ("+  -", "Faster, slower"),
    ("J", "What they have learned"),
    ("M", "Mute"),
    ("F2", "Restart"),
)
_OVERLAY_KEYS = (("F5  F9", "Save, load"), ("Tab  F3", "Show the live tree"))


def _draw_keys(ui: Ui, title: str, keys: Keys, column: Rect) -> int:
    ui.text(title, column.left, column.top + 8, 11, GOLD)
    indent = max(ui.width(key, 10) for key, _ in keys) + 20
    y = column.top + 30
    for key, meaning in keys:
        ui.keycap(key, column.left, y)
        ui.text(meaning, column.left + indent, y, 13, width=column.width - indent)
        y += _ROW
    return y - column.top


def _draw_buttons(ui: Ui, panel: Rect, buttons: Sequence[Button]) -> None:
    """The first is lit."""
    step = _BUTTON[0] + 10
    left = panel.centerx - (len(buttons) * step - 10) // 2
    for index, (label, click, key) in enumerate(buttons):
        area = Rect((left + index * step, panel.bottom - _MARGIN - _BUTTON[1]), _BUTTON)
        ui.button(area, label, click, key=key, colour=None if index else GOLD, size=14)


def help_keys(orders: Mapping[str, str], own_keys: str, has_overlay: bool) -> dict[str, Keys]:
    """The keys that are not the game's, under their headings."""
    window = [*_TIME_KEYS, (own_keys, "This help"), *(_OVERLAY_KEYS if has_overlay else ())]
    sections = {
        "ORDERS": list(orders.items())[:_MOST_ORDERS],
        "YOUR SAY": _COMPANION_KEYS,
        "THE WINDOW": window,
    }
    return {title: keys for title, keys in sections.items() if keys}


def draw_help(
    ui: Ui, screen: Appearance, game: Game, keys: Mapping[str, Keys], buttons: Sequence[Button]
) -> None:
    *middle, last = keys.items()
    columns = [([("PLAYING", screen.controls)], 470)] if screen.controls else []
    columns += [(middle, 224), ([last], 224)]
    width = max(sum(each + _GUTTER for _, each in columns) - _GUTTER + 2 * _MARGIN, 640)
    text_width = width - 2 * _MARGIN
    goal = screen.goal or game.description
    rows = max(sum(len(keys) + 1 for _, keys in sections) for sections, _ in columns) - 1
    panel = ui.dialog(width, 190 + ui.height(goal, text_width, 14) + rows * _ROW)
    left = panel.left + _MARGIN
    ui.text(screen.title or game.name, left, panel.top + 38, 26, width=text_width)
    top = panel.top + 76 + ui.paragraph(goal, left, panel.top + 62, text_width, 14)
    for sections, column_width in columns:
        y = top
        for title, listed in sections:
            y += _draw_keys(ui, title, listed, Rect(left, y, column_width, 0))
        left += column_width + _GUTTER
    _draw_buttons(ui, panel, buttons)


def draw_ending(
    ui: Ui,
    headline: str,
    figures: Mapping[str, str],
    party: Iterable[Companion],
    buttons: Sequence[Button],
) -> None:
    companions = list(party)[:_MOST_COMPANIONS]
    panel = ui.dialog(620, 250 + len(companions) * _ROW)
    inside = panel.inflate(-2 * _MARGIN, 0)
    ui.text(headline, panel.centerx, panel.top + 48, 30, WHITE, "centre", inside.width)
    for index, (name, value) in enumerate(figures.items()):
        step = inside.width // len(figures)
        card = Rect(inside.left + index * step + 4, panel.top + 86, step - 8, 70)
        ui.box(card)
        ui.text(value, card.centerx, card.top + 27, 24, GOLD, "centre", card.width)
        ui.text(name, card.centerx, card.top + 53, 12, MUTED, "centre", card.width)
    for index, companion in enumerate(companions):
        y = panel.top + 178 + index * _ROW
        done = tally(companion.actions, 3)
        colour = palette.of_companion(companion.index)
        ui.text(companion.name, inside.left + 6, y, 13, colour, width=70)
        ui.text(done, inside.left + 80, y, 13, MUTED, width=inside.width - 84)
    _draw_buttons(ui, panel, buttons)


def draw_problems(ui: Ui, problems: Sequence[Problem], buttons: Sequence[Button]) -> None:
    shown = problems[:_MOST_PROBLEMS]
    panel = ui.dialog(900, 180 + len(shown) * _PROBLEM_HEIGHT)
    left, width = panel.left + _MARGIN, panel.width - 2 * _MARGIN
    ui.text("Mend this, save, and try again", left, panel.top + 40, 22)
    y = panel.top + 80
    for problem in shown:
        where = f"{Path(problem.file).name}, line {problem.line}, column {problem.column}"
        ui.text(where, left, y, 12, GOLD, width=width)
        ui.text(problem.message, left, y + 18, 14, width=width)
        ui.text(problem.hint, left, y + 37, 13, MUTED, width=width)
        y += _PROBLEM_HEIGHT
    if more := len(problems) - len(shown):
        ui.text(f"And {more} more, which 'pardner check' lists.", left, y, 13, MUTED)
    _draw_buttons(ui, panel, buttons)
