"""A run's scenes, in chunks that the page unpacks as it needs them, and the art to draw them."""

from __future__ import annotations

import base64
import json
from collections.abc import Mapping
from itertools import chain
from operator import itemgetter
from typing import Any

from ...engine.contract import Game, Sprite
from ...engine.trace import Trace
from ...engine.trace.reader import inflated
from .packing import packed

_looks = itemgetter(*map(Sprite._fields.index, ("kind", "state", "label", "angle")))


def scenery(trace: Trace, game: Game | None, companions: Mapping[str, int]) -> dict[str, Any]:
    """Without the game, or with one that has no art, the page draws plain shapes."""
    scenes: dict[str, list[Any]] = {"ticks": [], "values": []}
    tiles: dict[str, None] = {}
    looks: dict[tuple[str, str, str, float], None] = {}
    last_tick = 0
    for ticks, data in trace.stored("scenes", trace.first_tick):
        oddities = []  # NaN and Infinity, which browsers refuse
        entries = json.loads(inflated(data), parse_constant=oddities.append)
        scenes["ticks"].append(ticks.start)
        scenes["values"].append(packed(entries) if oddities else base64.b64encode(data).decode())
        last_tick = ticks[-1]
        for _, changes in entries:
            if "legend" in changes:
                tiles |= dict.fromkeys(changes["legend"].values())
        sprites = chain.from_iterable(changes.get("sprites", ()) for _, changes in entries)
        looks |= dict.fromkeys(map(_looks, sprites))
    last = trace.scene(last_tick)
    if last is None or game is None or game.playable is None or game.playable().screen is None:
        return {"scenes": scenes, "art": None}
    from .art import art_of

    poses = ((kind, state, companions.get(label), angle) for kind, state, label, angle in looks)
    return {"scenes": scenes, "art": art_of(game, last, tiles, poses)}
