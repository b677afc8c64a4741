"""Checks what a body says of places against its game's declaration."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import Any

from ....engine.contract import Game, Place
from ....engine.contract.facts import BOOLEAN, NUMBER, Type, as_word
from ....engine.ground import Ground
from .values import Complain, readings

_PLACES_TRIED = 2


def ground_readings(game: Game, ground: Ground, complain: Complain) -> Iterator[tuple[str, Any]]:
    """It asks about some legal places, and one off the map."""
    for method in ground.lacks:
        complain(method, f"{game.name} declares it, so each body needs a method {method!r}")
    tile = Type("group", fields=dict(game.place_facts))
    places = [Place(*(math.floor(part) - 1 for part in ground.low))]
    for action in game.actions:
        for place in ground.legal(action, _PLACES_TRIED):
            places.append(place)
            if ground.has_own_can and not ground.can(action, place):
                complain("can", f"places({action!r}) offered {place}, but can() said no to it")
    for name in game.place_facts if ground.has_tile_facts else ():
        import numpy as np  # which checking a tree does without

        at_once = ground.tile_facts(name, np.array(places, float))
        in_turn = [getattr(ground.tile(place), name, None) for place in places]
        if at_once is not None and _as_read(at_once) != _as_read(in_turn):
            complain("tile_facts", f"it gave {name} as {at_once} at {places}, but tile() {in_turn}")
    for before, place in itertools.pairwise([*places, places[0]]):
        if game.tile is not None:
            yield from readings("tile(place)", ground.tile(place), tile, complain)
        if game.sight:
            yield from readings("sees(a, b)", ground.sees(before, place), BOOLEAN, complain)
        if game.walking:
            yield from readings("walk(a, b)", ground.walk(before, place), NUMBER, complain)


def _as_read(values: Iterable[Any]) -> list[Any]:
    return [as_word(each) if each == each else None for each in values]
