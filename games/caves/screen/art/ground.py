"""Rock and floor. The rock is drawn from above, with a face where the floor lies south of it."""

from __future__ import annotations

from random import Random

from ....kit.window import Pen, Tile
from ....kit.window.palette import BONE, INK, LEAF, STONE, TEAL, Colour, darker, lighter, mix
from ....kit.window.pen import Point, arc
from .registry import ART, CRAG, SOIL

_FACE = mix(CRAG, STONE, 0.42)
_FACE_HEIGHT = 0.46
_ROUNDING = 0.4
_EDGE = 0.52
# Clockwise from the bottom right, as `arc` goes.
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


@ART.tile("unseen", joins=True)
def unseen(pen: Pen, tile: Tile) -> None:
    """Beside seen ground it takes that ground's colour, so that the light can fade out over it."""
    sides = [tile.beside(*side) for side in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    if set(tile.around) <= {"unseen"}:
        pen.fill(INK)
    else:
        pen.fill(SOIL if "floor" in sides else CRAG)


@ART.tile("floor", variants=16, joins=True)
def floor(pen: Pen, tile: Tile) -> None:
    random = tile.random()
    pen.fill(SOIL)
    for shade in (darker(SOIL, 0.05), lighter(SOIL, 0.04)):
        x, y = random.uniform(-0.2, 0.2), random.uniform(-0.3, 0.3)
        pen.oval(shade, x, y, random.uniform(0.16, 0.29), random.uniform(0.08, 0.16))
    for _ in range(3):
        pen.disc(
            darker(SOIL, 0.16), random.uniform(-0.45, 0.45), random.uniform(-0.45, 0.45), 0.018
        )
    if tile.beside(0, -1) == "rock":
        left, right = (0.6 if tile.beside(side, -1) == "rock" else 0.3 for side in (-1, 1))
        pen.box(darker(SOIL, 0.22), -left, -0.7, right, -0.36, 0.1)
    _litter(pen, tile, random)


def _litter(pen: Pen, tile: Tile, random: Random) -> None:
    x, y = random.uniform(-0.22, 0.22), random.uniform(-0.15, 0.25)
    is_by_rock = "rock" in tile.around
    if tile.variant in (0, 5):
        for offset, size in ((0, 0.08), (0.14, 0.05)):
            pen.oval(darker(SOIL, 0.28), x + offset, y + 0.03, size * 1.1, size * 0.7)
            pen.oval(mix(SOIL, STONE, 0.6), x + offset, y, size, size * 0.7)
    elif tile.variant == 3:
        crack = (x - 0.2, y - 0.1), (x - 0.05, y - 0.04), (x, y + 0.08), (x + 0.18, y + 0.13)
        pen.line(darker(SOIL, 0.2), 0.025, *crack)
    elif tile.variant in (6, 9) and is_by_rock:
        pen.oval(mix(SOIL, LEAF, 0.35), x, y + 0.05, 0.24, 0.12)
        for offset, height in ((-0.08, 0.14), (0.07, 0.09)):
            pen.line(BONE, 0.035, (x + offset, y + 0.05), (x + offset, y + 0.05 - height))
            pen.shape(TEAL, *arc(x + offset, y + 0.07 - height, 0.075, 0.07, 0.5, 1))
    elif tile.variant == 12 and is_by_rock:
        with pen.moved(x, y, turn=0.5):
            pen.line(mix(BONE, SOIL, 0.3), 0.04, (-0.11, 0), (0.11, 0))
            for end in ((-0.12, -0.025), (-0.12, 0.025), (0.12, -0.025), (0.12, 0.025)):
                pen.disc(mix(BONE, SOIL, 0.3), *end, 0.032)


@ART.tile("rock", variants=4, joins=True)
def rock(pen: Pen, tile: Tile) -> None:
    random = tile.random()
    has_face = tile.beside(0, 1) == "floor"
    pen.fill(SOIL)
    if has_face:
        _mass(pen, tile, darker(SOIL, 0.22), _EDGE + 0.14)
    _mass(pen, tile, darker(CRAG, 0.5), _EDGE)
    lip = _EDGE
    if has_face:
        _mass(pen, tile, darker(_FACE, 0.25), _EDGE - 0.04, 0.035)
        _mass(pen, tile, _FACE, _EDGE - 0.17, 0.035)
        for x in (-0.26, 0.02, 0.27):
            x += random.uniform(-0.06, 0.06)
            pen.line(darker(_FACE, 0.4), 0.03, (x, 0), (x + 0.03, 0.2), (x - 0.02, 0.36))
        lip -= _FACE_HEIGHT
    _mass(pen, tile, lighter(CRAG, 0.24), lip, 0.035)
    _mass(pen, tile, CRAG, lip - 0.06 * has_face, 0.095)
    for shade in (darker(CRAG, 0.14), lighter(CRAG, 0.06)):
        x, y = random.uniform(-0.18, 0.18), random.uniform(-0.22, lip - 0.27)
        pen.shape(
            shade, (x - 0.15, y), (x - 0.04, y - 0.09), (x + 0.14, y - 0.04), (x + 0.06, y + 0.07)
        )


def _mass(pen: Pen, tile: Tile, colour: Colour, bottom: float, inset: float = 0) -> None:
    """The tile's square, drawn in from each side that meets floor and rounded where two do."""
    corners: list[Point] = []
    for quarter, (right, down) in enumerate(_CORNERS):
        open_across, open_down = tile.beside(right, 0) == "floor", tile.beside(0, down) == "floor"
        x = right * (0.5 - inset if open_across else _EDGE)
        y = bottom if down > 0 else -(0.5 - inset if open_down else _EDGE)
        if open_across and open_down:
            across, high = _ROUNDING - inset, min(_ROUNDING - inset, (bottom + 0.5 - inset) / 2)
            middle = x - right * across, y - down * high
            corners += arc(*middle, across, high, quarter / 4, (quarter + 1) / 4)
        else:
            corners.append((x, y))
    pen.shape(colour, *corners)
