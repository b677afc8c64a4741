"""Shots, blows, deaths and the small celebrations of building."""

import math

from .....engine.contract import Effect, Marker
from ....kit.window import Canvas, Look
from ....kit.window.effects import along, burst, bursting, ease_out, rising_text
from ....kit.window.palette import (
    BONE,
    GOLD,
    GREEN,
    ICE,
    INK,
    ORANGE,
    RED,
    SAND,
    SLATE,
    VIOLET,
    WHITE,
    lighter,
)
from .buildings import SPECIALITY_COLOURS
from .registry import ART

_MUZZLE_HEIGHT = 0.35
# The share of a shot's animation spent in flight; the rest is its impact.
_FLIGHT = 0.5


def _in_flight(effect: Effect, share: float, arch: float) -> tuple[float, float]:
    share = min(max(share, 0), 1)
    x, y = along(effect, share)
    return x, y - _MUZZLE_HEIGHT * (1 - share) - arch * math.sin(math.pi * share)


ART.effect("hurt", "down", seconds=0.35)(bursting(RED, 0.45, 5, 0.06))


@ART.effect("shot", seconds=0.3)
def shot(canvas: Canvas, effect: Effect, progress: float) -> None:
    colour = SPECIALITY_COLOURS.get(effect.text, WHITE)
    flown = progress / _FLIGHT
    if flown >= 1:
        burst(canvas, colour, along(effect, 1), (progress - _FLIGHT) / (1 - _FLIGHT), 0.35, 5, 0.06)
        return
    arch = 0.7 if effect.text == "area" else 0
    head = _in_flight(effect, flown, arch)
    canvas.line(colour, 0.07, _in_flight(effect, flown - 0.3, arch), head)
    if effect.text != "range":
        canvas.disc(colour, *head, 0.13 if effect.text in ("damage", "area") else 0.09)
        canvas.disc(WHITE if effect.text == "slow" else INK, *head, 0.06)


@ART.effect("splash", "explosion", seconds=0.45)
def blast(canvas: Canvas, effect: Effect, progress: float) -> None:
    reach = float(effect.text) if effect.kind == "splash" else 1.1
    radius = round(reach * (0.3 + 0.7 * ease_out(progress)), 1)
    canvas.ring(ORANGE, effect.x, effect.y, radius, 1 - progress, fill=0.4)
    burst(canvas, GOLD, along(effect, 0), progress, reach, 8, 0.1)


@ART.effect("arrow", seconds=0.25)
def arrow(canvas: Canvas, effect: Effect, progress: float) -> None:
    head = _in_flight(effect, progress, 0.3)
    canvas.line(BONE, 0.05, _in_flight(effect, progress - 0.14, 0.3), head)
    canvas.disc(RED, *head, 0.05)


@ART.effect("strike", seconds=0.18)
def strike(canvas: Canvas, effect: Effect, progress: float) -> None:
    x, y = along(effect, 0.8)
    start, end = 0.6 * progress**2 - 0.3, 0.6 * ease_out(progress) - 0.3
    canvas.line(WHITE, 0.07, (x + start, y + start), (x + end, y + end))


@ART.effect("blink", seconds=0.5)
def blink(canvas: Canvas, effect: Effect, progress: float) -> None:
    canvas.sprite("vampire", *along(effect, ease_out(progress)), alpha=0.5 * (1 - progress))
    burst(canvas, VIOLET, along(effect, 0), progress)
    burst(canvas, VIOLET, along(effect, 1), 1 - progress)


@ART.effect("mend", "healed", "revived", seconds=0.6)
def healing(canvas: Canvas, effect: Effect, progress: float) -> None:
    x, y = along(effect, 2 * progress)
    for right, delay in ((-0.25, 0), (0.22, 0.2)):
        rise = 0.6 * progress + delay
        canvas.text("+", x + right, y - rise, lighter(GREEN), 0.4, 1 - progress**2)


@ART.effect("death", seconds=0.5)
def death(canvas: Canvas, effect: Effect, progress: float) -> None:
    rise = 0.35 * ease_out(progress)
    canvas.sprite(effect.text, effect.x, effect.y - rise, Look(), (1 - progress) ** 2, True, True)
    burst(canvas, BONE, along(effect, 0), progress, 0.6, 8, 0.1)


@ART.effect("gold", seconds=0.9)
def gold(canvas: Canvas, effect: Effect, progress: float) -> None:
    rising_text(canvas, effect.text, along(effect, 0), progress, GOLD)


@ART.effect("built", "destroyed", "demolished", seconds=0.55)
def dust(canvas: Canvas, effect: Effect, progress: float) -> None:
    burst(canvas, lighter(SAND), (effect.x, effect.y + 0.15), progress, 0.7, 9, 0.15)
    if effect.kind != "built":
        canvas.sprite(effect.text, effect.x, effect.y + 0.2 * progress, alpha=1 - progress)
        burst(canvas, SLATE, along(effect, 0), progress, 0.9, 6, 0.1)


@ART.effect("repaired", "upgraded", "joined", "player_died", seconds=0.7)
def sparkle(canvas: Canvas, effect: Effect, progress: float) -> None:
    colour = {"repaired": lighter(GREEN), "joined": ICE, "player_died": RED}.get(effect.kind, GOLD)
    canvas.ring(colour, effect.x, effect.y, round(0.3 + 0.5 * ease_out(progress), 1), 1 - progress)
    burst(canvas, colour, (effect.x, effect.y - 0.4 * progress), progress, 0.7, 8, 0.07)


@ART.effect("leak", seconds=1.1)
def leak(canvas: Canvas, effect: Effect, progress: float) -> None:
    radius = round(0.4 + ease_out(progress), 1)
    canvas.ring(RED, effect.x, effect.y, radius, 1 - progress, fill=0.5)
    rising_text(canvas, f"-{effect.text}", (effect.x + 0.5, effect.y), progress, lighter(RED))


@ART.effect("ordered", "refused", seconds=0.35)
def acknowledge(canvas: Canvas, effect: Effect, progress: float) -> None:
    canvas.tile(RED if effect.kind == "refused" else WHITE, effect.x, effect.y, 1 - progress)


@ART.effect("wave", "way_shut", seconds=0.01)
def announced(canvas: Canvas, effect: Effect, progress: float) -> None:
    """These are told in words, at the top of the map."""


@ART.marker("order", "job", "request")
def planned(canvas: Canvas, marker: Marker) -> None:
    """A faint picture of what is to be built. The screen rings it in its builder's colour."""
    if marker.text.startswith("build_"):
        canvas.sprite(marker.text.removeprefix("build_"), marker.x, marker.y, alpha=0.5)
