"""Lays out the window, and owns the keys that are the same in every game."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from .. import palette
from ..palette import GOLD, NIGHT, WHITE, Colour
from .dialogs import draw_ending, draw_help, draw_problems
from .plates import Plates
from .requests import Requests
from .sidebar import Sidebar
from .top_bar import draw_top_bar
from .words import spoken

if TYPE_CHECKING:
    from .....behaviours import Companion
    from ..window import Window

TOP_BAR_HEIGHT = 46
SIDEBAR_WIDTH = 262
NOTICE_SECONDS = 3.0
# Long enough to see the last blow land before the end screen covers it.
ENDING_DELAY_SECONDS = 0.8
# A model is often late by a frame or two, which is not worth a word.
LATE_SECONDS = 0.4
# A gap this short is not shown, or a plate would flash "idle" between one job and the next.
_BETWEEN_JOBS_SECONDS = 0.35


class Hud:
    def __init__(self, window: Window) -> None:
        self._window = window
        self.requests = Requests(window)
        self.plates = Plates(window)
        self._sidebar = Sidebar(window)
        self.helping = False
        self.inset = 0
        """The points at the left of the map that an overlay has taken."""
        self._ending_dismissed = False
        self._notice = ("", WHITE)
        self._notice_ends = 0.0
        self._seconds_over = 0.0
        self._seconds_late = 0.0
        self._known_requests: set[int] = set()
        self._last_actions: dict[str, tuple[str, float]] = {}

    @property
    def map_area(self) -> Rect:
        whole, dock = self._window.ui.area, self._window.screen.dock_height
        return Rect(
            self.inset,
            TOP_BAR_HEIGHT,
            whole.width - SIDEBAR_WIDTH - self.inset,
            whole.height - TOP_BAR_HEIGHT - dock,
        )

    def colour_of(self, label: str) -> Colour:
        for companion in self._window.match.party.companions:
            if companion.name == label:
                return palette.of_companion(companion.index)
        return palette.PLAYER

    def doing(self, companion: Companion) -> str:
        if condition := self._window.screen.condition(companion.name):
            return condition
        for request in self.requests.unanswered:
            if request.companion == companion.name:
                return f"asks: {spoken(request.action)}?"
        last, shown_until = self._last_actions.get(companion.name, ("", 0))
        action = companion.action or (last if companion.time < shown_until else "idle")
        return self._window.screen.phrases.get(action, spoken(action))

    def notify(self, text: str, colour: Colour = WHITE) -> None:
        """Show one line at the top of the map for a few seconds."""
        self._notice, self._notice_ends = (text, colour), self._window.clock + NOTICE_SECONDS

    def toggle_help(self) -> None:
        self.helping = not self.helping

    def dismiss_ending(self) -> None:
        self._ending_dismissed = True

    def handle(self, event: pygame.event.Event) -> bool:
        window = self._window
        if event.type == pygame.MOUSEWHEEL and window.pointer is None:
            self._sidebar.scroll(event.y)
            return True
        if event.type != pygame.KEYDOWN:
            return False
        if event.key == pygame.K_ESCAPE and window.match.over and not self.helping:
            self._ending_dismissed = not self._ending_dismissed
            return True
        for keys, act in self._keys().items():
            # The letter typed counts too: many keyboards have no key of its own for "+".
            if event.key in keys or getattr(event, "unicode", None) in keys:
                act()
                return True
        return not self.helping and self.requests.press(event.key)

    def _keys(self) -> dict[tuple[int | str, ...], Callable[[], None]]:
        window = self._window
        return {
            (pygame.K_F1, pygame.K_h): self.toggle_help,
            (pygame.K_p, pygame.K_PAUSE): window.toggle_pause,
            (pygame.K_m,): window.toggle_sound,
            (pygame.K_PERIOD, "."): window.step,
            (pygame.K_EQUALS, pygame.K_KP_PLUS, "+"): partial(window.pace.change_speed, 1),
            (pygame.K_MINUS, pygame.K_KP_MINUS, "-"): partial(window.pace.change_speed, -1),
            (pygame.K_F5,): window.restart,
        }

    def ticked(self) -> None:
        window = self._window
        requests = {request.id for request in window.match.party.requests}
        if requests - self._known_requests and not window.watching:
            window.speaker.play("request")
        self._known_requests = requests
        for each in window.match.party.companions:
            if each.action:
                self._last_actions[each.name] = (each.action, each.time + _BETWEEN_JOBS_SECONDS)
        if window.match.over:
            window.speaker.play("ended")

    def draw(self, seconds: float) -> None:
        window, ui, area = self._window, self._window.ui, self.map_area
        self._seconds_over += seconds if window.match.over else 0
        self._seconds_late = 0 if window.match.ready else self._seconds_late + seconds
        with ui.clipped(area):
            self.plates.draw(area)
            self._draw_notice(area)
        top_bar = Rect(0, 0, ui.area.width, TOP_BAR_HEIGHT)
        ui.panel("top bar", top_bar, partial(draw_top_bar, window, top_bar))
        sidebar = Rect(area.topright, (SIDEBAR_WIDTH, ui.area.height - area.top))
        ui.panel("sidebar", sidebar, partial(self._sidebar.draw, sidebar))
        if window.screen.dock_height:
            dock = Rect(0, area.bottom, area.right, window.screen.dock_height)
            ui.panel("dock", dock, partial(window.screen.draw_dock, ui, dock))
        window.screen.draw_hud(ui, area)
        if window.problems:
            draw_problems(window)
        elif self.helping:
            draw_help(window)
        elif self._seconds_over > ENDING_DELAY_SECONDS and not self._ending_dismissed:
            draw_ending(window)

    def _status(self) -> tuple[str, Colour]:
        window = self._window
        if window.clock < self._notice_ends:
            return self._notice
        if self._ending_dismissed:
            return "The match is over. F5 plays again, and Esc shows the result.", GOLD
        if window.pace.paused:
            return f"Paused after {window.match.ticks} ticks. P resumes, and the . key steps.", GOLD
        if self._seconds_late > LATE_SECONDS:
            return "The companions are learning…", WHITE
        if window.view.scene is None:
            return "This game has no scene to show.", WHITE
        return "", WHITE

    def _draw_notice(self, area: Rect) -> None:
        ui = self._window.ui
        text, colour = self._status()
        if text:
            pill = Rect(0, 0, min(ui.width(text, 14) + 32, area.width), 30)
            pill.midtop = area.centerx, area.top + 10
            ui.box(pill, NIGHT, colour, radius=15, alpha=0.92)
            ui.text(text, pill.centerx, pill.centery, 14, colour, "centre", pill.width - 20)
