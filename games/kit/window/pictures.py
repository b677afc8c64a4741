"""A game's art as images, made without a display."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from ....engine.contract import Game
from .art import SPRITE_REACH, Look, Tile
from .display import USUAL_SIZE
from .screen import screen_of
from .window import Window

if TYPE_CHECKING:
    from ..match import Match

SHEET_TILE_SIZE = 48
_MOMENT = 0.05


def screenshot(match: Match, path: str | Path, size: tuple[int, int] = USUAL_SIZE) -> None:
    """Save what the window would show of `match` now, as a PNG file."""
    surface = pygame.Surface(size)
    Window(surface, lambda: match).draw(surface, _MOMENT)
    Path(path).write_bytes(_png(surface))


def sprite_sheet(
    game: Game,
    kinds_and_states: Iterable[tuple[str, str] | tuple[str, str, int]],
    tile_size: int = SHEET_TILE_SIZE,
) -> tuple[bytes, dict[str, Any]]:
    """One PNG image of the given sprites and tiles, and an index to it.

    A tile is asked for with the state "tile", and a companion with its index as a third item.
    `index["pictures"]` is keyed by the items joined with "/". Each entry gives the box on the
    sheet (`x`, `y`, `width`, `height`) and the offset of its corner from the middle of its tile
    (`left`, `top`), in pixels at `index["tile_size"]` to a tile.
    """
    art = screen_of(game).art
    pictures = {}
    for kind, state, *companion in kinds_and_states:
        key = "/".join(map(str, (kind, state, *companion)))
        if state == "tile":
            corner = -(tile_size // 2)
            pictures[key] = art.tile_picture(Tile(kind), tile_size), corner, corner
        else:
            look = Look(state, companion=companion[0] if companion else None)
            pictures[key] = art.picture(kind, look, tile_size)
    sides = [max(image.get_size()) for image, _, _ in pictures.values()]
    cell = max(sides, default=round(SPRITE_REACH * tile_size)) + 2
    columns = math.isqrt(len(pictures)) + 1
    sheet = pygame.Surface((columns * cell, (len(pictures) // columns + 1) * cell), pygame.SRCALPHA)
    index = {}
    for number, (key, (image, left, top)) in enumerate(pictures.items()):
        x, y = number % columns * cell + 1, number // columns * cell + 1
        sheet.blit(image, (x, y))
        width, height = image.get_size()
        index[key] = {"x": x, "y": y, "width": width, "height": height, "left": left, "top": top}
    return _png(sheet), {"tile_size": tile_size, "pictures": index}


def _png(surface: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "picture.png")
    return file.getvalue()
