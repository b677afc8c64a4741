"""Plays each effect of a scene as a short animation, and offers the common ones."""

import math
from collections import deque
from collections.abc import Iterable

from ....engine.contract import Effect, Marker
from .art import Art, DrawEffect, EffectStyle
from .canvas import Canvas
from .palette import GOLD, WHITE, Colour, of_name
from .pen import Point

MOST_AT_ONCE = 120


class Effects:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._clock = 0.0
        self._playing: deque[tuple[Effect, EffectStyle, float]] = deque(maxlen=MOST_AT_ONCE)

    def start(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            style = self._art.effects.get(effect.kind, _PLAIN)
            self._playing.append((effect, style, self._clock))

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        for _ in range(len(self._playing)):
            playing = _, style, started = self._playing.popleft()
            if self._clock - started < style.seconds:
                self._playing.append(playing)

    def draw(self, canvas: Canvas) -> None:
        for effect, style, started in self._playing:
            style.draw(canvas, effect, (self._clock - started) / style.seconds)


def along(effect: Effect, share: float) -> Point:
    """The point that share of the way from an effect's start to its end."""
    if effect.to_x is None or effect.to_y is None:
        return effect.x, effect.y
    share = min(max(share, 0), 1)
    return effect.x + (effect.to_x - effect.x) * share, effect.y + (effect.to_y - effect.y) * share


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def burst(
    canvas: Canvas,
    colour: Colour,
    at: Point,
    progress: float,
    reach: float = 0.5,
    pieces: int = 7,
    size: float = 0.08,
) -> None:
    """Specks that fly apart and fade."""
    twist = at[0] * 7 + at[1] * 13
    for piece in range(pieces):
        angle = twist + piece * math.tau / pieces
        distance = reach * ease_out(progress) * (0.65 if piece % 2 else 1)
        x, y = at[0] + distance * math.cos(angle), at[1] + distance * math.sin(angle)
        canvas.disc(colour, x, y, size * (1 - progress / 2), 1 - progress**2)


def bursting(colour: Colour, reach: float, pieces: int, size: float) -> DrawEffect:
    """An effect that is no more than a burst."""
    return lambda canvas, at, done: burst(canvas, colour, (at.x, at.y), done, reach, pieces, size)


def rising_text(canvas: Canvas, text: str, at: Point, progress: float, colour: Colour) -> None:
    height = 0.4 + 0.6 * ease_out(progress)
    canvas.text(text, at[0], at[1] - height, colour, alpha=1 - progress**4)


def _plain_effect(canvas: Canvas, effect: Effect, progress: float) -> None:
    if effect.to_x is None:
        burst(canvas, of_name(effect.kind), along(effect, 0), progress)
    else:
        canvas.line(GOLD, 0.06, along(effect, 2 * progress - 0.4), along(effect, 2 * progress))
    if effect.text:
        rising_text(canvas, effect.text, along(effect, 1), progress, WHITE)


def plain_marker(canvas: Canvas, marker: Marker) -> None:
    colour = of_name(marker.kind)
    if marker.radius:
        canvas.ring(colour, marker.x, marker.y, marker.radius, 0.7, fill=0.15)
    else:
        canvas.tile(colour, marker.x, marker.y, 0.6 + 0.4 * canvas.pulse)
    if marker.text:
        canvas.text(marker.text, marker.x, marker.y)


_PLAIN = EffectStyle(_plain_effect)
