"""A scene's sprites as they appear between one tick and the next."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ....engine.contract import Sprite
from .art import Art, SpriteStyle
from .canvas import Canvas
from .looks import Look, Picture
from .palette import INK
from .pen import Pen

# A sprite that goes further than this in one tick has jumped, and is not drawn on the way.
LONGEST_STEP = 1.5
FLASH_SECONDS = 0.1
# When many sprites change at once, the rest keep their old picture for another frame.
NEW_PICTURES_PER_FRAME = 3
_SIDEWAYS = 0.01


@dataclass(slots=True)
class Figure:
    """`x` and `y` are where the sprite is drawn in this frame."""

    sprite: Sprite
    before: Sprite
    style: SpriteStyle
    x: float
    y: float
    offbeat: float
    faces_left: bool = False
    flash: float = 0.0
    shown: Look | None = None

    @property
    def moving(self) -> bool:
        return self.sprite.x != self.before.x or self.sprite.y != self.before.y

    def become(self, sprite: Sprite, style: SpriteStyle) -> None:
        before = self.sprite
        if (sprite.health or 0) < (before.health or 0):
            self.flash = FLASH_SECONDS
        if math.hypot(sprite.x - before.x, sprite.y - before.y) > LONGEST_STEP:
            before = sprite
        sideways = math.cos(sprite.angle) if sprite.angle else sprite.x - before.x
        if abs(sideways) > _SIDEWAYS:
            self.faces_left = sideways < 0
        self.sprite, self.before, self.style = sprite, before, style

    def look(self, clock: float, companion: int | None) -> Look:
        style, phase, angle = self.style, 0.0, 0.0
        if style.frames > 1:
            phase = int((clock / style.seconds + self.offbeat) % 1 * style.frames) / style.frames
        if style.angles:
            step = round(self.sprite.angle / math.tau * style.angles) % style.angles
            angle = step * math.tau / style.angles
        return Look(self.sprite.state, phase, angle, self.moving, companion)


class Figures:
    def __init__(self, art: Art) -> None:
        self._art = art
        self.by_id: dict[int | str, Figure] = {}
        self._clock = 0.0

    def take(self, sprites: Iterable[Sprite]) -> None:
        """Start moving toward the sprites of a new tick."""
        figures = {}
        for sprite in sprites:
            figure, style = self.by_id.get(sprite.id), self._art.style(sprite.kind)
            if figure is None:
                offbeat = zlib.crc32(str(sprite.id).encode()) % 100 / 100
                figure = Figure(sprite, sprite, style, sprite.x, sprite.y, offbeat)
            figure.become(sprite, style)
            figures[sprite.id] = figure
        self.by_id = figures

    def advance(self, seconds: float, between: float) -> None:
        """`between` is how far the frame is from the tick before (0) to the last one (1)."""
        self._clock += seconds
        for figure in self.by_id.values():
            before, now = figure.before, figure.sprite
            figure.x = before.x + (now.x - before.x) * between
            figure.y = before.y + (now.y - before.y) * between
            figure.flash -= seconds

    def draw(
        self, canvas: Canvas, companions: Mapping[str, int], flat: bool, is_busy: bool = False
    ) -> None:
        """Draw those that lie flat, or else those that stand, from the back to the front.

        In a busy frame, only a figure that has just appeared may have a new picture painted.
        """
        camera, picture = canvas.camera, self._art.picture
        pictures_drawn = picture.cache_info
        most_drawn = pictures_drawn().misses + (0 if is_busy else NEW_PICTURES_PER_FRAME)
        in_view = camera.area.inflate(4 * camera.tile_size, 4 * camera.tile_size)
        layer = [figure for figure in self.by_id.values() if figure.style.flat == flat]
        size, blits = camera.tile_size, []
        for figure in sorted(layer, key=_depth):
            sprite, style = figure.sprite, figure.style
            x, y = camera.to_pixel(figure.x, figure.y)
            if not in_view.collidepoint(x, y):
                continue
            if style.shadow and not flat:
                image, left, top = _shadow(size, style.shadow)
                blits.append((image, (x + left, y + top)))
            look = figure.look(self._clock, companions.get(sprite.label))
            if not figure.shown or (look != figure.shown and pictures_drawn().misses < most_drawn):
                figure.shown = look
            mirrored, lit = style.flips and figure.faces_left, figure.flash > 0
            image, left, top = picture(sprite.kind, figure.shown, size, mirrored, lit)
            blits.append((image, (x + left, y + top)))
        canvas.surface.blits(blits, doreturn=False)

    def draw_health(self, canvas: Canvas) -> None:
        for figure in self.by_id.values():
            health = figure.sprite.health
            if health is not None and 0 < health < 1:
                canvas.bar(figure.x, figure.y - figure.style.top, health)


def _depth(figure: Figure) -> tuple[bool, float]:
    """Those with a name come last, so that nothing hides them."""
    return bool(figure.sprite.label), figure.y


@lru_cache(maxsize=64)
def _shadow(tile_size: int, radius: float) -> Picture:
    feet = 0.34
    pen = Pen(tile_size, max(radius, feet + radius / 2))
    pen.oval(INK, 0, feet, radius, radius * 0.42, alpha=0.3)
    return Picture.cropped(pen.picture())
