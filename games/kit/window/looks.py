"""What a game's art is told about each sprite and tile, and the picture that comes of it."""

from __future__ import annotations

import math
from random import Random
from typing import NamedTuple

import pygame

from . import palette
from .palette import Colour


class Look(NamedTuple):
    """Which picture of a sprite to draw.

    `phase` goes from 0 to 1 through an animation. `companion` is the index of the companion
    that this sprite is, if it is one.
    """

    state: str = ""
    phase: float = 0.0
    angle: float = 0.0
    moving: bool = False
    companion: int | None = None

    @property
    def colour(self) -> Colour:
        return palette.PLAYER if self.companion is None else palette.of_companion(self.companion)

    @property
    def swing(self) -> float:
        """From -1 to 1 and back, once in each round of the animation."""
        return math.sin(self.phase * math.tau)


class Tile(NamedTuple):
    """Which picture of a tile to draw. Odd and even variants alternate as on a chessboard."""

    kind: str
    variant: int = 0
    around: tuple[str, ...] = ()

    def beside(self, right: int, down: int) -> str:
        """The kind of a neighbour; known only to tiles declared with `joins`."""
        return self.around[3 * (down + 1) + right + 1] if self.around else self.kind

    def random(self) -> Random:
        return Random(f"{self.kind}/{self.variant}")


class Picture(NamedTuple):
    """A cropped sprite, and where its corner lies from the middle of its tile, in pixels."""

    image: pygame.Surface
    left: int
    top: int

    @classmethod
    def cropped(cls, image: pygame.Surface) -> Picture:
        used, middle = image.get_bounding_rect(), image.get_width() // 2
        return cls(image.subsurface(used).copy(), used.left - middle, used.top - middle)
