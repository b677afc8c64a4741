"""Draws boxes, text and sprites in points, which grow with the window.

The window is always at least `SMALLEST` points.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import pygame
from pygame import Rect

from . import shapes
from .art import Art
from .looks import Look, Picture
from .palette import CARD, MUTED, NIGHT, WHITE, Colour
from .pen import Point

SMALLEST = (1200, 700)
LINE_SPACING = 1.35
_ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}


class Brush:
    def __init__(self, surface: pygame.Surface) -> None:
        self.begin(surface)

    def begin(self, surface: pygame.Surface) -> None:
        width, height = surface.get_size()
        self.surface = surface
        self.scale = max(min(width / SMALLEST[0], height / SMALLEST[1]), 0.1)
        self.area = Rect(0, 0, round(width / self.scale), round(height / self.scale))

    def pixels(self, area: Rect) -> Rect:
        # Each side is rounded, not the size, so that neighbours meet exactly.
        scale = self.scale
        left, top = round(area.left * scale), round(area.top * scale)
        right, bottom = round(area.right * scale), round(area.bottom * scale)
        return Rect(left, top, max(right - left, 1), max(bottom - top, 1))

    def points(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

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
