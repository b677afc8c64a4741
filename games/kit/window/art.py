"""A game's art: a function for each kind of tile, sprite, marker and effect in its scenes."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import pygame

from ....engine.contract import Effect, Marker
from . import palette
from .canvas import Canvas
from .looks import Look, Picture, Tile
from .pen import Pen, star

SPRITE_REACH = 1.0

DrawSprite = Callable[[Pen, Look], None]
DrawTile = Callable[[Pen, Tile], None]
DrawMarker = Callable[[Canvas, Marker], None]
DrawEffect = Callable[[Canvas, Effect, float], None]
Style = TypeVar("Style")
Draw = TypeVar("Draw")


@dataclass(frozen=True)
class SpriteStyle:
    draw: DrawSprite
    frames: int = 1
    seconds: float = 0.6
    angles: int = 0
    flips: bool = False
    flat: bool = False
    shadow: float = 0.3
    top: float = 0.5
    reach: float = SPRITE_REACH


@dataclass(frozen=True)
class TileStyle:
    draw: DrawTile
    variants: int = 1
    joins: bool = False


@dataclass(frozen=True)
class EffectStyle:
    draw: DrawEffect
    seconds: float = 0.4


def _declare(
    styles: dict[str, Style], kinds: tuple[str, ...], style: Callable[[Draw], Style]
) -> Callable[[Draw], Draw]:
    def declare(draw: Draw) -> Draw:
        styles.update(dict.fromkeys(kinds, style(draw)))
        return draw

    return declare


class Art:
    """Each decorator names the kinds that its function draws. The rest get plain shapes."""

    def __init__(self) -> None:
        self.sprites: dict[str, SpriteStyle] = {}
        self.tiles: dict[str, TileStyle] = {}
        self.markers: dict[str, DrawMarker] = {}
        self.effects: dict[str, EffectStyle] = {}
        self.picture = lru_cache(maxsize=4096)(self._picture)
        self.tile_picture = lru_cache(maxsize=2048)(self._tile_picture)

    def sprite(
        self,
        *kinds: str,
        frames: int = 1,
        seconds: float = 0.6,
        angles: int = 0,
        flips: bool = False,
        flat: bool = False,
        shadow: float = 0.3,
        top: float = 0.5,
        reach: float = SPRITE_REACH,
    ) -> Callable[[DrawSprite], DrawSprite]:
        """For `draw(pen, look)`.

        The animation has `frames` pictures and lasts `seconds`. `look.angle` comes in `angles`
        steps. One that `flips` is drawn facing right and mirrored when it faces left. A `flat`
        one lies on the ground, under the others and with no outline. `shadow` is a radius, `top`
        the height of its health bar, and `reach` how far the drawing may go from its middle.
        """
        options = frames, seconds, angles, flips, flat, shadow, top, reach
        return _declare(self.sprites, kinds, lambda draw: SpriteStyle(draw, *options))

    def tile(
        self, *kinds: str, variants: int = 1, joins: bool = False
    ) -> Callable[[DrawTile], DrawTile]:
        """For `draw(pen, tile)`. One that `joins` can see its eight neighbours."""
        return _declare(self.tiles, kinds, lambda draw: TileStyle(draw, variants, joins))

    def marker(self, *kinds: str) -> Callable[[DrawMarker], DrawMarker]:
        """For `draw(canvas, marker)`, called on each frame."""
        return _declare(self.markers, kinds, lambda draw: draw)

    def effect(self, *kinds: str, seconds: float = 0.4) -> Callable[[DrawEffect], DrawEffect]:
        """For `draw(canvas, effect, progress)`, with `progress` going from 0 to 1."""
        return _declare(self.effects, kinds, lambda draw: EffectStyle(draw, seconds))

    def style(self, kind: str) -> SpriteStyle:
        if kind not in self.sprites:
            return _plain_style(kind)
        return self.sprites[kind]

    def _picture(
        self, kind: str, look: Look, size: int, mirrored: bool = False, lit: bool = False
    ) -> Picture:
        if lit:
            plain = self.picture(kind, look, size, mirrored, False)
            flash = plain.image.copy()
            flash.fill((110, 90, 80), special_flags=pygame.BLEND_RGB_ADD)
            return plain._replace(image=flash)
        if mirrored:
            image, left, top = self.picture(kind, look, size, False, False)
            return Picture(
                pygame.transform.flip(image, True, False), -left - image.get_width(), top
            )
        style = self.style(kind)
        pen = Pen(size, style.reach)
        style.draw(pen, look)
        return Picture.cropped(pen.picture() if style.flat else pen.outlined())

    def _tile_picture(self, tile: Tile, size: int) -> pygame.Surface:
        pen = Pen(size)
        if tile.kind in self.tiles:
            self.tiles[tile.kind].draw(pen, tile)
        elif tile.kind:
            pen.fill(palette.darker(palette.of_name(tile.kind), 0.78))
            pen.box(palette.darker(palette.of_name(tile.kind), 0.7), -0.47, -0.47, 0.47, 0.47)
        return pen.picture()


@lru_cache(maxsize=256)
def _plain_style(kind: str) -> SpriteStyle:
    """A coloured shape. Kinds differ in their corners too, for those who can't tell colours."""
    corners = 3 + zlib.adler32(kind.encode()) % 4

    def draw(pen: Pen, look: Look) -> None:
        if look.companion is None:
            pen.shape(palette.of_name(kind), *star(0, 0, 0.4, 0.4, corners)[::2])
        else:
            pen.disc(look.colour, 0, 0, 0.36)
        pen.disc(palette.WHITE, 0, 0, 0.09, alpha=0.7)

    return SpriteStyle(draw)
