"""The party's chart in a corner. A click on it sends the player there."""

from collections.abc import Callable

import pygame
from pygame import Rect

from ...kit.window import Tip, Window
from ...kit.window.palette import (
    EDGE,
    GOLD,
    INK,
    LEAF,
    NIGHT,
    ORANGE,
    RED,
    WHITE,
    WOOD,
    Colour,
    darker,
    lighter,
)
from ..world.chart import FLOOR, ROCK
from ..world.expedition import Expedition
from ..world.people import Point
from .art import ART
from .art.registry import CRAG, SOIL

_ROOM = (196, 136)
_PADDING = 5
_MARGIN = 13
_ELBOW_ROOM = 70
# An overlay narrows the map, until the notices at its top would run under this.
_NOTICE_ROOM = 38
_GROUND = {FLOOR: darker(SOIL, 0.3), ROCK: darker(CRAG, 0.15)}
_THINGS = {"tree": LEAF, "mine": GOLD, "tower": ORANGE, "wall": WOOD}
_TIP = Tip("Map", "White marks the edge of the unexplored. Click to go there.")


class Minimap:
    def __init__(self, window: Window, expedition: Expedition, go: Callable[[Point], None]) -> None:
        self._window, self._expedition, self._go = window, expedition, go
        self._size = width, height = expedition.chart.grid.width, expedition.chart.grid.height
        self._scale = min(_ROOM[0] / width, _ROOM[1] / height)
        self.area = Rect(0, 0, width * self._scale, height * self._scale)
        self._tiles = pygame.Surface(self._size)
        self._tiles.fill(NIGHT)
        self._is_on_left = False
        self._painted = [""] * height

    def draw(self, map_area: Rect) -> None:
        ui, expedition, chart = self._window.ui, self._expedition, self._expedition.chart
        self._take_corner(map_area)
        ui.box(self.area.inflate(2 * _PADDING, 2 * _PADDING), NIGHT, EDGE)
        where = ui.pixels(self.area)
        ui.surface.blit(pygame.transform.scale(self._picture(), where.size), where)
        with ui.clipped(self.area):
            self._draw_view()
        for kind in ("house", "spawner"):
            for tile in sorted(chart.by_kind[kind]):
                ui.icon(ART, kind, *self._point(tile), 11)
        for zombie in chart.zombies:
            self._dot(RED, zombie.at, 2)
        for person in reversed(expedition.living):
            self._dot(INK, person.at, 4)
            self._dot(self._window.hud.colour_of(person.name), person.at, 3)
        ui.control(self.area, "Map", self._clicked, None if self._window.watching else _TIP)

    def _take_corner(self, map_area: Rect) -> None:
        """At the cave's edge the player can walk up to it, and it then changes sides."""
        window, inside = self._window, map_area.inflate(-2 * _MARGIN, -2 * _MARGIN)
        if window.hud.inset:
            inside.top += _NOTICE_ROOM
        if self._is_on_left:
            self.area.topleft = inside.topleft
        else:
            self.area.topright = inside.topright
        player = window.ui.points(window.view.camera.to_pixel(*self._expedition.centre.at))
        if self.area.inflate(2 * _ELBOW_ROOM, 2 * _ELBOW_ROOM).collidepoint(player):
            self._is_on_left = player[0] > map_area.centerx

    def _picture(self) -> pygame.Surface:
        chart = self._expedition.chart
        for y, row in enumerate(chart.rows):
            if row != self._painted[y]:
                self._painted[y] = row
                for x, letter in enumerate(row):
                    self._tiles.set_at((x, y), _GROUND.get(letter, NIGHT))
        picture = self._tiles.copy()
        for tile in chart.frontier:
            picture.set_at(tile, lighter(SOIL, 0.8))
        for kind, colour in _THINGS.items():
            for tile in chart.by_kind[kind]:
                picture.set_at(tile, colour)
        return picture

    def _draw_view(self) -> None:
        ui, camera = self._window.ui, self._window.view.camera
        left, top = self._point(camera.to_place(camera.area.topleft))
        right, bottom = self._point(camera.to_place(camera.area.bottomright))
        frame = ui.pixels(Rect(left, top, right - left, bottom - top))
        pygame.draw.rect(ui.surface, darker(WHITE, 0.55), frame, 1)

    def _point(self, at: Point) -> Point:
        area, scale = self.area, self._scale
        return area.left + (at[0] + 0.5) * scale, area.top + (at[1] + 0.5) * scale

    def _dot(self, colour: Colour, at: Point, radius: float) -> None:
        ui, (x, y) = self._window.ui, self._point(at)
        pygame.draw.circle(ui.surface, colour, (x * ui.scale, y * ui.scale), radius * ui.scale)

    def _clicked(self) -> None:
        ui, area = self._window.ui, self.area
        x, y = ui.points(ui.mouse)
        self._go(((x - area.left) / self._scale - 0.5, (y - area.top) / self._scale - 0.5))
