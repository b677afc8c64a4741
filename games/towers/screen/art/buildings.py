"""Towers of each speciality, walls and trenches.

A state is words: a tower's speciality, the sides on which a wall or trench meets another, and
"weak" for one that wants repair.
"""

from __future__ import annotations

import math

from ....kit.window import Look, Pen
from ....kit.window.palette import (
    BLUE,
    EARTH,
    GOLD,
    ICE,
    INK,
    LIME,
    ORANGE,
    RED,
    SAND,
    SLATE,
    STONE,
    WHITE,
    WOOD,
    Colour,
    darker,
    lighter,
    mix,
)
from ....kit.window.pen import arc
from .registry import ART

SIDES = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
CORNERS = {"NE": (1, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1)}
SPECIALITY_COLOURS = {"plain": WHITE, "damage": RED, "range": LIME, "slow": ICE, "area": ORANGE}
IRON = darker(SLATE, 0.35)
MASONRY = mix(STONE, SAND, 0.4)
_FOOT = 0.3


def _shaft(pen: Pen, stone: Colour, half: float, top: float, band: Colour | None = None) -> None:
    """A round body of masonry, lit from the left."""
    curve = half * 0.42
    pen.shape(stone, (-half, top), (half, top), *arc(0, _FOOT, half + 0.03, curve, 0, 0.5))
    shade = arc(0, _FOOT, half + 0.03, curve, 0, 0.19)
    pen.shape(darker(stone, 0.22), (half * 0.4, top), (half, top), *shade)
    for y in (0.17, 0.02):
        if y > top + 0.1:
            pen.line(darker(stone, 0.3), 0.018, *arc(0, y, half, curve, 0.03, 0.47))
    if band:
        pen.line(band, 0.1, *arc(0, top + 0.15, half - 0.03, curve, 0.02, 0.48))
    pen.box(INK, -0.06, _FOOT - 0.03, 0.06, _FOOT + curve, 0.05)


def _battlements(pen: Pen, stone: Colour, half: float, top: float) -> None:
    pen.oval(lighter(stone, 0.15), 0, top, half, half * 0.55)
    pen.oval(darker(stone, 0.35), 0, top, half * 0.75, half * 0.38)
    for x, y in arc(0, top, half * 0.88, half * 0.47)[2::4]:
        pen.box(lighter(stone, 0.35), x - 0.05, y - 0.08, x + 0.05, y + 0.03, 0.01)


def _barrel(pen: Pen, y: float, angle: float, length: float, width: float, colour: Colour) -> None:
    tip = length * math.cos(angle), y + length * math.sin(angle) * 0.7
    pen.line(IRON, width, (0, y), tip)
    pen.disc(colour, *tip, width * 0.6)
    pen.disc(INK, *tip, width * 0.32)
    pen.disc(IRON, 0, y, width * 0.85)
    pen.disc(colour, -0.01, y - 0.02, width * 0.5)


def _plain(pen: Pen, angle: float) -> None:
    _shaft(pen, STONE, 0.28, -0.17)
    _battlements(pen, STONE, 0.34, -0.19)
    _barrel(pen, -0.33, angle, 0.34, 0.16, mix(GOLD, WOOD, 0.4))


def _damage(pen: Pen, angle: float) -> None:
    for side in (-1, 1):
        pen.shape(RED, (side * 0.26, -0.1), (side * 0.47, -0.5), (side * 0.2, -0.3))
    _shaft(pen, lighter(SLATE, 0.1), 0.33, -0.17, RED)
    _battlements(pen, SLATE, 0.38, -0.19)
    _barrel(pen, -0.31, angle, 0.4, 0.21, RED)


def _range(pen: Pen, angle: float) -> None:
    _shaft(pen, lighter(STONE, 0.3), 0.2, -0.4, LIME)
    pen.box(WOOD, -0.28, -0.44, 0.28, -0.33, 0.03)
    pen.box(darker(WOOD, 0.55), -0.19, -0.58, 0.19, -0.43)
    tip = 0.47 * math.cos(angle), -0.48 + 0.25 * math.sin(angle)
    pen.line(GOLD, 0.07, (0, -0.48), tip)
    pen.shape(LIME, (-0.31, -0.56), (0, -0.92), (0.31, -0.56))
    pen.shape(darker(LIME, 0.25), (0.07, -0.56), (0, -0.92), (0.31, -0.56))


def _slow(pen: Pen, angle: float) -> None:
    frost = mix(STONE, ICE, 0.55)
    _shaft(pen, frost, 0.28, 0)
    pen.oval(WHITE, 0, 0, 0.33, 0.16)
    for lean, size in ((-0.6, 0.58), (0.6, 0.62), (0, 1)):
        with pen.moved(lean * 0.15, 0.04, turn=lean, scale=size):
            pen.shape(mix(ICE, BLUE, 0.5), (0, 0), (0.18, -0.45), (0, -0.78))
            pen.shape(lighter(ICE, 0.3), (0, 0), (-0.18, -0.45), (0, -0.78))


def _area(pen: Pen, angle: float) -> None:
    brick = mix(WOOD, STONE, 0.3)
    _shaft(pen, brick, 0.39, 0.04)
    pen.oval(lighter(brick), 0, 0.04, 0.43, 0.21)
    x, y = 0.1 * math.cos(angle), -0.33 + 0.04 * math.sin(angle)
    pen.disc(IRON, 0, -0.1, 0.28)
    pen.disc(lighter(IRON, 0.2), -0.12, -0.08, 0.07)
    pen.oval(ORANGE, x, y, 0.28, 0.17)
    pen.oval(INK, x, y, 0.19, 0.1)
    pen.oval(GOLD, x, y + 0.03, 0.1, 0.045)


_TOWERS = {"damage": _damage, "range": _range, "slow": _slow, "area": _area}


def _scaffold(pen: Pen) -> None:
    timber = lighter(WOOD, 0.25)
    for x in (-0.36, 0.36):
        pen.line(timber, 0.055, (x, 0.42), (x, -0.18))
    pen.line(timber, 0.05, (-0.42, -0.04), (0.42, -0.04))
    pen.line(timber, 0.05, (-0.36, 0.36), (0.36, -0.04))


@ART.sprite("tower", angles=16, shadow=0.42, top=-0.46, reach=1.1)
def tower(pen: Pen, look: Look) -> None:
    words = look.state.split() or [""]
    with pen.moved(0, -0.03, scale=1.08):
        _TOWERS.get(words[0], _plain)(pen, look.angle)
    if "weak" in words:
        _scaffold(pen)


def _rampart(pen: Pen, top: float, bottom: float) -> None:
    """A stretch that runs north and south, seen from above."""
    pen.box(mix(MASONRY, SLATE, 0.45), -0.27, top, 0.27, bottom)
    pen.box(darker(MASONRY, 0.12), -0.13, top, 0.13, bottom)
    for step in range(-3, 2):
        y = step / 3 + 0.03
        for x in (-0.23, 0.23) if top <= y <= bottom - 0.1 else ():
            pen.box(darker(MASONRY, 0.4), x - 0.09, y + 0.1, x + 0.09, y + 0.24)
            pen.box(lighter(MASONRY, 0.4), x - 0.09, y, x + 0.09, y + 0.17)


def _brickwork(pen: Pen, left: float, right: float) -> None:
    """A stretch that runs east and west, seen from the front."""
    pen.box(darker(MASONRY, 0.42), left, -0.1, right, 0.42)
    for row in range(3):
        top = -0.08 + row / 6
        for column in range(-2, 2):
            start = (column + 0.5 * (row % 2)) / 3
            ends = max(start + 0.015, left), min(start + 0.31, right)
            if ends[0] < ends[1]:
                shade = darker(MASONRY, 0.08 + 0.06 * ((row + column) % 3))
                pen.box(shade, ends[0], top, ends[1], top + 0.135)
    pen.box(lighter(MASONRY, 0.2), left, -0.2, right, -0.09)
    for x in (-0.33, 0, 0.33):
        if left < x < right:
            pen.box(MASONRY, x - 0.1, -0.3, x + 0.1, -0.1)
            pen.box(lighter(MASONRY, 0.5), x - 0.1, -0.37, x + 0.1, -0.27)


@ART.sprite("wall", shadow=0, top=-0.36, reach=1.1)
def wall(pen: Pen, look: Look) -> None:
    east, south, west, north = (side in look.state for side in SIDES)
    if north:
        _rampart(pen, -0.72, 0)
    if (north or south) and not (east or west):
        if not south:
            _brickwork(pen, -0.32, 0.32)
        _rampart(pen, -0.32, 0.34 if south else -0.1)
    else:
        _brickwork(pen, -0.5 if west else -0.43, 0.5 if east else 0.43)
        if south:
            _rampart(pen, -0.1, 0.34)
    if "weak" in look.state:
        _scaffold(pen)


@ART.sprite("trench", flat=True, top=-0.36)
def trench(pen: Pen, look: Look) -> None:
    weak = "weak" in look.state
    pit = darker(EARTH, 0.22 if weak else 0.52)
    joined = [step for side, step in SIDES.items() if side in look.state]
    for colour, half in ((lighter(EARTH, 0.2), 0.44), (darker(EARTH, 0.15), 0.36), (pit, 0.28)):
        pen.box(colour, -half, -half, half, half, half / 2.5)
        for right, down in joined:
            with pen.moved(turn=math.atan2(down, right)):
                pen.box(colour, 0, -half, 0.5, half)
    for corner, (right, down) in CORNERS.items():
        if corner in look.state and (right, 0) in joined and (0, down) in joined:
            pen.box(pit, 0, 0, right / 2, down / 2)
    for x, y in ((0, 0.12),) if weak else ((-0.16, 0.02), (0.16, 0.02), (0, 0.24)):
        pen.shape(lighter(WOOD, 0.4), (x - 0.06, y), (x, y - 0.27), (x + 0.06, y))
        pen.shape(WOOD, (x, y), (x, y - 0.27), (x + 0.06, y))
