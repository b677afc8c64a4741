"""A lesson on screen: its instructions, its questions, and the way back to an earlier one."""

from functools import partial

import pygame
from pygame import Rect

from ....behaviours.learning.opinions import Gauge
from ....learners.opinions import HIGHEST, NEUTRAL, TEACHING_STEP
from ...kit.window import Tip, Ui, Window
from ...kit.window.hud.words import heading, spoken
from ...kit.window.palette import EDGE, FAINT, GOLD, MUTED, NIGHT, WHITE
from ..rules.lesson import Asked, Lesson
from .margins import card

_PANEL_WIDTH, _MARGIN = 640, 32
_BANNER_WIDTH = 600
# A click that was meant for the turret must not answer a question that has just appeared.
_DEAF_SECONDS = 0.5
_NOTCH = 0.05
_ROW = 28
_MOST_IN_A_ROW = 5


class Teacher:
    """`nudge` is where the slider stands: how far it would move the opinion, and which way."""

    def __init__(self, window: Window, lesson: Lesson) -> None:
        self._window, self._lesson = window, lesson
        self.nudge = 0.0
        self._shown_at: float | None = None

    @property
    def is_asking(self) -> bool:
        has_answered = any(given["kind"] == "answered" for given in self._window.pending)
        return self._lesson.question is not None and not has_answered and not self._window.watching

    @property
    def _gauge(self) -> Gauge:
        opinions = self._window.match.party.opinions
        return next(each for each in opinions if each.name == self._lesson.question)

    @property
    def _earlier(self) -> list[Asked]:
        asked = self._lesson.asked
        return asked[:-1] if self._lesson.question else asked

    def taught(self) -> dict[str, str]:
        """The pole that each of the first few questions has left its opinion at."""
        leanings = self._leanings()
        asked = self._lesson.asked[:_MOST_IN_A_ROW]
        return {heading(each.opinion): spoken(leanings[each.opinion]) for each in asked}

    def _leanings(self) -> dict[str, str]:
        opinions = self._window.match.party.opinions
        return {each.name: each.poles[each.value > NEUTRAL] for each in opinions}

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.key == pygame.K_BACKSPACE and self._earlier:
            self._window.rewind(self._earlier[-1].ticks)
        elif self.is_asking and event.key in (pygame.K_1, pygame.K_2):
            self._answer(TEACHING_STEP if event.key == pygame.K_2 else -TEACHING_STEP)
        elif self.is_asking and event.key == pygame.K_RETURN and self.nudge:
            self._answer(self.nudge)
        else:
            return False
        return True

    def _answer(self, change: float) -> None:
        if self.is_asking:
            gauge = self._gauge
            taught = {"opinion": gauge.name, "pole": gauge.poles[change > 0], "amount": abs(change)}
            self._window.send({"kind": "teach", **taught})
            self._window.send({"kind": "answered"})
            self._window.pace.paused, self.nudge, self._shown_at = False, 0, None

    def _drag(self, share: float) -> None:
        self.nudge = round(round((share * HIGHEST - self._gauge.value) / _NOTCH) * _NOTCH, 2)

    def draw_rewind(self, ui: Ui, column: Rect) -> None:
        if self._earlier and not self._window.watching:
            room = card(ui, column, "REWIND TO", _ROW * len(self._earlier))
            for row, asked in enumerate(self._earlier):
                self._rewind_button(
                    ui, Rect(room.left, room.top + row * _ROW, room.width, 24), asked
                )

    def _rewind_button(self, ui: Ui, area: Rect, asked: Asked) -> None:
        tip = Tip("Rewind", "Go back to this question, and undo all that came after it.")
        rewind = partial(self._window.rewind, asked.ticks)
        ui.button(area, heading(asked.opinion), rewind, tip=tip, size=11)

    def draw(self, ui: Ui, area: Rect) -> None:
        if self.is_asking:
            self._draw_question(ui, self._gauge)
        elif not self._window.match.over:
            text = self._gauge.ask if self._lesson.question else self._instruction()
            self._draw_banner(ui, area, text)

    def _instruction(self) -> str:
        return self._lesson.step.text(set(self._leanings().values()))

    def _draw_banner(self, ui: Ui, area: Rect, text: str) -> None:
        lines = ui.lines(text, _BANNER_WIDTH - 32, 15) if text else ()
        if not lines:
            return
        banner = Rect(0, 0, _BANNER_WIDTH, 20 * len(lines) + 22)
        # It makes way for the window's own notice of a pause.
        banner.midtop = area.centerx, area.top + (46 if self._window.pace.paused else 6)
        ui.box(banner, NIGHT, GOLD, radius=10, alpha=0.93)
        for row, line in enumerate(lines):
            ui.text(line, banner.centerx, banner.top + 19 + 20 * row, 15, WHITE, "centre")
        if self._lesson.progress:
            meter = Rect(banner.left + 14, banner.bottom - 9, banner.width - 28, 4)
            ui.meter(meter, self._lesson.progress, GOLD)

    def _draw_question(self, ui: Ui, gauge: Gauge) -> None:
        lesson, earlier = self._lesson, self._earlier
        if self._shown_at is None:
            self._shown_at = self._window.clock
        width = _PANEL_WIDTH - 2 * _MARGIN
        rows = -(-len(earlier) // _MOST_IN_A_ROW)
        title_height = ui.height(gauge.ask, width, 21)
        panel = ui.dialog(_PANEL_WIDTH, 290 + title_height + (rows * _ROW + 42 if rows else 0))
        left, y = panel.left + _MARGIN, panel.top + 32
        count = sum(step.ask is not None for step in lesson.steps)
        number = f"QUESTION {len(lesson.asked)} OF {count}: {spoken(gauge.name).upper()}"
        ui.text(number, left, y, 11, GOLD, width=width)
        y += 30 + ui.paragraph(gauge.ask, left, y + 14, width, 21, WHITE)
        half = width // 2 - 6
        is_ready = self._window.clock - self._shown_at >= _DEAF_SECONDS
        for index, change in enumerate((-TEACHING_STEP, TEACHING_STEP)):
            area = Rect(left + index * (half + 12), y, half, 46)
            answer = partial(self._answer, change) if is_ready else None
            ui.button(area, gauge.answers[index], answer, key=str(index + 1), colour=GOLD, size=16)
        self._draw_slider(ui, Rect(left, y + 72, width, 130), gauge)
        if earlier:
            y += 214
            ui.fill(Rect(left, y - 8, width, 1), EDGE)
            ui.text("REWIND TO", left, y + 8, 10, MUTED)
            last = "the last question"
            ui.text(last, left + width, y + 8, 11, MUTED, "right")
            ui.keycap("Backspace", left + width - ui.width(last, 11) - 68, y + 8)
            step = width // _MOST_IN_A_ROW
            for index, asked in enumerate(earlier):
                row, column = divmod(index, _MOST_IN_A_ROW)
                area = Rect(left + column * step, y + 22 + row * _ROW, step - 5, 24)
                self._rewind_button(ui, area, asked)

    def _draw_slider(self, ui: Ui, room: Rect, gauge: Gauge) -> None:
        note = "A button tips your companion a little way. Or drag to set exactly how it will play:"
        ui.text(note, room.left, room.top, 12, MUTED, width=room.width)
        value = min(max(gauge.value + self.nudge, 0), HIGHEST)
        low, high = (spoken(pole) for pole in gauge.poles)
        track = Rect(room.left + 84, room.top + 24, room.width - 168, 30)
        ui.text(low, room.left, track.centery, 14, GOLD if value < NEUTRAL else FAINT, width=72)
        colour = GOLD if value > NEUTRAL else FAINT
        ui.text(high, room.right, track.centery, 14, colour, "right", 72)
        ui.fill(Rect(track.centerx, track.top + 4, 1, track.height - 8), MUTED)
        ui.slider(track, "slider", value / HIGHEST, self._drag)
        button = Rect(room.centerx - 100, track.bottom + 18, 200, 34)
        confirm = partial(self._answer, self.nudge) if self.nudge else None
        ui.button(button, f"Set it to {value:.2f}", confirm, key="Enter", size=14)
