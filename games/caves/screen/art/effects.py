"""Blows, shots, deaths and finds, each as a short animation."""

import math
from itertools import pairwise

from .....engine.contract import Effect, Marker
from ....kit.window import Canvas, Look
from ....kit.window.effects import along, burst, bursting, ease_out, rising_text
from ....kit.window.palette import BONE, GOLD, GREEN, ORANGE, RED, SAND, STONE, WHITE, WOOD
from ....kit.window.pen import arc
from ...balance import load_balance
from .registry import ART, BLIGHT, FLESH

_SWEEP_TURNS = 0.4


ART.effect("hurt", seconds=0.35)(bursting(RED, 0.6, 6, 0.07))
ART.effect("healed", "repaired", seconds=0.7)(bursting(GREEN, 1, 10, 0.08))
ART.effect("joined", seconds=0.7)(bursting(GOLD, 1, 10, 0.08))


@ART.effect("strike", seconds=0.22)
def strike(canvas: Canvas, effect: Effect, progress: float) -> None:
    """The player's shows how far a strike reaches. A companion's is small, to cut clutter."""
    is_player = effect.text == "player"
    radius = load_balance().people.reach - 0.3 if is_player else 0.95
    tip = 0.55 + 1.1 * progress
    steps = list(pairwise(arc(effect.x, effect.y, radius, radius, tip - _SWEEP_TURNS, tip)))
    for number, (start, end) in enumerate(steps):
        width = (0.17 if is_player else 0.08) * (number + 1) / len(steps) * (1.1 - progress**2)
        canvas.line(WHITE, width, start, end)


@ART.effect("hit", seconds=0.3)
def hit(canvas: Canvas, effect: Effect, progress: float) -> None:
    burst(canvas, BLIGHT if effect.text else FLESH, along(effect, 0), progress, 0.55, 5, 0.06)


@ART.effect("gnaw", seconds=0.35)
def gnaw(canvas: Canvas, effect: Effect, progress: float) -> None:
    burst(
        canvas, STONE if effect.text == "mine" else WOOD, along(effect, 0), progress, 0.5, 4, 0.05
    )


@ART.effect("shot", seconds=0.18)
def shot(canvas: Canvas, effect: Effect, progress: float) -> None:
    flight = effect._replace(y=effect.y - 0.75)
    canvas.line(ORANGE, 0.07, along(flight, progress - 0.3), along(flight, progress))
    canvas.disc(GOLD, *along(flight, progress), 0.1)


@ART.effect("death", seconds=0.5)
def death(canvas: Canvas, effect: Effect, progress: float) -> None:
    canvas.sprite(effect.text, effect.x, effect.y + 0.3 * progress, Look("roaming"), 1 - progress)
    burst(canvas, BONE, along(effect, 0), progress, 0.8)


@ART.effect("gold", "wood", seconds=0.9)
def earned(canvas: Canvas, effect: Effect, progress: float) -> None:
    is_gold = effect.kind == "gold"
    at = effect.x + (-0.25 if is_gold else 0.3), effect.y
    rising_text(canvas, effect.text, at, progress, GOLD if is_gold else SAND)


@ART.effect("built", "broken", seconds=0.5)
def dust(canvas: Canvas, effect: Effect, progress: float) -> None:
    burst(
        canvas, STONE if effect.text == "mine" else SAND, along(effect, 0), progress, 0.9, 9, 0.12
    )


@ART.effect("spawned", seconds=0.5)
def spawned(canvas: Canvas, effect: Effect, progress: float) -> None:
    canvas.disc(BLIGHT, effect.x, effect.y, round(0.6 - 0.4 * progress, 1), 0.7 * (1 - progress))


@ART.effect("spawner_destroyed", seconds=1.1)
def blast(canvas: Canvas, effect: Effect, progress: float) -> None:
    radius = round(0.5 + 3 * ease_out(progress), 1)
    canvas.ring(BLIGHT, effect.x, effect.y, radius, 1 - progress, fill=0.3)
    burst(canvas, BLIGHT, along(effect, 0), progress, 3, 14, 0.16)
    burst(canvas, BONE, along(effect, 0), progress, 1.8, 9, 0.12)


@ART.effect("spawner_found", "house_found", "player_died", "companion_died", seconds=1.2)
def notice(canvas: Canvas, effect: Effect, progress: float) -> None:
    colour = {"spawner_found": BLIGHT, "house_found": GOLD}.get(effect.kind, RED)
    radius = round(0.8 + 0.8 * math.fmod(2 * progress, 1), 1)
    canvas.ring(colour, effect.x, effect.y, radius, 1 - progress)


@ART.effect("refused", "raid")
def said_by_the_hud(canvas: Canvas, effect: Effect, progress: float) -> None:
    """Nothing on the map."""


@ART.marker("job")
def job(canvas: Canvas, marker: Marker) -> None:
    canvas.tile(WHITE, marker.x, marker.y, 0.5, 0.12)
