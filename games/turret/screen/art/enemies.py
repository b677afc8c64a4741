"""The machines, seen from above, and everything that flies."""

from __future__ import annotations

import math

from ....kit.window import Look, Pen
from ....kit.window.palette import (
    BRICK,
    GOLD,
    ICE,
    INK,
    ORANGE,
    PLUM,
    RED,
    SLATE,
    STONE,
    VIOLET,
    WHITE,
    darker,
    lighter,
)
from ....kit.window.pen import arc, star
from .registry import ART

_IRON = darker(SLATE, 0.35)
_LAMPS = {"asleep": darker(ICE, 0.45), "waking": GOLD, "searching": GOLD, "reloading": ICE}


def _plinth(pen: Pen) -> None:
    pen.shape(_IRON, *star(0, 0, 0.92, 0.92, 4))
    for x, y in star(0, 0, 0.78, 0.78, 4):
        pen.disc(STONE, x, y, 0.05)


@ART.sprite("turret", angles=72, top=1.15, shadow=0, reach=1.5)
def turret(pen: Pen, look: Look) -> None:
    _plinth(pen)
    if look.state == "wrecked":
        pen.shape(INK, *star(0, 0, 0.7, 0.45, 7))
        pen.line(SLATE, 0.15, (0.1, 0.1), (0.6, 0.45), (0.75, 0.85))
        pen.shape(darker(BRICK, 0.45), (-0.55, -0.1), (-0.2, -0.55), (0.15, -0.3), (-0.2, 0.05))
        pen.shape(ORANGE, *star(0.02, 0.08, 0.24, 0.12, 5))
        return
    asleep = look.state == "asleep"
    hull = darker(BRICK, 0.22) if asleep else BRICK
    with pen.moved(turn=look.angle):
        muzzle = 0.9 if asleep else 1.22
        for side in (-0.17, 0.17):
            pen.box(STONE, 0.2, side - 0.085, muzzle, side + 0.085)
            pen.box(_IRON, muzzle - 0.2, side - 0.12, muzzle, side + 0.12, 0.03)
        pen.box(darker(GOLD, 0.15), -0.76, -0.26, -0.3, 0.26, 0.08)
        for x in (-0.68, -0.58):
            pen.line(INK, 0.04, (x, -0.18), (x, 0.18))
        pen.disc(darker(hull, 0.3), 0, 0, 0.56)
        pen.disc(hull, 0, 0, 0.48)
        if not asleep:
            pen.line(ICE, 0.16, *arc(0, 0, 0.86, 0.86, -0.11, 0.11))
    pen.disc(INK, 0, 0, 0.27)
    pen.disc(_LAMPS.get(look.state, lighter(RED, 0.1)), 0, 0, 0.19)
    pen.disc(WHITE, -0.06, -0.06, 0.05, alpha=0.3 if asleep else 0.9)


@ART.sprite("hound", frames=4, seconds=0.25, angles=16, top=0.6, shadow=0)
def hound(pen: Pen, look: Look) -> None:
    stride = 0.13 * look.swing if look.moving else 0
    with pen.moved(turn=look.angle, scale=1.15):
        for side in (-1, 1):
            pen.line(_IRON, 0.09, (0.12, 0), (0.18 + side * stride, side * 0.28))
            pen.line(_IRON, 0.09, (-0.22, 0), (-0.28 - side * stride, side * 0.28))
        pen.line(STONE, 0.06, (-0.3, 0), (-0.55, stride))
        pen.box(RED, -0.36, -0.15, 0.22, 0.15, 0.11)
        pen.line(darker(RED, 0.4), 0.06, (-0.24, 0), (0.05, 0))
        pen.shape(lighter(STONE), (0.1, -0.23), (0.56, -0.06), (0.56, 0.06), (0.1, 0.23), (0.2, 0))
        for side in (-1, 1):
            pen.disc(RED, 0.33, side * 0.075, 0.04)


@ART.sprite("trooper", frames=4, seconds=0.5, angles=16, top=0.7, shadow=0)
def trooper(pen: Pen, look: Look) -> None:
    stride = 0.14 * look.swing if look.moving else 0
    with pen.moved(turn=look.angle, scale=1.15):
        for side in (-1, 1):
            pen.oval(_IRON, side * stride, side * 0.18, 0.26, 0.11)
        pen.line(STONE, 0.1, (0, 0.28), (0.62, 0.2))
        pen.box(PLUM, -0.18, -0.42, 0.16, 0.42, 0.12)
        pen.disc(VIOLET, 0.02, 0, 0.22)
        pen.line(RED, 0.08, *arc(0.02, 0, 0.16, 0.16, -0.13, 0.13))


@ART.sprite("mortar", angles=16, top=0.7, shadow=0)
def mortar(pen: Pen, look: Look) -> None:
    with pen.moved(turn=look.angle, scale=1.1):
        for side in (-1, 1):
            pen.box(_IRON, -0.46, side * 0.33 - 0.12, 0.46, side * 0.33 + 0.12, 0.08)
            for x in (-0.27, -0.09, 0.09, 0.27):
                pen.line(SLATE, 0.05, (x, side * 0.26), (x, side * 0.41))
        pen.box(darker(ORANGE, 0.15), -0.38, -0.27, 0.34, 0.27, 0.08)
        pen.line(STONE, 0.36, (-0.08, 0), (0.14, 0))
        pen.disc(INK, 0.14, 0, 0.13)


@ART.sprite("bullet", angles=48, flat=True)
def bullet(pen: Pen, look: Look) -> None:
    with pen.moved(turn=look.angle):
        pen.shape(GOLD, (-0.75, 0), (0.05, -0.085), (0.05, 0.085), alpha=0.85)
        pen.line(WHITE, 0.13, (-0.08, 0), (0.08, 0))


@ART.sprite("enemy_bullet", angles=24, shadow=0)
def enemy_bullet(pen: Pen, look: Look) -> None:
    with pen.moved(turn=look.angle):
        pen.shape(RED, (-0.5, 0), *arc(0, 0, 0.17, 0.15, -0.3, 0.3))
        pen.disc(lighter(GOLD, 0.6), 0.02, 0, 0.075)


@ART.sprite("shell", frames=4, seconds=0.3, shadow=0)
def shell(pen: Pen, look: Look) -> None:
    pen.disc(_IRON, 0, 0, 0.22)
    pen.disc(ORANGE, 0.12 * math.cos(look.phase * math.tau), 0.12 * look.swing, 0.08)
