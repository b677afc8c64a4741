"""The name plate over each named sprite, with a companion's purpose, action and speech."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from .....behaviours import Companion
from .....behaviours.party.requests import Request
from .. import palette
from ..camera import Camera
from ..figures import Figure
from ..palette import INK, MUTED, NIGHT, WHITE
from ..ui import Ui
from .order_menu import draw_tag, tag_width

_WIDEST = 215
_HEIGHT = 32
_NAME_ONLY_HEIGHT = 17
_GAP = 5
_KEYS_WIDTH = 42
_ABOVE_HEAD = 7
# A plate goes no further than this from its owner to get clear of enemies.
_FURTHEST = 60
_SEEN_THROUGH = 215


def _gap(box: Rect, point: tuple[int, int]) -> float:
    x, y = point
    return math.hypot(max(box.left - x, x - box.right, 0), max(box.top - y, y - box.bottom, 0))


def _beside(obstacle: Rect, wanted: Rect) -> Iterator[Rect]:
    for top in (obstacle.top - _GAP - wanted.height, obstacle.bottom + _GAP):
        yield Rect((wanted.left, top), wanted.size)
    for left in (obstacle.left - _GAP - wanted.width, obstacle.right + _GAP):
        yield Rect((left, wanted.top), wanted.size)
        yield Rect((left, obstacle.top), wanted.size)


def free_place(
    wanted: Rect, body: Rect, taken: Sequence[Rect], area: Rect, last: Rect | None
) -> Rect:
    """`wanted`, or else the place in `area` nearest to `body` that covers nothing taken.

    Nearness to the `last` place counts a little too, so that a plate does not flit between two.
    """
    wanted = wanted.clamp(area)
    if wanted.collidelist(taken) < 0:
        return wanted
    places = [place.clamp(area) for each in taken for place in _beside(each, wanted)]
    free = [place for place in places if place.collidelist(taken) < 0]

    def cost(place: Rect) -> float:
        strayed = math.dist(place.center, wanted.center)
        moved = math.dist(place.center, (last or wanted).center)
        return _gap(place, body.center) + (strayed + moved) / 5

    return min(free, key=cost, default=wanted)


class Plate(NamedTuple):
    """`has_the_floor` says that the answer keys would answer this companion."""

    figure: Figure
    colour: palette.Colour
    companion: Companion | None
    doing: str
    has_the_floor: bool
    order: str


class Plates:
    def __init__(self, ui: Ui, camera: Camera) -> None:
        self._ui, self._camera = ui, camera
        self.places: dict[str, Rect] = {}
        """Where each plate was last drawn, speech included, in points."""

    def draw(
        self,
        area: Rect,
        plates: Mapping[str, Plate],
        request: Request | None,
        enemies: Sequence[Figure],
    ) -> None:
        bodies = {name: self._body(plate.figure) for name, plate in plates.items()}
        taken = list(bodies.values())
        if request and request.place:
            x, y, *_ = request.place
            taken.append(self._in_points(x - 0.5, y - 0.5, x + 0.5, y + 0.5))
        wanted = {}
        for name, body in bodies.items():
            # A companion that is out of view keeps its plate, at the edge nearest to it.
            if area.colliderect(body) or plates[name].companion:
                wanted[name] = Rect((0, 0), self._size(name, plates[name]))
                wanted[name].midbottom = body.centerx, body.top - _ABOVE_HEAD
        rivals = [self._body(each) for each in enemies]
        places, inside = {}, area.inflate(-4, -4)
        # Those with room overhead go first, so that no other plate takes it.
        for name in sorted(wanted, key=lambda name: wanted[name].collidelist(taken) >= 0):
            body, last = bodies[name], self.places.get(name)
            reach = wanted[name].union(body).inflate(2 * wanted[name].width, 4 * _FURTHEST)
            near = [each for each in rivals if each.colliderect(reach)]
            place = free_place(wanted[name], body, [*taken, *near], inside, last)
            if near and (
                place.collidelist(taken) >= 0
                or _gap(place, body.center) > _FURTHEST + body.height / 2
            ):
                place = free_place(wanted[name], body, taken, inside, last)
            places[name] = place
            taken.append(places[name])
        self.places = places
        covered = self._covered(rivals)
        for name, place in places.items():
            self._draw_tail(place, bodies[name], plates[name].colour, area)
        for name, place in places.items():
            self._draw_plate(place, name, plates[name])
        self._ui.surface.blits(covered, doreturn=False)

    def _covered(self, enemies: Sequence[Rect]) -> list[tuple[pygame.Surface, Rect]]:
        """In a crowd there is no clear place, so the enemies under a plate show through it."""
        surface, pictures = self._ui.surface, []
        for place in self.places.values():
            for index in place.collidelistall(enemies):
                where = self._ui.pixels(place.clip(enemies[index])).clip(surface.get_rect())
                picture = surface.subsurface(where).copy() if where else pygame.Surface((0, 0))
                picture.set_alpha(_SEEN_THROUGH)
                pictures.append((picture, where))
        return pictures

    def _in_points(self, left: float, top: float, right: float, bottom: float) -> Rect:
        ui, camera = self._ui, self._camera
        left, top = ui.points(camera.to_pixel(left, top))
        right, bottom = ui.points(camera.to_pixel(right, bottom))
        return Rect(left, top, right - left, bottom - top)

    def _body(self, figure: Figure) -> Rect:
        """The room that a sprite and its health bar take."""
        x, y, top = figure.x, figure.y, figure.style.top
        return self._in_points(x - 0.35, y - top - 0.05, x + 0.35, y + 0.4)

    def _size(self, name: str, shown: Plate) -> tuple[int, int]:
        ui, companion = self._ui, shown.companion
        if companion is None:
            return min(ui.width(name, 11) + 14, _WIDEST), _NAME_ONLY_HEIGHT
        first_line = ui.width(name, 12) + 6 + ui.width(companion.purpose, 11)
        speech = companion.speech or ""
        widest = max(first_line, ui.width(shown.doing, 11) + tag_width(ui, shown.order))
        widest += _KEYS_WIDTH if shown.has_the_floor else 0
        width = min(max(widest, ui.width(speech, 12)) + 18, _WIDEST)
        bubble = ui.height(speech, width - 16, 12) + 10 if speech else 0
        return width, _HEIGHT + bubble

    def _draw_tail(self, place: Rect, body: Rect, colour: palette.Colour, area: Rect) -> None:
        ui = self._ui
        tip = Vector2(
            min(
                (body.midtop, body.midbottom, body.midleft, body.midright), key=partial(_gap, place)
            )
        )
        root = Vector2(Rect(tip, (0, 0)).clamp(place.inflate(-16, -8)).topleft)
        if root == tip or not area.colliderect(body):
            return
        side = (tip - root).normalize().rotate(90) * 5
        corners = [corner * ui.scale for corner in (root + side, tip, root - side)]
        pygame.draw.polygon(ui.surface, colour, corners)
        pygame.draw.aalines(ui.surface, colour, True, corners)

    def _draw_plate(self, place: Rect, name: str, shown: Plate) -> None:
        ui, colour, companion = self._ui, shown.colour, shown.companion
        room = place.width - 14
        if companion is None:
            ui.box(place, colour, radius=6)
            ui.text(name, place.centerx, place.centery, 11, INK, "centre", room + 4)
            return
        plate = Rect(place.left, place.bottom - _HEIGHT, place.width, _HEIGHT)
        if companion.speech:
            ui.box(Rect(place.topleft, (place.width, place.height - _HEIGHT + 8)), WHITE, radius=7)
            ui.paragraph(companion.speech, place.left + 8, place.top + 5, place.width - 16, 12, INK)
        if shown.has_the_floor:
            ui.box(plate, palette.mix(NIGHT, palette.BLUE, 0.4), colour, radius=7)
            room -= _KEYS_WIDTH - 2
            ui.keycap("Y", plate.right - _KEYS_WIDTH, plate.centery)
            ui.keycap("N", plate.right - _KEYS_WIDTH + 19, plate.centery)
        else:
            ui.box(plate, NIGHT, colour, radius=7, alpha=0.86)
        left = plate.left + 8
        used = ui.text(name, left, plate.top + 10, 12, colour, width=room) + 6
        ui.text(companion.purpose, left + used, plate.top + 10, 11, MUTED, width=room - used)
        room -= draw_tag(ui, shown.order, left + room, plate.top + 22)
        ui.text(shown.doing, left, plate.top + 23, 11, width=room)
