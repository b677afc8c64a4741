"""A run's scenes, in chunks that the page unpacks as it needs them, and the art to draw them."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import Any

from ...engine.contract import Game, Sprite
from ...engine.trace import Trace
from .packing import packed

_KIND, _STATE, _LABEL = map(Sprite._fields.index, ("kind", "state", "label"))
# A game that puts a counter in a sprite's state must not get a picture for each value.
_MOST_PICTURES = 1000
Look = tuple[str, str] | tuple[str, str, int]


def scenery(trace: Trace, game: Game | None, companions: Mapping[str, int]) -> dict[str, Any]:
    """Without the game, the page draws plain shapes."""
    chunks, looks = [], dict[Look, None]()
    for ticks, entries in trace.chunks("scenes"):
        chunks.append((ticks.start, packed(entries)))
        for _, changes in entries:
            for kind in changes.get("legend", {}).values():
                looks[kind, "tile"] = None
            for sprite in changes.get("sprites", ()):
                look = (sprite[_KIND], sprite[_STATE])
                index = companions.get(sprite[_LABEL])
                looks[look if index is None else (*look, index)] = None
    return {
        "scenes": {"ticks": [each[0] for each in chunks], "values": [each[1] for each in chunks]},
        "art": _art(game, list(looks)[:_MOST_PICTURES]) if game and game.playable else None,
    }


def _art(game: Game, looks: list[Look]) -> dict[str, Any] | None:
    if not looks or game.playable is None or game.playable().screen is None:
        return None
    from ...games.kit.window import sprite_sheet
    from ...games.kit.window.screen import screen_of

    image, index = sprite_sheet(game, looks)
    styles = screen_of(game).art.sprites
    return {
        "sheet": f"data:image/png;base64,{base64.b64encode(image).decode()}",
        "tileSize": index["tile_size"],
        "pictures": index["pictures"],
        "flips": [kind for kind, style in styles.items() if style.flips],
        "aims": [kind for kind, style in styles.items() if style.angles],
        "flat": [kind for kind, style in styles.items() if style.flat],
    }
