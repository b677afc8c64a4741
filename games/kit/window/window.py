"""One match in the window: events in, ticks when they are due, a frame out."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import pygame

from ....engine.contract import Game, Input
from ....engine.reading import LoadError, Problem
from ..level import bounds_of
from ..match import Match
from . import display
from .appearance import Appearance
from .canvas import Canvas
from .hud.hud import Commands, Hud
from .hud.seat import Seat
from .pace import LONGEST_FRAME_SECONDS, Pace
from .palette import NIGHT
from .pen import Point
from .rewinding import Past
from .sounds import Speaker
from .ui import Ui
from .view import View

_ANSWERED_AT_ONCE = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)


class Window:
    """`new_match()` makes a match. To rewind one that has no snapshot to go back to, it is called
    as `new_match(seed=...)`."""

    def __init__(
        self,
        surface: pygame.Surface,
        new_match: Callable[..., Match],
        overlays: Sequence[Overlay] = (),
        to_menu: Callable[[], None] | None = None,
    ) -> None:
        self._to_menu = to_menu
        self._new_match = new_match
        self.overlays = overlays
        self.ui = Ui(surface)
        self.speaker = Speaker()
        self.clock = 0.0
        self.open = True
        self.held: set[int] = set()
        """The keys that are down."""
        self.buttons: set[int] = set()
        """The mouse buttons that were pressed on the map and are still down."""
        self._begin(new_match())

    def _begin(self, match: Match, past: Past | None = None) -> None:
        self.match = match
        self.pace = Pace(match.game.ticks_per_second)
        self.pending: list[Input] = []
        """What the next tick will be given."""
        self._past = past or Past(match)
        self.problems: list[Problem] = []
        """Why the last restart failed. The old match is closed, and stays on show."""
        self.ui.panels.clear()
        self.screen = screen_of(match.game)(self)
        self.view = View(self.screen, bounds_of(match.level))
        ways_out = {"Menu": self._leave_for_menu} if self._to_menu else {}
        commands = Commands(self.step, self.restart, {**ways_out, "Quit": self.close})
        seat = Seat(match, self.screen, self.view, self.ui, self.speaker, self.pending)
        self.hud = Hud(seat, self.pace, commands)
        if match.scene is not None:
            self.view.take(match.scene)

    @property
    def watching(self) -> bool:
        """Whether a bot is the player."""
        return self.match.player is not None

    @property
    def canvas(self) -> Canvas:
        return Canvas(self.ui.surface, self.view.camera, self.screen.art.picture, self.clock)

    @property
    def pointer(self) -> Point | None:
        """The place under the mouse, in tiles; None while it is off the map, over a control or
        placing an order."""
        camera = self.view.camera
        if (
            self.hud.orders.picking
            or self.ui.under_mouse
            or not camera.area.collidepoint(self.ui.mouse)
        ):
            return None
        return camera.to_place(self.ui.mouse)

    def send(self, given: Input) -> None:
        self.pending.append(given)

    def replace_match(self, make: Callable[[], Match]) -> bool:
        """The files are read again, and a designer may have left a mistake in one."""
        self.match.close()
        try:
            match = make()
        except LoadError as error:
            self.problems = error.problems
            return False
        self._begin(match)
        return True

    def restart(self) -> None:
        self.replace_match(self._new_match)

    def rewind(self, ticks: int) -> None:
        """Go back to when `match.ticks` was `ticks`, by playing the same inputs again."""
        inputs, ticks = self._past.inputs, min(ticks, self.match.ticks)
        if self.problems or not self._past.go_to_snapshot(ticks):
            seed = self.match.setup.seed
            if not self.replace_match(lambda: self._new_match(seed=seed)):
                return
        self._past.play(inputs, ticks)
        self._begin(self.match, self._past)

    def close(self) -> None:
        self.open = False

    def _leave_for_menu(self) -> None:
        if self._to_menu:
            self._to_menu()
        self.close()

    def step(self) -> None:
        """Pause, one tick further on."""
        self.pace.paused = True
        if self._can_tick():
            self._tick()
            self.pace.between = 1

    def frame(self, seconds: float) -> None:
        """Handle the waiting events, let `seconds` pass, and draw."""
        for event in pygame.event.get():
            self._handle(event)
        if self.hud.learned.is_sending and self._can_tick():
            self._tick()
        has_saved = self._past.get_ahead()  # here it falls on a frame that has no tick, as a rule
        self.pace.run(seconds, self._can_tick, self._tick)
        self.pace.is_busy |= has_saved
        self.draw(display.current(), min(seconds, LONGEST_FRAME_SECONDS))
        pygame.display.flip()

    def _handle(self, event: pygame.event.Event) -> None:
        self._note_held(event)
        if event.type in _ANSWERED_AT_ONCE:
            self.ui.panels.clear()
        if event.type == pygame.QUIT:
            self.close()
        if any(overlay.handle(self, event) for overlay in self.overlays):
            return
        if self.ui.handle(event) or self.hud.handle_first(event):
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.buttons.add(event.button)
        if self.hud.handle(event, is_over_map=self.pointer is not None):
            return
        playing = not (self.watching or self.match.over or self.hud.helping)
        if playing and self.screen.handle(event):
            return
        if event.type == pygame.KEYDOWN:
            self.hud.press_spare(event.key)

    def _note_held(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.buttons.discard(event.button)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
            self.buttons.clear()

    def _can_tick(self) -> bool:
        held_up = self.hud.holds_time or self.problems or self.screen.holds_time
        return self.match.ready and not self.match.over and not held_up

    def _tick(self) -> None:
        self._past.keep_up()
        inputs = self.pending.copy()
        self.pending.clear()
        if not self.watching:
            inputs += self.screen.inputs()
        for overlay in self.overlays:
            inputs += overlay.inputs(self)
        if inputs:
            self._past.inputs[self.match.ticks] = inputs
        self.match.step(inputs)
        if (scene := self.match.scene) is not None:
            self.view.take(scene)
            self.screen.ticked(scene)
            for effect in scene.effects:
                self.speaker.play(effect.kind)
        self.hud.ticked()
        # Every overlay is asked, since each may need to see each tick.
        if sum(overlay.pauses(self) for overlay in self.overlays):
            self.pace.paused = True

    def draw(self, surface: pygame.Surface, seconds: float = 0) -> None:
        """With no `seconds` it is a still, and no panel is kept from an earlier frame."""
        self.clock += seconds
        view, ui = self.view, self.ui
        ui.begin(surface)
        if not seconds:
            ui.panels.clear()
        elif not self.pace.is_busy:
            ui.age_panels(seconds)
        view.advance(seconds, self.pace)
        view.aim(ui.pixels(self.hud.map_area), seconds)
        companions = {each.name: each.index for each in self.match.party.companions}
        canvas = self.canvas
        with ui.clipped(self.hud.map_area):
            if view.scene is None:
                surface.fill(NIGHT)
            view.draw_ground(canvas, companions)
            for overlay in self.overlays:
                overlay.draw_under(self)
            self.hud.requests.draw_tiles(canvas)
            view.draw_figures(canvas, companions)
            self.hud.orders.draw_flags(canvas)
            self.hud.requests.point_at_first(canvas, view.labelled())
        self.hud.draw(seconds, self.problems, bool(self.overlays))
        for overlay in self.overlays:
            overlay.draw(self)
        ui.end()


class Screen(Appearance):
    """A game's look and controls. `Playable.screen` returns a subclass; each match gets one.

    As it stands, it shows any scene in plain shapes.
    """

    def __init__(self, window: Window) -> None:
        self.window = window
        self._match = window.match


class Overlay:
    """A tool's layer above any game. F3 and Tab are kept free for it."""

    def handle(self, window: Window, event: pygame.event.Event) -> bool:
        """Sees each event first, and says if it was used."""
        return False

    def inputs(self, window: Window) -> Sequence[Input]:
        """Asked before each tick."""
        return ()

    def pauses(self, window: Window) -> bool:
        """Asked after each tick; True pauses the match there."""
        return False

    def draw_under(self, window: Window) -> None:
        """Draw on the ground with `window.canvas`, beneath the standing sprites."""

    def draw(self, window: Window) -> None:
        """Draw above all else, with `window.canvas` and `window.ui`."""


def screen_of(game: Game) -> type[Screen]:
    playable = game.playable() if game.playable else None
    return playable.screen() if playable and playable.screen else Screen
