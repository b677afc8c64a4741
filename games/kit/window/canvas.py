"""Draws on the map, in tiles, frame by frame: for markers, effects and previews."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from . import shapes
from .camera import Camera
from .looks import Look, Picture
from .palette import INK, WHITE, Colour, of_health
from .pen import Point

_PLAIN = Look()


@dataclass
class Canvas:
    """`picture` is an `Art`'s. `clock` is the seconds since the window opened, for pulsing."""

    surface: pygame.Surface
    camera: Camera
    picture: Callable[[str, Look, int, bool, bool], Picture]
    clock: float

    @property
    def pulse(self) -> float:
        """Swells from 0 to 1 and back about once a second."""
        return 0.5 + 0.5 * math.sin(self.clock * 6)

    def _pixels(self, tiles: float) -> int:
        return max(1, round(tiles * self.camera.tile_size))

    def _centred(self, picture: pygame.Surface, x: float, y: float, alpha: float) -> None:
        left, top = self.camera.to_pixel(x, y)
        at = left - picture.get_width() // 2, top - picture.get_height() // 2
        shapes.blit_faded(self.surface, picture, at, alpha)

    def disc(self, colour: Colour, x: float, y: float, radius: float, alpha: float = 1) -> None:
        pixels = self._pixels(radius)
        self._centred(shapes.rounded_box((2 * pixels, 2 * pixels), pixels, colour), x, y, alpha)

    def ring(
        self, colour: Colour, x: float, y: float, radius: float, alpha: float = 1, fill: float = 0
    ) -> None:
        pixels = self._pixels(radius)
        size, rim = (2 * pixels, 2 * pixels), self._pixels(0.05)
        ring = shapes.rounded_box(size, pixels, colour, round(255 * fill), colour, rim)
        self._centred(ring, x, y, alpha)

    def tile(self, colour: Colour, x: float, y: float, alpha: float = 1, fill: float = 0.3) -> None:
        """Highlight one tile."""
        side, corner, rim = self.camera.tile_size, self._pixels(0.16), self._pixels(0.06)
        box = shapes.rounded_box((side, side), corner, colour, round(255 * fill), colour, rim)
        self._centred(box, x, y, alpha)

    def line(self, colour: Colour, width: float, start: Point, end: Point) -> None:
        first = pygame.Vector2(self.camera.to_pixel(*start))
        last = pygame.Vector2(self.camera.to_pixel(*end))
        if first == last:
            return
        side = (last - first).normalize().rotate(90) * (self._pixels(width) - 1) / 2
        corners = [first + side, last + side, last - side, first - side]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, colour, True, corners)

    def dots(self, colour: Colour, start: Point, end: Point) -> None:
        """A trail that creeps toward `end`."""
        first, last = pygame.Vector2(start), pygame.Vector2(end)
        spacing = 0.4
        along = first.distance_to(last) - spacing + self.clock % spacing
        while along > spacing:
            dot = first.move_towards(last, along)
            self.disc(colour, dot.x, dot.y, 0.06)
            along -= spacing

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = WHITE,
        size: float = 0.32,
        alpha: float = 1,
    ) -> None:
        self._centred(shapes.lettering(text, self._pixels(size), colour, True), x, y, alpha)

    def sprite(
        self,
        kind: str,
        x: float,
        y: float,
        look: Look = _PLAIN,
        alpha: float = 1,
        mirrored: bool = False,
        lit: bool = False,
    ) -> None:
        image, left, top = self.picture(kind, look, self.camera.tile_size, mirrored, lit)
        across, down = self.camera.to_pixel(x, y)
        shapes.blit_faded(self.surface, image, (across + left, down + top), alpha)

    def bar(self, x: float, y: float, share: float, colour: Colour | None = None) -> None:
        """A health bar, or with a colour a bar of progress."""
        rim = self._pixels(0.025)
        box = pygame.Rect(0, 0, self._pixels(0.62), self._pixels(0.08))
        box.center = self.camera.to_pixel(x, y)
        pygame.draw.rect(self.surface, INK, box.inflate(2 * rim, 2 * rim), border_radius=2 * rim)
        box.width = math.ceil(box.width * min(max(share, 0), 1))
        pygame.draw.rect(self.surface, colour or of_health(share), box)
