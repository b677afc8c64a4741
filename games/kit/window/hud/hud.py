"""Lays out the window, and owns the keys that are the same in every game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from .....behaviours import Companion
from .....engine.contract import Scene
from .....engine.reading import Problem
from ..pace import Pace
from ..palette import GOLD, NIGHT, WHITE, Colour
from .dialogs import draw_ending, draw_help, draw_problems, help_keys
from .plates import Plate, Plates
from .seat import Seat
from .sidebar import Sidebar
from .top_bar import draw_time_buttons
from .words import spoken

TOP_BAR_HEIGHT = 46
SIDEBAR_WIDTH = 262
# Long enough to see the last blow land before the end screen covers it.
ENDING_DELAY_SECONDS = 0.8
# A model is often late by a frame or two, which is not worth a word.
LATE_SECONDS = 0.4
# A gap this short is not shown, or a plate would flash "idle" between one job and the next.
_BETWEEN_JOBS_SECONDS = 0.35


class Commands(NamedTuple):
    """What the HUD may have the window do. `ways_out` leave the match, and are by label."""

    step: Callable[[], None]
    restart: Callable[[], None]
    ways_out: Mapping[str, Callable[[], None]]


class Hud:
    def __init__(self, seat: Seat, pace: Pace, commands: Commands) -> None:
        self._seat, self._pace, self._commands = seat, pace, commands
        self._ui, self._match, self._screen = seat.ui, seat.match, seat.screen
        self.notify, self.colour_of = seat.notify, seat.colour_of
        self._sidebar = sidebar = Sidebar(seat)
        self.requests, self.orders, self.learned = sidebar.requests, sidebar.orders, sidebar.learned
        self.plates = Plates(seat.ui, seat.view.camera)
        self.helping = False
        self.inset = 0
        """The points at the left of the map that an overlay has taken."""
        self._ending_dismissed = False
        self._seconds_over = self._seconds_late = 0.0
        self._known_requests: set[int] = set()
        self._last_actions: dict[str, tuple[str, str, float]] = {}

    @property
    def map_area(self) -> Rect:
        whole, dock = self._ui.area, self._screen.dock_height
        return Rect(
            self.inset,
            TOP_BAR_HEIGHT,
            whole.width - SIDEBAR_WIDTH - self.inset,
            whole.height - TOP_BAR_HEIGHT - dock,
        )

    def doing(self, companion: Companion) -> str:
        if condition := self._screen.condition(companion.name):
            return condition
        for request in self.requests.unanswered:
            if request.companion == companion.name:
                return f"asks: {self._screen.wording(request.action, request.place).lower()}?"
        last, purpose, shown_until = self._last_actions.get(companion.name, ("", "", 0))
        is_between_jobs = companion.time < shown_until and companion.purpose in ("", purpose)
        action = companion.action or (last if is_between_jobs else "idle")
        return self._screen.phrases.get(action, spoken(action))

    def announce(self, scene: Scene, news: Mapping[str, tuple[str, Colour]]) -> None:
        """`news` words the effects that deserve a notice. A bot's refusals are its own affair."""
        for effect in scene.effects:
            if effect.kind in news and not (effect.kind == "refused" and self._match.player):
                text, colour = news[effect.kind]
                self.notify(text.format(effect.text), colour)

    def toggle_help(self) -> None:
        self.helping = not self.helping
        self.orders.close()

    def dismiss_ending(self) -> None:
        self._ending_dismissed = True

    def handle_first(self, event: pygame.event.Event) -> bool:
        """Asked before all else, since a click that places an order must not also fire a shot."""
        if self.helping:
            return False
        is_ordering = not (self.learned.is_open or self._match.over)
        return (is_ordering and self.orders.handle(event)) or self.learned.handle(event)

    @property
    def covers_map(self) -> bool:
        return self.helping or self.learned.is_open

    @property
    def holds_time(self) -> bool:
        return self.covers_map and not self.learned.is_sending

    @property
    def _help_keys(self) -> list[str]:
        return ["F1"] if "h" in self.orders.shortcuts else ["H", "F1"]

    def handle(self, event: pygame.event.Event, is_over_map: bool) -> bool:
        if event.type == pygame.MOUSEWHEEL and not is_over_map:
            self._sidebar.scroll(event.y)
            return True
        if event.type != pygame.KEYDOWN:
            return False
        if event.key == pygame.K_ESCAPE and self._match.over and not self.helping:
            self._ending_dismissed = not self._ending_dismissed
            return True
        for keys, act in self._keys().items():
            # The letter typed counts too: many keyboards have no key of its own for "+".
            if event.key in keys or getattr(event, "unicode", None) in keys:
                act()
                return True
        return not self.helping and self.requests.press(event.key)

    def press_spare(self, key: int) -> None:
        """For a key that the game's own screen has no use for."""
        if key == pygame.K_ESCAPE:
            self.toggle_help()
        elif not self.helping and not self._sidebar.correcting.press(key):
            self._sidebar.independence.press(key)

    def _keys(self) -> dict[tuple[int | str, ...], Callable[[], None]]:
        return {
            (pygame.K_F1, pygame.K_h): self.toggle_help,
            (pygame.K_p, pygame.K_PAUSE): self._pace.toggle_pause,
            (pygame.K_m,): self._seat.speaker.toggle,
            (pygame.K_PERIOD, "."): self._commands.step,
            (pygame.K_EQUALS, pygame.K_KP_PLUS, "+"): partial(self._pace.change_speed, 1),
            (pygame.K_MINUS, pygame.K_KP_MINUS, "-"): partial(self._pace.change_speed, -1),
            (pygame.K_F2,): self._commands.restart,
        }

    def ticked(self) -> None:
        requests = {request.id for request in self._match.party.requests}
        if requests - self._known_requests and self._match.player is None:
            self._seat.speaker.play("request")
        self._known_requests = requests
        self._sidebar.correcting.ticked()
        for agent in self._match.runtime.agents:
            each = Companion(agent)
            until, last = each.time + _BETWEEN_JOBS_SECONDS, self._last_actions.get(each.name)
            if each.action:
                self._last_actions[each.name] = (each.action, each.purpose, until)
            elif last and each.time < last[2] and agent.waits_to_ask:
                self._last_actions[each.name] = (*last[:2], until)
        if self._match.over:
            self._seat.speaker.play("ended")
            self.orders.close()

    def draw(self, seconds: float, problems: Sequence[Problem], has_overlay: bool) -> None:
        ui, match, screen, area = self._ui, self._match, self._screen, self.map_area
        self._seat.notice_lasts -= seconds
        self._seconds_over += seconds if match.over else 0
        self._seconds_late = 0 if match.ready else self._seconds_late + seconds
        doing = {each.name: self.doing(each) for each in match.party.companions}
        with ui.clipped(area):
            self._draw_plates(area, doing)
            self._draw_notice(area)
        top_bar = Rect(0, 0, ui.area.width, TOP_BAR_HEIGHT)
        ui.panel("top bar", top_bar, partial(self._draw_top_bar, top_bar))
        side = Rect(area.topright, (SIDEBAR_WIDTH, ui.area.height - area.top))
        ui.panel("sidebar", side, partial(self._sidebar.draw, side, doing))
        if screen.dock_height:
            dock = Rect(0, area.bottom, area.right, screen.dock_height)
            ui.panel("dock", dock, partial(screen.draw_dock, ui, dock))
        screen.draw_hud(ui, area)
        self.orders.draw_menu(area)
        restart = self._commands.restart
        out = [(label, click, "") for label, click in self._commands.ways_out.items()]
        if problems:
            draw_problems(ui, problems, [("Try again", restart, "F2"), *out])
        elif self.helping:
            own = ("Carry on", self.toggle_help, "Esc"), ("Restart", restart, "F2")
            keys = help_keys(self.orders.help_keys(), "  ".join(self._help_keys), has_overlay)
            draw_help(ui, screen, match.game, keys, [*own, *out])
        elif self.learned.is_open:
            self.learned.draw()
        elif self._seconds_over > ENDING_DELAY_SECONDS and not self._ending_dismissed:
            own = ("Play again", restart, "F2"), ("See the map", self.dismiss_ending, "")
            draw_ending(ui, *screen.ending(), match.party.companions, [*own, *out])

    def _draw_plates(self, area: Rect, doing: Mapping[str, str]) -> None:
        companions = {each.name: each for each in self._match.party.companions}
        request = next(iter(self.requests.unanswered), None)
        asker = request.companion if request and self._match.player is None else None
        orders = self.orders.labels
        plates = {
            name: Plate(
                figure,
                self.colour_of(name),
                companions.get(name),
                doing.get(name, ""),
                name == asker,
                orders.get(name, ""),
            )
            for name, figure in self._seat.view.labelled().items()
        }
        self.plates.draw(area, plates, request, self._seat.view.enemies())

    def _draw_top_bar(self, area: Rect) -> None:
        room = draw_time_buttons(
            self._ui, area, self._pace, self._seat.speaker, self.toggle_help, self._help_keys[0]
        )
        with self._ui.clipped(room):
            self._screen.draw_stats(self._ui, room.inflate(-24, 0).move(2, 0))

    def _status(self) -> tuple[str, Colour]:
        if self.orders.prompt:
            return self.orders.prompt, GOLD
        if self._seat.notice_lasts > 0:
            return self._seat.notice
        if self._ending_dismissed:
            return "The match is over. F2 plays again, and Esc shows the result.", GOLD
        if self._pace.paused:
            return f"Paused after {self._match.ticks} ticks. P resumes, and the . key steps.", GOLD
        if self._seconds_late > LATE_SECONDS:
            return "The companions are learning…", WHITE
        if self._seat.view.scene is None:
            return "This game has no scene to show.", WHITE
        return "", WHITE

    def _draw_notice(self, area: Rect) -> None:
        ui = self._ui
        text, colour = self._status()
        if text:
            pill = Rect(0, 0, min(ui.width(text, 14) + 32, area.width), 30)
            pill.midtop = area.centerx, area.top + 10
            ui.box(pill, NIGHT, colour, radius=15, alpha=0.92)
            ui.text(text, pill.centerx, pill.centery, 14, colour, "centre", pill.width - 20)
