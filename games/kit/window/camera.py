"""Which part of the map is in view, and how large its tiles are."""

from __future__ import annotations

import math

import pygame

from .pen import Point

SMALLEST_TILE = 4
LARGEST_TILE = 160
# The share of the way to its focus that the camera still has to go after a second.
_LAG = 0.002


class Camera:
    def __init__(self) -> None:
        self.area = pygame.Rect(0, 0, 1, 1)
        self.tile_size = SMALLEST_TILE
        self.origin = (0, 0)
        """The pixel at the top left corner of tile (0, 0)."""
        self._centre: Point | None = None

    def fit(self, area: pygame.Rect, tiles: pygame.Rect, margin: float = 0) -> None:
        """Show all of `tiles`, with `margin` tiles to spare on each side."""
        size = min(
            area.width / (tiles.width + 2 * margin), area.height / (tiles.height + 2 * margin)
        )
        self._look(area, size, _middle(tiles))

    def follow(
        self,
        area: pygame.Rect,
        tiles: pygame.Rect,
        tiles_down: float,
        focus: Point | None,
        seconds: float,
    ) -> None:
        """Glide after `focus`, stopping at the map's edges. With no focus, stay put."""
        size = max(SMALLEST_TILE, int(area.height / tiles_down))
        focus = focus or self._centre or (tiles.x + tiles.width / 2, tiles.y + tiles.height / 2)
        x = tiles.x + _within(focus[0] - tiles.x, tiles.width, area.width / size)
        y = tiles.y + _within(focus[1] - tiles.y, tiles.height, area.height / size)
        if self._centre is not None:
            left = _LAG**seconds
            x, y = x + (self._centre[0] - x) * left, y + (self._centre[1] - y) * left
        self._look(area, size, (x, y))

    def _look(self, area: pygame.Rect, tile_size: float, centre: Point) -> None:
        self.area, self._centre = area, centre
        self.tile_size = min(max(int(tile_size), SMALLEST_TILE), LARGEST_TILE)
        self.origin = (
            round(area.centerx - (centre[0] + 0.5) * self.tile_size),
            round(area.centery - (centre[1] + 0.5) * self.tile_size),
        )

    def to_pixel(self, x: float, y: float) -> tuple[int, int]:
        size = self.tile_size
        return (
            self.origin[0] + round(x * size) + size // 2,
            self.origin[1] + round(y * size) + size // 2,
        )

    def to_place(self, pixel: Point) -> Point:
        size = self.tile_size
        return (pixel[0] - self.origin[0]) / size - 0.5, (pixel[1] - self.origin[1]) / size - 0.5

    def to_tile(self, pixel: Point) -> tuple[int, int]:
        x, y = self.to_place(pixel)
        return math.floor(x + 0.5), math.floor(y + 0.5)


def _middle(tiles: pygame.Rect) -> Point:
    return tiles.x + (tiles.width - 1) / 2, tiles.y + (tiles.height - 1) / 2


def _within(middle: float, length: int, seen: float) -> float:
    if seen >= length:
        return (length - 1) / 2
    return min(max(middle, (seen - 1) / 2), length - (seen + 1) / 2)
