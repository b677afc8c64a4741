"""What stands on the special tiles: the town, the quarry, the spring and the enemies' gates."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import cycle

from .....engine.contract import Sprite
from ....kit.window import Look, Pen
from ....kit.window.palette import (
    BONE,
    BRICK,
    EARTH,
    GOLD,
    ICE,
    INK,
    ORANGE,
    PLUM,
    RED,
    SAND,
    SLATE,
    STONE,
    TEAL,
    VIOLET,
    WHITE,
    WOOD,
    Colour,
    darker,
    lighter,
    mix,
)
from ....kit.window.pen import arc, star
from .registry import ART

_HOUSES = ("inn", "cottage", "keep", "inn")
_GATEWAYS = ("dead_tree", "portal", "grave")
_LANDMARKS = {"quarry": "mine", "spring": "fountain"}
# Just behind whoever stands on the same tile.
_BEHIND = 0.02


def scenery(tiles: Sequence[str], legend: Mapping[str, str]) -> list[Sprite]:
    sprites = []
    choices = {"town": cycle(_HOUSES), "gate": cycle(_GATEWAYS)}
    choices |= {kind: cycle([landmark]) for kind, landmark in _LANDMARKS.items()}
    for y, row in enumerate(tiles):
        for x, letter in enumerate(row):
            if (kind := legend.get(letter, "")) in choices:
                sprites.append(Sprite(f"{kind}:{x},{y}", next(choices[kind]), x, y - _BEHIND))
    return sprites


def _house(pen: Pen, roof: Colour, half: float) -> None:
    pen.box(BONE, -half, -0.08, half, 0.4)
    pen.box(darker(BONE, 0.18), -half, -0.08, half, 0.05)
    for x in (-half + 0.02, 0, half - 0.02):
        pen.line(EARTH, 0.045, (x, 0), (x, 0.38))
    pen.box(darker(WOOD, 0.3), 0.1, 0.12, 0.3, 0.42, 0.05)
    pen.box(GOLD, -0.3, 0.11, -0.12, 0.27, 0.02)
    pen.box(SLATE, -0.3, -0.6, -0.16, -0.3)
    eaves = half + 0.09
    pen.shape(roof, (-eaves, 0), (-half + 0.08, -0.46), (half - 0.08, -0.46), (eaves, 0))
    for y in (-0.3, -0.15):
        pen.line(darker(roof, 0.18), 0.025, (-half, y), (half, y))
    pen.line(lighter(roof), 0.05, (-half + 0.09, -0.45), (half - 0.09, -0.45))


@ART.sprite("cottage", shadow=0, reach=1.2)
def cottage(pen: Pen, look: Look) -> None:
    with pen.moved(-0.42, -0.06, scale=0.85):
        _house(pen, BRICK, 0.44)


@ART.sprite("inn", shadow=0, reach=1.2)
def inn(pen: Pen, look: Look) -> None:
    with pen.moved(-0.12, 0.04, scale=0.85):
        _house(pen, mix(SAND, ORANGE, 0.45), 0.5)


@ART.sprite("keep", frames=4, seconds=1, shadow=0, reach=1.5)
def keep(pen: Pen, look: Look) -> None:
    with pen.moved(-0.25, 0.08):
        pen.box(STONE, -0.5, -0.3, 0.5, 0.44)
        for x in (-0.46, 0.46):
            pen.box(lighter(STONE), x - 0.16, -0.45, x + 0.16, 0.46)
            pen.box(INK, x - 0.03, -0.25, x + 0.03, -0.07, 0.03)
            pen.shape(BRICK, (x - 0.22, -0.43), (x, -0.88), (x + 0.22, -0.43))
            pen.shape(darker(BRICK, 0.2), (x + 0.04, -0.43), (x, -0.88), (x + 0.22, -0.43))
        for x in (-0.24, -0.06, 0.12):
            pen.box(STONE, x, -0.42, x + 0.12, -0.28)
        pen.shape(darker(WOOD, 0.35), (0.17, 0.45), (-0.17, 0.45), *arc(0, 0.15, 0.17, 0.2, 0.5, 1))
        pen.shape(GOLD, *star(0, -0.17, 0.1, 0.045))
        pen.line(BONE, 0.03, (0.46, -0.85), (0.46, -1.18))
        pen.shape(GOLD, (0.47, -1.19), (0.82, -1.09 + 0.04 * look.swing), (0.47, -0.98))


@ART.sprite("mine", frames=4, seconds=1.6, shadow=0, reach=1.2)
def mine(pen: Pen, look: Look) -> None:
    crag = (-0.85, 0.42), (-0.78, -0.3), (-0.4, -0.75), (0.02, -0.55), (0.34, -0.1), (0.4, 0.42)
    pen.shape(SLATE, *crag)
    pen.shape(mix(SLATE, STONE, 0.6), *crag[1:4], (-0.15, -0.3), (-0.55, -0.15))
    pen.box(INK, -0.42, -0.1, 0.06, 0.42, 0.05)
    pen.line(WOOD, 0.09, (-0.44, 0.4), (-0.44, -0.1), (0.08, -0.1), (0.08, 0.4))
    for x, y in ((-0.66, 0.1), (-0.42, -0.46), (0.2, -0.05), (-0.1, -0.42)):
        pen.shape(GOLD, *star(x, y, 0.08, 0.065, 3))
    for x, y in ((0.22, 0.38), (0.4, 0.38), (0.31, 0.26)):
        pen.disc(darker(GOLD, 0.2), x, y, 0.11)
        pen.disc(GOLD, x - 0.015, y - 0.02, 0.085)
    glint = 0.1 + 0.05 * look.swing
    pen.shape(WHITE, *star(0.34, 0.2, glint, glint / 4, 4))


@ART.sprite("fountain", frames=6, seconds=1.5, shadow=0)
def fountain(pen: Pen, look: Look) -> None:
    pen.oval(darker(STONE), 0, 0.2, 0.56, 0.34)
    pen.oval(lighter(STONE), 0, 0.11, 0.56, 0.33)
    water = mix(TEAL, ICE, 0.4)
    pen.oval(darker(water, 0.25), 0, 0.11, 0.45, 0.25)
    pen.oval(water, 0, 0.14, 0.42, 0.21)
    ripple = 0.1 + 0.26 * look.phase
    pen.line(mix(WHITE, water, look.phase), 0.025, *arc(0, 0.14, ripple, ripple / 2))
    pen.box(STONE, -0.06, -0.25, 0.06, 0.16, 0.04)
    with pen.moved(0, -0.42 + 0.03 * look.swing):
        heart(pen, 0.24)


def heart(pen: Pen, size: float) -> None:
    with pen.moved(scale=size):
        pen.disc(RED, -0.48, -0.3, 0.54)
        pen.disc(RED, 0.48, -0.3, 0.54)
        pen.shape(RED, (-0.92, 0.03), (0, -0.3), (0.92, 0.03), (0, 0.95))
        pen.disc(lighter(RED, 0.6), -0.52, -0.42, 0.18)


@ART.sprite("portal", frames=6, seconds=1.4, shadow=0)
def portal(pen: Pen, look: Look) -> None:
    with pen.moved(0.38, 0):
        pen.shape(darker(SLATE), (0.42, 0.46), (-0.36, 0.46), *arc(0.03, -0.1, 0.39, 0.5, 0.5, 1))
        pen.shape(
            darker(PLUM, 0.5), (0.27, 0.46), (-0.25, 0.46), *arc(0, -0.08, 0.26, 0.37, 0.5, 1)
        )
        pen.oval(PLUM, 0, 0.1, 0.19, 0.33)
        for wisp in range(3):
            angle = (look.phase + wisp) * math.tau / 3
            pen.disc(VIOLET, 0.1 * math.cos(angle), 0.1 + 0.2 * math.sin(angle), 0.04)
        pen.disc(BONE, 0.02, -0.52, 0.1)
        for x in (-0.02, 0.06):
            pen.disc(INK, x, -0.52, 0.027)


@ART.sprite("dead_tree", shadow=0)
def dead_tree(pen: Pen, look: Look) -> None:
    bark = darker(PLUM, 0.55)
    with pen.moved(0.5, 0):
        pen.line(bark, 0.12, (0, 0.36), (-0.02, 0), (0.04, -0.2))
        pen.line(bark, 0.05, (-0.02, 0.05), (-0.22, -0.1), (-0.26, -0.3))
        pen.line(bark, 0.05, (0.04, -0.15), (0.24, -0.26), (0.27, -0.42))
        pen.line(bark, 0.05, (0.04, -0.2), (-0.06, -0.46))


@ART.sprite("grave", shadow=0)
def grave(pen: Pen, look: Look) -> None:
    with pen.moved(0.32, 0.05, turn=0.12):
        pen.shape(SLATE, (0.16, 0.2), (-0.16, 0.2), *arc(0, -0.08, 0.16, 0.16, 0.5, 1))
        for y in (-0.06, 0.04):
            pen.line(darker(SLATE, 0.45), 0.03, (-0.07, y), (0.07, y))


@ART.sprite("trail", angles=8, flat=True)
def trail(pen: Pen, look: Look) -> None:
    with pen.moved(turn=look.angle):
        pen.line(darker(PLUM, 0.2), 0.05, (0.03, -0.09), (0.13, 0), (0.03, 0.09))
        pen.line(darker(PLUM, 0.2), 0.05, (-0.13, 0), (0.11, 0))
