"""Panels, buttons, sliders and tooltips, declared afresh in each frame."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from . import palette, shapes
from .brush import Brush
from .palette import CARD, EDGE, FAINT, GOLD, INK, PANEL, WHITE, Colour
from .pen import Point
from .tips import Tip, draw_tip

_NOWHERE = (-1000, -1000)
_STALEST_SECONDS = 0.1


class Control(NamedTuple):
    """A part of the window that takes the mouse. `drag` gets the share of its width."""

    name: str
    area: Rect
    click: Callable[[], object] | None = None
    tip: Tip | None = None
    drag: Callable[[float], object] | None = None


class Panel(NamedTuple):
    area: Rect
    picture: pygame.Surface
    controls: Sequence[Control]


class Ui(Brush):
    def __init__(self, surface: pygame.Surface) -> None:
        super().__init__(surface)
        self.mouse: Point = _NOWHERE
        """In pixels."""
        self._dragged: Control | None = None
        self.controls: list[Control] = []
        """Those of the last finished frame: what the person is looking at."""
        self._drawn: list[Control] = []
        self.tip: Tip | None = None
        """What to say beside the mouse in this frame, unless it is over a control."""
        self.panels: dict[str, Panel] = {}
        """Each as it was last drawn, the oldest first. One that is not here is drawn afresh."""

    def end(self) -> None:
        self.controls, self._drawn = self._drawn, []
        control = self.under_mouse
        tip = control.tip if control else self.tip
        self.tip = None
        if tip is not None:
            draw_tip(self, tip, self.points(self.mouse))

    def hovers(self, area: Rect) -> bool:
        return self.pixels(area).clip(self.surface.get_clip()).collidepoint(self.mouse)

    @property
    def under_mouse(self) -> Control | None:
        on_top_first = reversed(self.controls)
        return next((each for each in on_top_first if each.area.collidepoint(self.mouse)), None)

    def handle(self, event: pygame.event.Event) -> bool:
        """Whether a control took the event. The release of a button is never taken."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse = event.pos
        if event.type == pygame.WINDOWLEAVE:
            self.mouse = _NOWHERE
        if event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None
        pressed = self.under_mouse if event.type == pygame.MOUSEBUTTONDOWN else None
        if pressed and event.button == pygame.BUTTON_LEFT:
            self._dragged = pressed
            if pressed.click:
                pressed.click()
        if self._dragged and self._dragged.drag:
            track = self._dragged.area
            self._dragged.drag(min(max((self.mouse[0] - track.left) / track.width, 0), 1))
        return pressed is not None

    def control(
        self,
        area: Rect,
        name: str = "",
        click: Callable[[], object] | None = None,
        tip: Tip | None = None,
        drag: Callable[[float], object] | None = None,
    ) -> None:
        """Keep the mouse from what lies beneath `area`."""
        visible = self.pixels(area).clip(self.surface.get_clip())
        self._drawn.append(Control(name, visible, click, tip, drag))

    def panel(self, name: str, area: Rect, draw: Callable[[], object]) -> None:
        """A solid part of the window that `draw` fills, and that need not change in every frame.

        `draw` is called in every frame while the mouse is there, straight after a key or a
        click, and otherwise about ten times a second.
        """
        where = self.pixels(area).clip(self.surface.get_clip())
        is_hovered = where.collidepoint(self.mouse)
        if not is_hovered and (kept := self.panels.get(name)) and kept.area == where:
            self.surface.blit(kept.picture, where)
            self._drawn += kept.controls
            return
        first = len(self._drawn)
        with self.clipped(area):
            self.fill(area, PANEL)
            self.control(area)
            draw()
        self.panels.pop(name, None)
        if not is_hovered:
            picture = self.surface.subsurface(where).copy()
            self.panels[name] = Panel(where, picture, self._drawn[first:])

    def age_panels(self, seconds: float) -> None:
        """They take turns to be drawn, or the busiest frames would be busier still. This drops the
        oldest picture, or after a slow frame as many as keeps them all fresh."""
        due = math.ceil(len(self.panels) * seconds / _STALEST_SECONDS)
        for name in list(self.panels)[:due]:
            del self.panels[name]

    def dialog(self, width: int, height: int) -> Rect:
        """Dim the window and put a panel in its middle. Only what is drawn later can be used."""
        self.surface.blit(shapes.veil(self.surface.get_size()), (0, 0))
        self.control(self.area)
        area = Rect(0, 0, width, height)
        area.center = self.area.center
        self.box(area, PANEL, EDGE, radius=14)
        return area

    def button(
        self,
        area: Rect,
        label: str,
        click: Callable[[], object] | None,
        *,
        key: str = "",
        colour: Colour | None = None,
        tip: Tip | None = None,
        size: float = 12,
    ) -> None:
        """With no `click` it is greyed out. `key` only shows which key does the same."""
        face = colour or palette.mix(CARD, EDGE, 0.55)
        if click and self.hovers(area):
            face = palette.lighter(face, 0.15)
        self.box(area, face if click else CARD, radius=6)
        ink = (INK if colour else WHITE) if click else FAINT
        left = area.left
        if key:
            left += 2 + self.keycap(key, area.left + 5, area.centery)
        self.text(
            label, (left + area.right) / 2, area.centery, size, ink, "centre", area.right - left
        )
        self.control(area, label, click, tip)

    def slider(self, area: Rect, name: str, share: float, drag: Callable[[float], object]) -> None:
        self.meter(Rect(area.left, area.centery - 3, area.width, 6), 1, EDGE)
        knob = Rect(0, 0, 18, 18)
        knob.center = round(area.left + share * area.width), area.centery
        self.box(knob, GOLD, INK, radius=9)
        self.control(area, name, drag=drag)
