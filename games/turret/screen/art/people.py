"""The player and the companions: helmeted troops, whose rifles point where they aim."""

from __future__ import annotations

import math

from ....kit.window import Look, Pen
from ....kit.window.palette import GOLD, INK, SKIN, SLATE, STONE, WHITE, darker, lighter
from ....kit.window.pen import arc, star
from .registry import ART

_SIZE = 1.35
_CROUCH = 0.17


def _rifle(pen: Pen, look: Look, y: float) -> None:
    with pen.moved(0, y, turn=look.angle):
        pen.line(darker(SLATE, 0.55), 0.12, (0.04, 0), (0.33, 0))
        pen.line(STONE, 0.065, (0.25, 0), (0.55, 0))
        pen.disc(SKIN, 0.2, 0, 0.065)


def _head(pen: Pen, look: Look, y: float, is_player: bool) -> None:
    colour, gaze = look.colour, 0.07 * math.cos(look.angle)
    pen.disc(SKIN, 0, y, 0.19)
    if math.sin(look.angle) > -0.75:
        for side in (-1, 1):
            pen.oval(INK, gaze + side * 0.065, y + 0.06, 0.026, 0.04)
    pen.shape(colour, *arc(0, y - 0.01, 0.235, 0.25, 0.5, 1))
    pen.line(darker(colour, 0.3), 0.06, (-0.24, y - 0.02), (0.24, y - 0.02))
    if is_player:
        pen.shape(WHITE, *star(gaze, y - 0.15, 0.1, 0.045))
    else:
        pen.line(lighter(colour, 0.6), 0.04, (-0.19, y - 0.08), (-0.24, y - 0.36))
        pen.disc(WHITE, -0.24, y - 0.37, 0.04)


def _trooper(pen: Pen, look: Look, is_player: bool) -> None:
    low = look.state in ("crouched", "hidden")
    stride, drop = look.swing if look.moving else 0, _CROUCH if low else 0
    faces_away = math.sin(look.angle) < -0.4
    for side in (-1, 1):
        foot = side * (0.15 if low else 0.09), 0.28 - 0.06 * max(side * stride, 0)
        pen.line(darker(SLATE, 0.4), 0.13, (side * 0.08, 0.14), foot)
    if faces_away:
        _rifle(pen, look, drop / 2)
    pen.box(darker(look.colour, 0.18), -0.19, -0.1 + drop, 0.19, 0.19 + drop / 4, 0.08)
    _head(pen, look, -0.21 + drop - 0.025 * abs(stride), is_player)
    if not faces_away:
        _rifle(pen, look, 0.05 + drop / 2)


def _draw(pen: Pen, look: Look, is_player: bool) -> None:
    if look.state != "down":
        with pen.moved(0, -0.05, scale=_SIZE):
            _trooper(pen, look, is_player)
        return
    with pen.moved(0.05, 0.1, turn=math.pi / 2, scale=_SIZE):
        _trooper(pen, look._replace(angle=math.pi / 2), is_player)
    for turn in (0, 0.5):
        angle = (look.phase / 2 + turn) * math.tau
        pen.shape(
            GOLD, *star(0.3 + 0.3 * math.cos(angle), -0.4 + 0.1 * math.sin(angle), 0.13, 0.06)
        )


@ART.sprite("player", frames=4, seconds=0.36, angles=48, top=0.85, shadow=0.36)
def player(pen: Pen, look: Look) -> None:
    _draw(pen, look, is_player=True)


@ART.sprite("companion", frames=4, seconds=0.36, angles=24, top=0.85, shadow=0.36)
def companion(pen: Pen, look: Look) -> None:
    _draw(pen, look, is_player=False)
