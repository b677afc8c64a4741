"""What a placer is told of places: the game's facts about each, and the rivals of a choice."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from ...engine.contract import Game, Place
from ...engine.expressions.runtime import MAX_ITEMS
from ...engine.ground import Ground
from .features import State, feature_paths

_RIVALS = 10
# Where so many random tiles hold too few legal ones, the game is asked to list them.
_DRAWS = 40


class Sites:
    def __init__(self, game: Game) -> None:
        self._paths = feature_paths(game.place_features)

    def facts(self, ground: Ground, place: Place) -> State:
        return State(ground.tile(place), self._paths)

    def of_all(self, ground: Ground, places: Sequence[Place]) -> list[State] | None:
        return [self.facts(ground, place) for place in places] if self._paths else None

    def survey(self, ground: Ground, action: str, chosen: Place, rng: Random) -> dict[str, Any]:
        """What a demonstration keeps: its own place's facts, and an even sample of the others."""
        rivals = _sample(ground, action, chosen, rng)
        return {
            "site": self.facts(ground, chosen),
            "rivals": [(place, self.facts(ground, place)) for place in rivals],
        }


def _sample(ground: Ground, action: str, chosen: Place, rng: Random) -> list[Place]:
    found: dict[Place, None] = {}
    sides = list(zip(ground.low, ground.high, strict=True))
    for _ in range(_DRAWS):
        place = Place(*(math.floor(rng.uniform(low, high)) for low, high in sides))
        if place != chosen and ground.can(action, place):
            found[place] = None
            if len(found) == _RIVALS:
                return list(found)
    listed = dict.fromkeys([*ground.legal(action, MAX_ITEMS), *found])
    others = [place for place in listed if place != chosen]
    return rng.sample(others, min(_RIVALS, len(others)))
