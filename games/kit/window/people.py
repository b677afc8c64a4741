"""The player and the companions, for any game. Each has a colour and a hat of their own."""

from __future__ import annotations

import math
from collections.abc import Callable

from .looks import Look
from .palette import (
    BONE,
    EARTH,
    GOLD,
    INK,
    RED,
    SKIN,
    STONE,
    WHITE,
    WOOD,
    Colour,
    darker,
    lighter,
)
from .pen import Pen, arc, star

__all__ = ["draw"]

# The height of the health bar that clears every hat.
TOP = 0.88


def legs(pen: Pen, colour: Colour, stride: float, width: float = 0.11) -> None:
    for side in (-1, 1):
        pen.line(colour, width, (side * 0.07, 0.18), (side * (0.07 + 0.09 * stride), 0.35))


def hammer(pen: Pen) -> None:
    """Held at the origin, pointing up."""
    pen.line(WOOD, 0.06, (0, 0.06), (0, -0.3))
    pen.box(lighter(STONE), -0.12, -0.39, 0.12, -0.25, 0.025)


def pickaxe(pen: Pen) -> None:
    pen.line(WOOD, 0.06, (0, 0.06), (0, -0.34))
    head = (-0.24, -0.24), (-0.1, -0.38), (0.1, -0.38), (0.24, -0.24), (0, -0.29)
    pen.shape(lighter(STONE), *head)


def _crown(pen: Pen, colour: Colour) -> None:
    pen.shape(EARTH, *arc(-0.01, -0.24, 0.21, 0.19, 0.42, 0.95))
    points = (-0.21, -0.6), (-0.1, -0.48), (0, -0.64), (0.1, -0.48), (0.21, -0.6)
    pen.shape(colour, (-0.18, -0.34), *points, (0.18, -0.34))
    pen.disc(RED, 0, -0.42, 0.04)


def _wide_hat(pen: Pen, colour: Colour) -> None:
    pen.box(colour, -0.16, -0.6, 0.16, -0.34, 0.08)
    pen.box(darker(colour, 0.55), -0.16, -0.44, 0.16, -0.36)
    pen.line(colour, 0.08, (-0.34, -0.42), (-0.22, -0.35), (0.22, -0.35), (0.34, -0.42))


def _feathered_cap(pen: Pen, colour: Colour) -> None:
    pen.line(GOLD, 0.1, (-0.17, -0.3), (-0.25, -0.15), (-0.27, 0.02))
    pen.shape(WHITE, (-0.02, -0.44), (-0.14, -0.66), (-0.36, -0.72), (-0.24, -0.52))
    pen.shape(colour, (-0.25, -0.27), (-0.14, -0.5), (0.06, -0.54), (0.33, -0.32))
    pen.line(darker(colour, 0.2), 0.06, (-0.23, -0.29), (0.3, -0.32))


def _horned_helmet(pen: Pen, colour: Colour) -> None:
    pen.shape(darker(colour, 0.2), (-0.14, -0.14), (0.21, -0.14), (0.16, 0.02), (0.04, 0.1))
    for side in (-1, 1):
        horn = (0.14, -0.46), (0.27, -0.5), (0.3, -0.68), (0.37, -0.46), (0.2, -0.33)
        pen.shape(BONE, *((side * x, y) for x, y in horn))
    pen.shape(colour, *arc(0, -0.32, 0.22, 0.22, 0.5, 1))
    pen.line(lighter(STONE), 0.06, (-0.2, -0.32), (0.2, -0.32))


_HATS = (_wide_hat, _feathered_cap, _horned_helmet)


def _person(pen: Pen, look: Look, is_player: bool, held: Callable[[Pen], None] | None) -> None:
    colour = look.colour
    stride = look.swing if look.moving else 0
    legs(pen, darker(EARTH, 0.4), stride)
    with pen.moved(0, -0.035 * abs(stride)):
        if is_player:
            pen.shape(RED, (-0.12, -0.1), (0.1, -0.1), (0, 0.28), (-0.33 - 0.04 * stride, 0.3))
        pen.shape(colour, (-0.14, -0.1), (0.14, -0.1), (0.2, 0.24), (-0.2, 0.24))
        pen.box(darker(EARTH), -0.17, 0.1, 0.17, 0.15)
        pen.disc(SKIN, 0, -0.23, 0.19)
        hat = _crown if is_player else _HATS[(look.companion or 0) % len(_HATS)]
        hat(pen, colour)
        for x in (0.02, 0.12):
            pen.oval(INK, x, -0.21, 0.022, 0.01 if look.state in ("down", "healing") else 0.036)
        if held:
            with pen.moved(0.17, 0.06, turn=0.8 + 0.8 * look.swing):
                held(pen)
        pen.disc(SKIN, 0.17 + 0.04 * stride, 0.06, 0.06)


def draw(pen: Pen, look: Look, is_player: bool, held: Callable[[Pen], None] | None = None) -> None:
    """Facing right, swinging what `held` draws; lying dazed in the state "down"."""
    if look.state != "down":
        with pen.moved(0, -0.06, scale=1.15):
            _person(pen, look, is_player, held)
        return
    with pen.moved(0.05, 0.15, turn=-math.pi / 2):
        _person(pen, look, is_player, held)
    for offset in (0, math.pi):
        angle = look.phase * math.pi + offset
        x, y = -0.2 + 0.22 * math.cos(angle), -0.28 + 0.07 * math.sin(angle)
        pen.shape(GOLD, *star(x, y, 0.09, 0.04))
