"""Trees, mines, spawners, houses, buildings and what is left of the fallen."""

from __future__ import annotations

import math

from ....kit.window import Look, Pen
from ....kit.window.palette import (
    BONE,
    BRICK,
    EARTH,
    GOLD,
    GREEN,
    INK,
    LEAF,
    ORANGE,
    PLUM,
    RED,
    SAND,
    SLATE,
    STONE,
    TEAL,
    WHITE,
    WOOD,
    darker,
    lighter,
    mix,
)
from ....kit.window.pen import arc, star
from .registry import ART, BLIGHT, SOIL


def flame(pen: Pen, x: float, y: float, size: float, flicker: float) -> None:
    for colour, scale in ((ORANGE, size), (GOLD, size * 0.6)):
        with pen.moved(x, y, scale=scale):
            pen.shape(colour, *arc(0, 0, 0.5, 0.5, 0, 0.5), (0.25 * flicker, -1.2))


@ART.sprite("tree", shadow=0.36, top=0.85)
def tree(pen: Pen, look: Look) -> None:
    pen.shape(
        darker(WOOD, 0.2),
        (-0.2, 0.38),
        (-0.07, 0.2),
        (-0.08, -0.2),
        (0.09, -0.2),
        (0.07, 0.2),
        (0.22, 0.38),
    )
    leaves = mix(LEAF, TEAL, 0.22)
    for x, y, radius in ((-0.24, -0.14, 0.24), (0.24, -0.16, 0.24), (0, -0.16, 0.26)):
        pen.disc(darker(leaves, 0.15), x, y, radius)
    for x, y, radius in ((-0.18, -0.34, 0.24), (0.18, -0.36, 0.23), (0, -0.52, 0.24)):
        pen.disc(leaves, x, y, radius)
    for x, y, radius in ((-0.07, -0.57, 0.13), (-0.25, -0.38, 0.09)):
        pen.disc(mix(leaves, GREEN, 0.55), x, y, radius)
    for x, y in ((0.2, -0.4), (-0.14, -0.2), (0.3, -0.12), (0.05, -0.28)):
        pen.disc(lighter(TEAL, 0.5), x, y, 0.028)


@ART.sprite("mine", frames=4, seconds=1.6, shadow=0.44, top=0.62)
def mine(pen: Pen, look: Look) -> None:
    pen.shape(
        SLATE, (-0.46, 0.38), (-0.42, -0.02), (-0.2, -0.4), (0.14, -0.46), (0.4, -0.1), (0.47, 0.38)
    )
    pen.shape(
        mix(SLATE, STONE, 0.55),
        (-0.42, -0.02),
        (-0.2, -0.4),
        (0.14, -0.46),
        (0.08, -0.06),
        (-0.14, 0.1),
    )
    nuggets = (-0.17, -0.16, 0.13), (0.2, 0.02, 0.15), (-0.2, 0.22, 0.11), (0.1, -0.3, 0.08)
    for x, y, size in nuggets:
        pen.shape(mix(GOLD, ORANGE, 0.6), *star(x, y, size, size, 5)[::2])
        pen.shape(GOLD, *star(x - 0.015, y - 0.02, size * 0.72, size, 5)[::2])
    x, y, _ = nuggets[int(look.phase * len(nuggets))]
    pen.shape(WHITE, *star(x + 0.04, y - 0.06, 0.1, 0.025, 4))


@ART.sprite("spawner", frames=8, seconds=1.2, shadow=0.62, top=1.05, reach=1.2)
def spawner(pen: Pen, look: Look) -> None:
    swell = 0.03 * look.swing
    for side in (-1, 1):
        for spread, height in ((0.72, -0.35), (0.46, -0.92)):
            horn = (
                (spread - 0.3, 0.25),
                (spread - 0.06, height / 2),
                (spread - 0.2, height),
                (spread + 0.1, height / 2),
                (spread - 0.02, 0.3),
            )
            pen.shape(
                darker(BONE, 0.12 if spread < 0.5 else 0.28), *((side * x, y) for x, y in horn)
            )
    pen.shape(
        darker(PLUM, 0.2),
        *arc(0, 0.32, 0.62, 0.95 + swell, 0.5, 1),
        *arc(0, 0.32, 0.62, 0.14, 0, 0.5),
    )
    pen.shape(PLUM, *arc(-0.04, 0.26, 0.48, 0.82 + swell, 0.5, 1))
    pen.oval(BLIGHT, 0, 0, 0.31 + swell, 0.38 + swell)
    pen.oval(darker(PLUM, 0.7), 0, 0, 0.24, 0.31)
    for arm in range(3):
        angle = math.tau * (look.phase + arm) / 3
        pen.line(BLIGHT, 0.04, *arc(0, 0, 0.14, 0.19, angle / math.tau, angle / math.tau + 0.18))
    pen.disc(lighter(BLIGHT, 0.6), 0, 0, 0.06 + swell)
    for x in (-0.42, 0.43):
        pen.disc(BONE, x, 0.3, 0.1)
        for eye in (-0.04, 0.04):
            pen.disc(INK, x + eye, 0.3, 0.024)


@ART.sprite("ruin", flat=True)
def ruin(pen: Pen, look: Look) -> None:
    pen.oval(mix(SOIL, PLUM, 0.45), 0, 0.12, 0.7, 0.4, alpha=0.8)
    pen.oval(darker(PLUM, 0.5), 0, 0.12, 0.36, 0.19)
    for x, y, turn in ((-0.45, 0.1, 0.9), (0.42, 0.24, -0.5), (0.15, -0.12, 0.2), (-0.1, 0.38, 2)):
        with pen.moved(x, y, turn=turn):
            pen.shape(darker(BONE, 0.2), (-0.14, -0.05), (0.16, 0), (-0.14, 0.06))


@ART.sprite("house", frames=4, seconds=0.8, shadow=0.62, top=1.0, reach=1.2)
def house(pen: Pen, look: Look) -> None:
    is_vacant = look.state == "vacant"
    pen.box(STONE, 0.26, -0.9, 0.44, -0.4)
    pen.box(SAND, -0.54, -0.25, 0.54, 0.42, 0.03)
    pen.box(darker(SAND, 0.25), -0.54, -0.25, 0.54, -0.1)
    for x in (-0.51, 0.51):
        pen.line(darker(WOOD), 0.07, (x, -0.2), (x, 0.39))
    pen.shape(BRICK, (-0.7, -0.2), (-0.42, -0.76), (0.42, -0.76), (0.7, -0.2))
    for y, half in ((-0.57, 0.49), (-0.39, 0.58)):
        pen.line(darker(BRICK, 0.22), 0.03, (-half, y), (half, y))
    pen.box(INK if is_vacant else darker(WOOD, 0.1), -0.36, -0.04, -0.04, 0.42, 0.03)
    if not is_vacant:
        pen.disc(GOLD, -0.1, 0.22, 0.03)
    pen.box(darker(WOOD), 0.08, -0.04, 0.4, 0.26)
    glow = darker(SLATE, 0.4) if is_vacant else mix(GOLD, WHITE, 0.25 + 0.2 * look.swing)
    for x in (0.11, 0.255):
        for y in (-0.01, 0.125):
            pen.box(glow, x, y, x + 0.115, y + 0.105)


@ART.sprite("tower", frames=4, seconds=0.5, shadow=0.38, top=1.15, reach=1.3)
def tower(pen: Pen, look: Look) -> None:
    """It stands on stilts, which is how the party walks under it."""
    for side in (-1, 1):
        pen.line(darker(WOOD, 0.3), 0.05, (side * 0.29, 0.2), (-side * 0.22, -0.3))
    for side in (-1, 1):
        pen.line(WOOD, 0.09, (side * 0.32, 0.36), (side * 0.22, -0.4))
    flame(pen, 0, -0.76, 0.28, look.swing)
    pen.shape(SLATE, (-0.2, -0.72), (0.2, -0.72), (0.1, -0.55), (-0.1, -0.55))
    pen.box(lighter(WOOD, 0.12), -0.38, -0.58, 0.38, -0.3, 0.03)
    for x in (-0.38, 0.24):
        pen.box(lighter(WOOD, 0.12), x, -0.7, x + 0.14, -0.5, 0.02)
    for x in (-0.19, 0, 0.19):
        pen.line(darker(WOOD, 0.2), 0.02, (x, -0.55), (x, -0.33))
    pen.shape(RED, (-0.1, -0.5), (0.1, -0.5), (0.1, -0.14), (0, -0.22), (-0.1, -0.14))


@ART.sprite("wall", shadow=0.46, top=0.68)
def wall(pen: Pen, look: Look) -> None:
    for number, x in enumerate((-0.375, -0.125, 0.125, 0.375)):
        top = -0.52 + 0.07 * (number % 2)
        pen.shape(
            WOOD,
            (x - 0.115, 0.4),
            (x - 0.115, top + 0.2),
            (x, top),
            (x + 0.115, top + 0.2),
            (x + 0.115, 0.4),
        )
        pen.shape(SAND, (x - 0.115, top + 0.2), (x, top), (x + 0.115, top + 0.2))
        pen.box(darker(WOOD, 0.2), x + 0.05, top + 0.2, x + 0.115, 0.4)
    for y in (-0.08, 0.22):
        pen.box(darker(EARTH, 0.3), -0.5, y, 0.5, y + 0.06)


@ART.sprite("grave", shadow=0.3)
def grave(pen: Pen, look: Look) -> None:
    pen.oval(EARTH, 0, 0.32, 0.34, 0.11)
    pen.shape(STONE, (-0.2, 0.3), *arc(0, -0.1, 0.2, 0.2, 0.5, 1), (0.2, 0.3))
    pen.line(SLATE, 0.05, (0, -0.16), (0, 0.14))
    pen.line(SLATE, 0.05, (-0.09, -0.05), (0.09, -0.05))
