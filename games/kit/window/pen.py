"""Draws a picture in tile units, large, and shrinks it for smooth edges at any size."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import pygame

from .palette import INK, Colour

Point = tuple[float, float]

SUPERSAMPLING = 3
PIXELS_PER_OUTLINE_PIXEL = 38
_CORNERS_OF_AN_OVAL = 28


class Pen:
    """The tile runs from -0.5 to 0.5 each way, y downwards. The paper runs out to `reach`."""

    def __init__(self, tile_size: int, reach: float = 0.5) -> None:
        self._tile_size = tile_size
        side = round(2 * reach * tile_size) * SUPERSAMPLING
        self._paper = pygame.Surface((side, side), pygame.SRCALPHA)
        # Complex numbers, so that one product both scales and turns a point.
        self._origin = complex(side / 2, side / 2)
        self._unit = complex(tile_size * SUPERSAMPLING)

    @contextmanager
    def moved(
        self, x: float = 0, y: float = 0, *, turn: float = 0, scale: float = 1
    ) -> Iterator[None]:
        """Draw about another origin, turned clockwise by `turn` radians."""
        before = self._origin, self._unit
        self._origin += complex(x, y) * self._unit
        self._unit *= complex(math.cos(turn), math.sin(turn)) * scale
        yield
        self._origin, self._unit = before

    def fill(self, colour: Colour) -> None:
        self._paper.fill(colour)

    def shape(self, colour: Colour, *corners: Point, alpha: float = 1) -> None:
        points = [self._origin + complex(*corner) * self._unit for corner in corners]
        pixels = [(point.real, point.imag) for point in points]
        if alpha >= 1:
            pygame.draw.polygon(self._paper, colour, pixels)
            return
        # pygame.draw replaces pixels, so a see-through shape needs a sheet of its own.
        sheet = pygame.Surface(self._paper.get_size(), pygame.SRCALPHA)
        area = pygame.draw.polygon(sheet, (*colour, round(255 * alpha)), pixels)
        self._paper.blit(sheet, area, area)

    def oval(
        self, colour: Colour, x: float, y: float, across: float, down: float, alpha: float = 1
    ) -> None:
        """`across` and `down` are its two radii."""
        self.shape(colour, *arc(x, y, across, down), alpha=alpha)

    def disc(self, colour: Colour, x: float, y: float, radius: float, alpha: float = 1) -> None:
        self.oval(colour, x, y, radius, radius, alpha)

    def box(
        self,
        colour: Colour,
        left: float,
        top: float,
        right: float,
        bottom: float,
        rounding: float = 0,
        alpha: float = 1,
    ) -> None:
        centres = (
            (right - rounding, bottom - rounding),
            (left + rounding, bottom - rounding),
            (left + rounding, top + rounding),
            (right - rounding, top + rounding),
        )
        corners: list[Point] = []
        for quarter, (x, y) in enumerate(centres):
            corners += arc(x, y, rounding, rounding, quarter / 4, (quarter + 1) / 4)
        self.shape(colour, *corners, alpha=alpha)

    def line(self, colour: Colour, width: float, *points: Point) -> None:
        """A stroke through `points`, with round ends and joints."""
        for start, end in pairwise(points):
            heading = math.atan2(end[1] - start[1], end[0] - start[0]) / math.tau
            radius = width / 2
            back = arc(*start, radius, radius, heading + 0.25, heading + 0.75)
            front = arc(*end, radius, radius, heading - 0.25, heading + 0.25)
            self.shape(colour, *back, *front)

    def picture(self) -> pygame.Surface:
        side = self._paper.get_width() // SUPERSAMPLING
        return pygame.transform.smoothscale(self._paper, (side, side))

    def outlined(self) -> pygame.Surface:
        """The picture with a line of ink round it, which sets it off from any ground."""
        picture = self.picture()
        shadow = picture.copy()
        shadow.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
        shadow.fill(INK, special_flags=pygame.BLEND_RGB_ADD)
        width = max(1, round(self._tile_size / PIXELS_PER_OUTLINE_PIXEL))
        result = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
        for offset in {(round(x), round(y)) for x, y in arc(0, 0, width, width)}:
            result.blit(shadow, offset)
        result.blit(picture, (0, 0))
        return result


def arc(
    x: float, y: float, across: float, down: float, start: float = 0, end: float = 1
) -> Sequence[Point]:
    """Points round an oval. `start` and `end` are in turns, clockwise from the right."""
    return [(x + across * right, y + down * below) for right, below in _unit_arc(start, end)]


@lru_cache(maxsize=256)
def _unit_arc(start: float, end: float) -> Sequence[Point]:
    steps = max(2, round(_CORNERS_OF_AN_OVAL * abs(end - start)))
    angles = (math.tau * (start + (end - start) * step / steps) for step in range(steps + 1))
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> Sequence[Point]:
    corners = []
    for step in range(2 * points):
        radius, angle = (inner if step % 2 else outer), math.pi * step / points
        corners.append((x + radius * math.sin(angle), y - radius * math.cos(angle)))
    return corners
