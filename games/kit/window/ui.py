"""Panels, text, buttons, sliders and tooltips, declared afresh in each frame.

Positions are in points, which grow with the window: it is always at least `SMALLEST` points.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

import pygame
from pygame import Rect

from . import palette, shapes
from .art import Art, Look, Picture
from .palette import CARD, EDGE, FAINT, GOLD, INK, MUTED, NIGHT, WHITE, Colour
from .pen import Point
from .tips import Tip, draw_tip

SMALLEST = (1200, 700)
LINE_SPACING = 1.35
_NOWHERE = (-1000, -1000)
_ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}


class Control(NamedTuple):
    """A part of the window that takes the mouse. `drag` gets the share of its width."""

    name: str
    area: Rect
    click: Callable[[], object] | None = None
    tip: Tip | None = None
    drag: Callable[[float], object] | None = None


class Ui:
    def __init__(self, surface: pygame.Surface) -> None:
        self.mouse: Point = _NOWHERE
        """In pixels."""
        self._dragged: Control | None = None
        self.controls: list[Control] = []
        """Those of the last finished frame: what the person is looking at."""
        self._drawn: list[Control] = []
        self.tip: Tip | None = None
        """What to say beside the mouse in this frame, unless it is over a control."""
        self.begin(surface)

    def begin(self, surface: pygame.Surface) -> None:
        width, height = surface.get_size()
        self.surface = surface
        self.scale = max(min(width / SMALLEST[0], height / SMALLEST[1]), 0.1)
        self.area = Rect(0, 0, round(width / self.scale), round(height / self.scale))

    def end(self) -> None:
        self.controls, self._drawn = self._drawn, []
        control = self.under_mouse
        tip = control.tip if control else self.tip
        self.tip = None
        if tip is not None:
            draw_tip(self, tip)

    def pixels(self, area: Rect) -> Rect:
        # Each side is rounded, not the size, so that neighbours meet exactly.
        scale = self.scale
        left, top = round(area.left * scale), round(area.top * scale)
        right, bottom = round(area.right * scale), round(area.bottom * scale)
        return Rect(left, top, max(right - left, 1), max(bottom - top, 1))

    def points(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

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

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        yield
        self.surface.set_clip(before)

    def fill(self, area: Rect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(area))

    def box(
        self,
        area: Rect,
        colour: Colour = CARD,
        edge: Colour | None = None,
        radius: float = 8,
        alpha: float = 1,
    ) -> None:
        where = self.pixels(area)
        corner, rim = round(radius * self.scale), max(1, round(1.3 * self.scale))
        if alpha < 1:
            box = shapes.rounded_box(where.size, corner, colour, round(255 * alpha), edge, rim)
        else:
            box = shapes.solid_box(where.size, corner, colour, edge, rim)
        self.surface.blit(box, where)

    def dialog(self, width: int, height: int) -> Rect:
        """Dim the window and put a panel in its middle. Only what is drawn later can be used."""
        self.surface.blit(shapes.veil(self.surface.get_size()), (0, 0))
        self.control(self.area)
        area = Rect(0, 0, width, height)
        area.center = self.area.center
        self.box(area, palette.PANEL, EDGE, radius=14)
        return area

    def width(self, text: str, size: float = 13) -> int:
        return round(shapes.text_width(text, round(size * self.scale)) / self.scale)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 13,
        colour: Colour = WHITE,
        align: Literal["left", "centre", "right"] = "left",
        width: float | None = None,
    ) -> int:
        """One line with its middle at height `y`, cut to `width`. Gives the width that it took."""
        pixels = round(size * self.scale)
        if width is not None:
            text = shapes.shortened(text, pixels, round(width * self.scale) + 1)
        letters = shapes.lettering(text, pixels, colour)
        left = x * self.scale - letters.get_width() * _ALIGNMENTS[align]
        self.surface.blit(letters, (round(left), round(y * self.scale - letters.get_height() / 2)))
        return round(letters.get_width() / self.scale)

    def lines(self, text: str, width: float, size: float = 13) -> tuple[str, ...]:
        return shapes.wrapped(text, round(size * self.scale), round(width * self.scale))

    def height(self, text: str, width: float, size: float = 13) -> int:
        return round(len(self.lines(text, width, size)) * size * LINE_SPACING)

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        width: float,
        size: float = 13,
        colour: Colour = MUTED,
    ) -> int:
        """Wrapped text. Gives the height that it took."""
        for number, line in enumerate(self.lines(text, width, size)):
            self.text(
                line, x, top + (number + 0.5) * size * LINE_SPACING, size, colour, width=width
            )
        return self.height(text, width, size)

    def picture(self, picture: Picture, x: float, y: float, alpha: float = 1) -> None:
        """Centre a sprite on a point."""
        where = picture.image.get_rect(center=(round(x * self.scale), round(y * self.scale)))
        shapes.blit_faded(self.surface, picture.image, where.topleft, alpha)

    def icon(
        self,
        art: Art,
        kind: str,
        x: float,
        y: float,
        size: float,
        state: str = "",
        alpha: float = 1,
    ) -> None:
        """A sprite, drawn as if a tile were `size` points wide."""
        self.picture(art.picture(kind, Look(state), max(round(size * self.scale), 1)), x, y, alpha)

    def meter(self, area: Rect, share: float, colour: Colour) -> None:
        self.box(area, NIGHT, radius=area.height / 2)
        width = round(area.width * min(share, 1))
        if width > 0:
            self.box(Rect(area.topleft, (width, area.height)), colour, radius=area.height / 2)

    def keycap(self, key: str, left: float, y: float) -> int:
        cap = Rect(left, y - 8, max(16, self.width(key, 10) + 8), 16)
        self.box(cap, NIGHT, radius=4)
        self.text(key, cap.left + cap.width / 2, y, 10, MUTED, "centre")
        return cap.width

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
