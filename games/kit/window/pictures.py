"""A game's art as images, made without a display."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pygame

from ....engine.contract import Game, Scene
from ..match import Match
from .art import SPRITE_REACH, Look, Picture, Tile
from .camera import Camera
from .display import USUAL_SIZE
from .ground import Ground
from .window import Window, screen_of

SHEET_TILE_SIZE = 48
_MOMENT = 0.05


def screenshot(match: Match, path: str | Path) -> None:
    """Save what the window would show of `match` now, as a PNG file."""
    surface = pygame.Surface(USUAL_SIZE)
    Window(surface, lambda: match).draw(surface, _MOMENT)
    Path(path).write_bytes(_encoded(surface))


def sprite_sheet(
    game: Game,
    tiles: Iterable[str],
    sprites: Mapping[str, tuple[str, Look]],
    tile_size: int = SHEET_TILE_SIZE,
) -> tuple[bytes, dict[str, Any]]:
    """One PNG image of these kinds of tile and these sprites (a kind and a look), and an index.

    `index["pictures"]` has "KIND/tile" for each tile, and the keys of `sprites`. Each entry gives
    the box on the sheet (`x`, `y`, `width`, `height`) and the offset of its corner from the middle
    of its tile (`left`, `top`), in pixels at `index["tile_size"]` to a tile.
    """
    art, corner = screen_of(game).art, -(tile_size // 2)
    pictures = {key: art.picture(kind, look, tile_size) for key, (kind, look) in sprites.items()}
    for kind in tiles:
        pictures[f"{kind}/tile"] = Picture(art.tile_picture(Tile(kind), tile_size), corner, corner)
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
    return _encoded(sheet), {"tile_size": tile_size, "pictures": index}


def ground_picture(game: Game, scene: Scene, tile_size: int) -> bytes:
    """A JPEG image of a scene's tiles as the window paints them, joined to their neighbours."""
    screen, camera = screen_of(game), Camera()
    columns, rows = max(map(len, scene.tiles)), len(scene.tiles)
    surface = pygame.Surface((columns * tile_size, rows * tile_size))
    camera.area, camera.tile_size = surface.get_rect(), tile_size
    Ground(screen.art, screen.surround).draw(surface, camera, scene)
    return _encoded(surface, "jpg")


def _encoded(surface: pygame.Surface, suffix: str = "png") -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, f"picture.{suffix}")
    return file.getvalue()
