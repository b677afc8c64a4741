"""A game's own art as images for the page. Importing this loads pygame."""

from __future__ import annotations

import base64
import math
from collections.abc import Iterable
from typing import Any

from ...engine.contract import Game, Scene
from ...games.kit.window import Look
from ...games.kit.window.pictures import SHEET_TILE_SIZE, ground_picture, sprite_sheet
from ...games.kit.window.window import screen_of

# A sprite's kind and state, the index of the companion that it is, and its angle.
Pose = tuple[str, str, int | None, float]
# A game that puts a counter in a sprite's state must not get a picture for each value.
_MOST_PICTURES = 1000
_MOST_ANGLES = 16
_GROUND_PIXELS = 2_000_000


def art_of(game: Game, last: Scene, tiles: Iterable[str], poses: Iterable[Pose]) -> dict[str, Any]:
    styles = screen_of(game).art.sprites
    angles = {kind: min(style.angles, _MOST_ANGLES) or 1 for kind, style in styles.items()}
    sprites: dict[str, tuple[str, Look]] = {}
    for kind, state, companion, angle in poses:
        steps = angles.get(kind, 1)
        # web/world-painter.js makes the same key.
        step = math.floor(angle / math.tau * steps + 0.5) % steps if angle else 0
        key = f"{kind}/{state}/{'' if companion is None else companion}/{step}"
        if key not in sprites and len(sprites) < _MOST_PICTURES:
            sprites[key] = (kind, Look(state, angle=step * math.tau / steps, companion=companion))
    sheet, index = sprite_sheet(game, tiles, sprites)
    return {
        "sheet": _address(sheet, "png"),
        "tileSize": index["tile_size"],
        "pictures": index["pictures"],
        "angles": angles,
        "flips": [kind for kind, style in styles.items() if style.flips],
        "flat": [kind for kind, style in styles.items() if style.flat],
        "ground": _ground(game, last) if any(last.tiles) else None,
    }


def _ground(game: Game, scene: Scene) -> dict[str, Any]:
    """The page takes a tile from here where the map is as in `rows`, else from the sheet."""
    count = max(map(len, scene.tiles)) * len(scene.tiles)
    size = max(1, min(SHEET_TILE_SIZE, math.isqrt(_GROUND_PIXELS // count)))
    picture = _address(ground_picture(game, scene, size), "jpeg")
    return {"picture": picture, "tileSize": size, "rows": scene.tiles}


def _address(image: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
