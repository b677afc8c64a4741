"""Flashes, sparks and blasts, and the marks on the ground."""

from __future__ import annotations

from functools import partial

from .....engine.contract import Effect, Marker
from ....kit.window import Canvas, Look, Pen
from ....kit.window.art import DrawEffect
from ....kit.window.effects import along, burst, bursting, ease_out
from ....kit.window.palette import (
    BONE,
    GOLD,
    GREEN,
    ICE,
    ORANGE,
    RED,
    SLATE,
    STONE,
    WHITE,
    Colour,
    lighter,
)
from .registry import ART

# A canvas keeps a picture for each size of ring, so a ring grows in this many steps.
_STEPS = 12


def _ripple(canvas: Canvas, effect: Effect, progress: float, colour: Colour, reach: float) -> None:
    grown = max(round(ease_out(progress) * _STEPS), 1) / _STEPS
    canvas.ring(colour, effect.x, effect.y, reach * grown, 1 - progress, fill=0.25)


def _rippling(colour: Colour, reach: float) -> DrawEffect:
    return partial(_ripple, colour=colour, reach=reach)


ART.effect("hit", seconds=0.22)(bursting(WHITE, 0.45, 5, 0.07))
ART.effect("weak_spot", seconds=0.3)(bursting(GOLD, 0.8, 8, 0.11))
ART.effect("ricochet", seconds=0.2)(bursting(STONE, 0.3, 4, 0.06))
ART.effect("shielded", seconds=0.3)(bursting(ICE, 0.5, 5, 0.08))
ART.effect("hurt", "down", seconds=0.3)(bursting(RED, 0.7, 7, 0.1))
ART.effect("lob", seconds=0.4)(bursting(BONE, 0.6, 6, 0.16))
ART.effect("healed", "revived", "reached", seconds=0.5)(_rippling(GREEN, 1.1))
ART.effect("arrives", seconds=0.8)(_rippling(RED, 1.6))
ART.effect("lock_on", seconds=0.25)(_rippling(RED, 1.2))
ART.effect("round", seconds=0.8)(_rippling(WHITE, 3))
ART.effect("marked", seconds=0.8)(_rippling(WHITE, 1))


@ART.effect("shot", seconds=0.07)
def shot(canvas: Canvas, effect: Effect, progress: float) -> None:
    canvas.disc(lighter(GOLD, 0.5), *along(effect, 0.85), 0.2, 1 - progress / 2)


@ART.effect("enemy_shot", seconds=0.09)
def enemy_shot(canvas: Canvas, effect: Effect, progress: float) -> None:
    is_turret = effect.text == "turret"
    (x, y), (to_x, to_y), reach = along(effect, 0), along(effect, 1), 1.35 if is_turret else 0.8
    muzzle = x + (to_x - x) * reach, y + (to_y - y) * reach
    canvas.disc(lighter(ORANGE, 0.4), *muzzle, 0.3 if is_turret else 0.18, 1 - progress / 2)


@ART.effect("bite", seconds=0.15)
def bite(canvas: Canvas, effect: Effect, progress: float) -> None:
    canvas.line(WHITE, 0.12, along(effect, 0.4), along(effect, 0.5 + progress / 2))


@ART.effect("blast", "death", "wrecked", seconds=0.7)
def blast(canvas: Canvas, effect: Effect, progress: float) -> None:
    reach = {"blast": 1.4, "death": 0.8, "wrecked": 3}[effect.kind]
    _ripple(canvas, effect, progress, ORANGE, reach)
    burst(canvas, SLATE, along(effect, 0), progress, reach * 1.1, 9, 0.1 + reach / 14)
    burst(canvas, GOLD, along(effect, 0), progress, reach * 0.7, 12, 0.08 + reach / 12)


@ART.effect("alarm", seconds=1)
def alarm(canvas: Canvas, effect: Effect, progress: float) -> None:
    _ripple(canvas, effect, progress, RED, 4)
    canvas.text("!", effect.x, effect.y - 1.6 - ease_out(progress) / 2, GOLD, 1.3, 1 - progress**4)


@ART.effect("cleared", seconds=1.6)
def cleared(canvas: Canvas, effect: Effect, progress: float) -> None:
    height = effect.y - 1.5 - ease_out(progress)
    canvas.text("Cleared!", effect.x, height, GOLD, 1.1, 1 - progress**4)


@ART.sprite("flag", frames=4, seconds=0.7, shadow=0)
def flag(pen: Pen, look: Look) -> None:
    pen.line(BONE, 0.07, (-0.1, 0.25), (-0.1, -0.65))
    pen.shape(look.colour, (-0.07, -0.68), (0.48, -0.44 + 0.06 * look.swing), (-0.07, -0.18))


@ART.marker("mark")
def mark(canvas: Canvas, marker: Marker) -> None:
    canvas.tile(WHITE, marker.x, marker.y, 0.4 + 0.4 * canvas.pulse, 0.15)


@ART.marker("shell")
def shell_shadow(canvas: Canvas, marker: Marker) -> None:
    canvas.ring(RED, marker.x, marker.y, marker.radius, 0.7 + 0.3 * canvas.pulse, fill=0.35)


@ART.marker("goal")
def goal(canvas: Canvas, marker: Marker) -> None:
    canvas.tile(GOLD, marker.x, marker.y, 1, 0.8)
    swell = round(canvas.clock % 1, 1)
    canvas.ring(GOLD, marker.x, marker.y, 0.6 + swell, 1 - swell)
