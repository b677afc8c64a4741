"""Small pictures for the build bar and the top bar."""

from __future__ import annotations

from ....kit.window import Look, Pen
from ....kit.window.palette import GOLD, RED, WHITE, darker, lighter
from ....kit.window.pen import star
from ....kit.window.people import hammer, pickaxe
from .registry import ART
from .scenery import heart


@ART.sprite("coin")
def coin(pen: Pen, look: Look) -> None:
    pen.disc(darker(GOLD, 0.2), 0, 0, 0.4)
    pen.disc(GOLD, 0, 0, 0.31)
    pen.line(lighter(GOLD, 0.7), 0.12, (0, -0.13), (0, 0.13))


@ART.sprite("heart")
def life(pen: Pen, look: Look) -> None:
    heart(pen, 0.42)


@ART.sprite("hammer")
def repair(pen: Pen, look: Look) -> None:
    with pen.moved(-0.2, 0.25, turn=0.65, scale=2):
        hammer(pen)


@ART.sprite("pickaxe")
def mine(pen: Pen, look: Look) -> None:
    with pen.moved(-0.2, 0.25, turn=0.65, scale=2):
        pickaxe(pen)


@ART.sprite("star")
def ability(pen: Pen, look: Look) -> None:
    pen.shape(GOLD, *star(0, 0, 0.48, 0.22))
    pen.shape(lighter(GOLD, 0.6), *star(0, 0, 0.22, 0.1))


@ART.sprite("bolt")
def fire_rate(pen: Pen, look: Look) -> None:
    corners = (0.2, -0.48), (-0.28, 0.08), (-0.03, 0.08), (-0.17, 0.48), (0.3, -0.12), (0.05, -0.12)
    pen.shape(WHITE, *corners)


@ART.sprite("cross")
def demolish(pen: Pen, look: Look) -> None:
    for side in (-1, 1):
        pen.line(RED, 0.18, (-0.27, side * 0.27), (0.27, -side * 0.27))
