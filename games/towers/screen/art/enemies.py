"""The seven enemies, each with an outline that no other has. All are drawn facing right."""

from __future__ import annotations

from collections.abc import Callable

from ....kit.window import Look, Pen
from ....kit.window.palette import (
    BONE,
    BRICK,
    EARTH,
    GOLD,
    GREEN,
    ICE,
    INK,
    LEAF,
    LIME,
    ORANGE,
    PLUM,
    RED,
    SLATE,
    STONE,
    VIOLET,
    WHITE,
    WOOD,
    Colour,
    darker,
    lighter,
    mix,
)
from ....kit.window.pen import arc
from ....kit.window.people import legs
from .registry import ART

Draw = Callable[[Pen, Look], None]
ROT = mix(LIME, STONE, 0.45)
CLAY = mix(EARTH, STONE, 0.4)


def _enemy(kind: str, top: float, seconds: float = 0.6, shadow: float = 0.26) -> Callable:
    """Adds what all enemies share: a lunge as they attack, and ice at their feet when slowed."""

    def declare(draw: Draw) -> Draw:
        @ART.sprite(kind, frames=4, seconds=seconds, flips=True, top=top, shadow=shadow)
        def whole(pen: Pen, look: Look) -> None:
            lunge = 0.14 * look.swing if look.state == "attacking" else 0
            with pen.moved(lunge / 2, -0.025 * abs(look.swing), turn=lunge):
                draw(pen, look)
            if look.state == "slowed":
                for x, height in ((-0.2, 0.22), (0.2, 0.26), (0, 0.33)):
                    pen.shape(ICE, (x - 0.13, 0.42), (x, 0.42 - height), (x + 0.13, 0.42))
                    pen.shape(WHITE, (x - 0.08, 0.42), (x, 0.42 - height), (x, 0.42))

        return draw

    return declare


def _eyes(pen: Pen, colour: Colour, x: float, y: float, radius: float = 0.033) -> None:
    for offset in (-0.055, 0.055):
        pen.disc(colour, x + offset, y, radius)


@_enemy("zombie", top=0.52, seconds=0.7)
def zombie(pen: Pen, look: Look) -> None:
    legs(pen, darker(SLATE), look.swing)
    pen.line(darker(ROT, 0.2), 0.08, (0.05, -0.02), (0.4, -0.06 - 0.04 * look.swing))
    rags = (0.13, 0.25), (0.05, 0.18), (-0.03, 0.26), (-0.1, 0.18), (-0.19, 0.25)
    pen.shape(lighter(PLUM, 0.12), (-0.12, -0.1), (0.16, -0.1), *rags)
    pen.box(ROT, -0.08, -0.41, 0.25, -0.07, 0.11)
    pen.shape(darker(LEAF), (-0.09, -0.26), (-0.05, -0.43), (0.16, -0.44), (0.03, -0.34))
    _eyes(pen, darker(RED, 0.15), 0.13, -0.26)
    pen.line(INK, 0.03, (0.09, -0.14), (0.19, -0.15))
    pen.line(ROT, 0.085, (0, 0.03), (0.37, 0.06 + 0.04 * look.swing))


@_enemy("golem", top=0.72, seconds=1.2, shadow=0.44)
def golem(pen: Pen, look: Look) -> None:
    for side in (-1, 1):
        x, lift = side * 0.16, max(side * look.swing, 0) * 0.06
        pen.box(darker(CLAY, 0.3), x - 0.12, 0.12, x + 0.12, 0.42 - lift, 0.05)
    pen.shape(CLAY, (-0.4, -0.36), (-0.15, -0.5), (0.38, -0.4), (0.27, 0.2), (-0.27, 0.2))
    pen.shape(darker(CLAY, 0.15), (-0.33, -0.05), (0.32, -0.02), (0.27, 0.2), (-0.27, 0.2))
    pen.line(ORANGE, 0.035, (-0.08, -0.2), (0.02, -0.1), (-0.04, -0.02), (0.06, 0.1))
    for side in (-1, 1):
        x, y = side * 0.43, side * 0.05 * look.swing
        pen.line(darker(CLAY, 0.22), 0.18, (x * 0.9, -0.25), (x, 0.05 + y))
        pen.box(lighter(CLAY, 0.1), x - 0.14, y - 0.02, x + 0.14, y + 0.25, 0.07)
        pen.disc(lighter(CLAY, 0.18), x * 0.85, -0.32, 0.15)
    pen.oval(GREEN, -0.36, -0.42, 0.12, 0.06)
    pen.box(lighter(CLAY, 0.25), -0.09, -0.62, 0.22, -0.32, 0.06)
    pen.box(INK, -0.03, -0.52, 0.22, -0.42)
    _eyes(pen, ORANGE, 0.1, -0.47)


@_enemy("fire_spirit", top=0.62, seconds=0.4, shadow=0.2)
def fire_spirit(pen: Pen, look: Look) -> None:
    sway = 0.07 * look.swing
    tongues = (
        (-0.31, -0.26),
        (-0.15, -0.16),
        (sway - 0.08, -0.58),
        (0.12, -0.24),
        (0.24 - sway, -0.37),
    )
    for colour, size in ((RED, 1), (ORANGE, 0.78), (lighter(GOLD), 0.5)):
        with pen.moved(0.03 * (1 - size), 0.14 * (1 - size), scale=size):
            pen.shape(colour, *arc(0, 0.04, 0.26, 0.24, -0.05, 0.52), *tongues)
    _eyes(pen, INK, 0.07, 0.04)


@_enemy("skeleton", top=0.58, seconds=0.45)
def skeleton(pen: Pen, look: Look) -> None:
    legs(pen, BONE, look.swing, 0.055)
    pen.line(BONE, 0.05, (0, -0.1), (0, 0.18))
    for y, half in ((-0.03, 0.13), (0.06, 0.11), (0.16, 0.08)):
        pen.line(BONE, 0.045, (-half, y), (half, y))
    pen.oval(WHITE, 0.01, -0.3, 0.19, 0.17)
    pen.box(WHITE, -0.05, -0.2, 0.15, -0.09, 0.03)
    for x in (-0.02, 0.12):
        pen.disc(INK, x, -0.29, 0.052)
    with pen.moved(0.24, 0.07, turn=0.35 + 0.15 * look.swing):
        blade = (-0.04, 0), (-0.04, -0.38), (0, -0.48), (0.04, -0.38), (0.04, 0)
        pen.shape(lighter(STONE, 0.4), *blade)
        pen.line(GOLD, 0.045, (-0.09, -0.03), (0.09, -0.03))
    pen.line(BONE, 0.045, (0.1, -0.02), (0.23, 0.1))


@_enemy("archer", top=0.58, seconds=0.5)
def archer(pen: Pen, look: Look) -> None:
    cloak = darker(BRICK, 0.18)
    legs(pen, darker(SLATE), look.swing, 0.08)
    pen.line(WOOD, 0.1, (-0.12, 0.1), (-0.24, -0.14))
    pen.line(WHITE, 0.07, (-0.26, -0.19), (-0.29, -0.25))
    pen.shape(darker(cloak), (-0.08, -0.12), (0.1, -0.12), (0.15, 0.24), (-0.17, 0.24))
    pen.disc(cloak, 0.01, -0.23, 0.17)
    pen.shape(cloak, (-0.15, -0.2), (-0.2, -0.5), (0.08, -0.38))
    pen.oval(INK, 0.07, -0.21, 0.11, 0.095)
    _eyes(pen, GOLD, 0.08, -0.22, 0.026)
    pen.line(lighter(WOOD, 0.3), 0.055, *arc(0.2, -0.04, 0.22, 0.36, -0.23, 0.23))
    pen.line(WHITE, 0.02, (0.23, -0.39), (0.13, -0.02), (0.23, 0.31))
    pen.line(BONE, 0.03, (0.12, -0.02), (0.52, -0.02))


@_enemy("vampire", top=0.6, seconds=0.7)
def vampire(pen: Pen, look: Look) -> None:
    night, flap = lighter(INK, 0.1), 0.07 * look.swing
    wing = (0, -0.12), (0.52, -0.36 + flap), (0.47, 0.06 + flap), (0.33, 0), (0.27, 0.2), (0, 0.15)
    for side in (-1, 1):
        pen.shape(night, *((side * x, y) for x, y in wing))
        pen.shape(darker(RED, 0.2), *((side * x * 0.82, y * 0.72 + 0.01) for x, y in wing))
    pen.shape(night, (-0.13, -0.14), (0.13, -0.14), (0.11, 0.2), (0, 0.38), (-0.11, 0.2))
    pen.shape(WHITE, (-0.05, -0.1), (0.07, -0.1), (0.01, 0.1))
    pen.oval(lighter(VIOLET, 0.7), 0.01, -0.28, 0.15, 0.17)
    pen.shape(
        night,
        *arc(0.01, -0.33, 0.17, 0.16, 0.47, 1.03),
        (0.1, -0.39),
        (0.03, -0.31),
        (-0.06, -0.39),
    )
    _eyes(pen, RED, 0.04, -0.26)


@_enemy("wizard", top=0.84, seconds=0.9)
def wizard(pen: Pen, look: Look) -> None:
    robe, sway = mix(PLUM, VIOLET, 0.3), 0.03 * look.swing
    pen.shape(robe, (-0.1, -0.14), (0.1, -0.14), (0.22 + sway, 0.38), (-0.25 + sway, 0.38))
    pen.line(GOLD, 0.035, (-0.22 + sway, 0.33), (0.19 + sway, 0.33))
    pen.disc(ROT, 0.01, -0.22, 0.14)
    pen.shape(WHITE, (-0.1, -0.16), (0.15, -0.16), (0.04, 0.16))
    _eyes(pen, INK, 0.05, -0.22, 0.024)
    pen.shape(robe, (-0.16, -0.32), (-0.08, -0.58), (-0.2, -0.76), (0.05, -0.62), (0.17, -0.32))
    pen.line(darker(robe, 0.2), 0.07, (-0.24, -0.31), (0.24, -0.31))
    pen.line(WOOD, 0.05, (0.33, 0.37), (0.35, -0.34))
    pen.disc(GREEN, 0.36, -0.43, 0.1 + sway / 2)
    pen.disc(lighter(LIME, 0.6), 0.35, -0.45, 0.045)
