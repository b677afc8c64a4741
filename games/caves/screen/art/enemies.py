"""Three zombies that differ in outline. Their eyes turn red when they hunt."""

from __future__ import annotations

from ....kit.window import Look, Pen
from ....kit.window.palette import (
    BONE,
    BRICK,
    EARTH,
    GOLD,
    ICE,
    INK,
    LEAF,
    PLUM,
    RED,
    SLATE,
    Colour,
    darker,
    mix,
)
from ....kit.window.pen import star
from ....kit.window.people import legs
from .registry import ART, FLESH


def _stride(look: Look) -> float:
    return look.swing if look.moving else 0


def _head(pen: Pen, look: Look, skin: Colour) -> None:
    pen.box(skin, -0.18, -0.18, 0.18, 0.18, 0.12)
    pen.oval(darker(skin, 0.3), -0.06, -0.13, 0.1, 0.045)
    for x, size in ((0, 0.055), (0.12, 0.042)):
        pen.disc(INK, x, -0.02, size)
        pen.disc(GOLD if look.state == "roaming" else RED, x + 0.005, -0.02, size * 0.62)
    gape = 0.16 if look.state == "attacking" else 0.115
    pen.box(INK, -0.01, 0.07, 0.16, gape, 0.02)
    pen.box(BONE, 0.04, 0.07, 0.08, 0.105)


def _arm(
    pen: Pen, look: Look, skin: Colour, x: float, y: float, length: float, width: float
) -> None:
    """It hangs, reaches or is raised to strike, so that a blow can be seen coming."""
    turn = {"roaming": 0.9, "attacking": -2.05}.get(look.state, 0) + 0.12 * look.swing
    if look.state == "attacking":
        length += 0.28
    with pen.moved(x, y, turn=turn):
        pen.line(skin, width, (0, 0), (length, 0))
        if look.state == "attacking":
            pen.shape(RED, *star(length + 0.05, 0, width + 0.09, width * 0.7, 6))
        pen.disc(skin, length, 0.01, width * 0.72)


@ART.sprite("shambler", frames=6, seconds=0.8, flips=True, top=0.66)
def shambler(pen: Pen, look: Look) -> None:
    legs(pen, darker(SLATE, 0.3), _stride(look))
    with pen.moved(0, 0, turn=0.08 + 0.06 * _stride(look), scale=1.05):
        _arm(pen, look, darker(FLESH, 0.25), 0.08, -0.1, 0.3, 0.09)
        rags = (0.19, 0.24), (0.08, 0.17), (0, 0.26), (-0.09, 0.17), (-0.19, 0.24)
        pen.shape(PLUM, (-0.16, -0.16), (0.16, -0.16), *rags)
        _arm(pen, look, FLESH, -0.05, -0.03, 0.35, 0.09)
        with pen.moved(0.03, -0.31):
            _head(pen, look, FLESH)


@ART.sprite("runner", frames=6, seconds=0.36, flips=True, top=0.48)
def runner(pen: Pen, look: Look) -> None:
    skin, stride = mix(FLESH, ICE, 0.6), _stride(look)
    for side in (-1, 1):
        knee = -0.08 + 0.16 * side * stride
        pen.line(
            darker(skin, 0.3 + side / 10), 0.07, (-0.18, 0.08), (knee, 0.2), (knee - 0.1, 0.36)
        )
    pen.line(BRICK, 0.22, (-0.18, 0.06), (0.06, -0.05))
    for x, y in ((-0.22, -0.02), (-0.1, -0.08), (0.01, -0.13)):
        pen.shape(BONE, (x - 0.05, y), (x - 0.07, y - 0.14), (x + 0.05, y - 0.03))
    _arm(pen, look, skin, 0.05, 0.07, 0.28, 0.06)
    with pen.moved(0.2, -0.16, scale=0.85):
        _head(pen, look, skin)


@ART.sprite("brute", frames=6, seconds=1.0, flips=True, shadow=0.48, top=0.9, reach=1.3)
def brute(pen: Pen, look: Look) -> None:
    skin = mix(FLESH, LEAF, 0.55)
    with pen.moved(0, -0.14, scale=1.45):
        legs(pen, darker(EARTH, 0.35), _stride(look), 0.14)
    with pen.moved(0, -0.02 * abs(_stride(look))):
        _arm(pen, look, darker(skin, 0.25), 0.2, -0.28, 0.36, 0.19)
        pen.oval(skin, -0.02, -0.2, 0.4, 0.4)
        pen.oval(mix(skin, BONE, 0.3), 0.08, -0.06, 0.22, 0.2)
        pen.box(EARTH, -0.3, 0.08, 0.28, 0.22, 0.04)
        for x in (-0.32, -0.18):
            pen.shape(BONE, (x - 0.06, -0.46), (x - 0.08, -0.76 - x / 4), (x + 0.08, -0.52))
        pen.oval(SLATE, -0.22, -0.42, 0.2, 0.13)
        with pen.moved(0.17, -0.52, scale=1.05):
            _head(pen, look, mix(skin, FLESH, 0.5))
        _arm(pen, look, mix(skin, FLESH, 0.35), -0.16, -0.24, 0.44, 0.19)
