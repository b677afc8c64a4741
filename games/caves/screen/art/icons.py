"""Small pictures for the top bar and the tools."""

from __future__ import annotations

from ....kit.window import Look, Pen
from ....kit.window.palette import GOLD, ICE, ORANGE, RED, SAND, SLATE, WOOD, darker, lighter, mix
from ....kit.window.pen import star
from .people import sword
from .registry import ART
from .things import flame


@ART.sprite("gold")
def gold(pen: Pen, look: Look) -> None:
    pen.shape(mix(GOLD, ORANGE, 0.55), (-0.45, 0.28), (-0.3, -0.2), (0.3, -0.2), (0.45, 0.28))
    pen.shape(GOLD, (-0.34, 0.06), (-0.26, -0.26), (0.26, -0.26), (0.34, 0.06))
    pen.line(lighter(GOLD, 0.7), 0.06, (-0.17, -0.15), (0.05, -0.15))


@ART.sprite("wood")
def wood(pen: Pen, look: Look) -> None:
    for x, y in ((-0.2, 0.16), (0.2, 0.16), (0, -0.17)):
        for colour, radius in ((darker(WOOD, 0.15), 0.23), (SAND, 0.16), (WOOD, 0.06)):
            pen.disc(colour, x, y, radius)


@ART.sprite("sword")
def sword_icon(pen: Pen, look: Look) -> None:
    with pen.moved(-0.26, 0.26, turn=0.78, scale=1.75):
        sword(pen)


@ART.sprite("campfire")
def campfire(pen: Pen, look: Look) -> None:
    for tilt in (-0.1, 0.1):
        pen.line(WOOD, 0.14, (-0.36, 0.3 + tilt), (0.36, 0.3 - tilt))
    flame(pen, 0, 0.04, 0.48, 0.4)


@ART.sprite("compass")
def compass(pen: Pen, look: Look) -> None:
    pen.disc(GOLD, 0, 0, 0.44)
    pen.disc(darker(SLATE, 0.4), 0, 0, 0.35)
    with pen.moved(turn=0.6):
        pen.shape(ICE, *star(0, 0, 0.32, 0.1, 2))
        pen.shape(RED, (-0.1, 0), (0, -0.32), (0.1, 0))
