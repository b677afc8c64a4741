"""What a placer is told of places: the game's facts about each, and the rivals of a choice."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Any

from ...engine.contract import Game, Place
from ...engine.contract.facts import NONE, Type, as_word, walk
from ...engine.contract.places import Sighting, sighted, target_of
from ...engine.expressions.names import any_entity
from ...engine.expressions.runtime import MAX_ITEMS
from ...engine.ground import Ground
from ...engine.points import Points
from ...learners.data.history import MOST_RIVALS
from ...learners.places.placer import TARGET
from .features import State, feature_paths, own_place

_RIVALS = 10
# Where so many random tiles hold too few legal ones, the game is asked to list them.
_DRAWS = 40
_SAME_PLACE = 0.5


@dataclass
class _Tiles(Sequence[State]):
    """The facts of some places, which are read only as they are asked for. `types` has those
    that a game may give for many at once."""

    ground: Ground
    places: Any
    facts_of: Callable[[Ground, Place], State]
    types: Mapping[str, Type]

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, at: int) -> State:  # pyright: ignore[reportIncompatibleMethodOverride]
        return self.facts_of(self.ground, self.places[at])

    def column(self, name: str) -> list[Any]:
        """One fact of each, in one call to the game if it can give that."""
        if isinstance(self.places, Points) and name in self.types:
            from ...engine.columns import Unusual, tile_column  # numpy

            with suppress(Unusual, OverflowError):  # an endless number, which counts as missing
                if column := tile_column(self.ground, name, self.types[name], self.places.array.T):
                    return column.listed()
        return [each.get(name) for each in self._states]

    @cached_property
    def _states(self) -> list[State]:
        return [self.facts_of(self.ground, place) for place in self.places]


class Sites:
    def __init__(self, game: Game) -> None:
        self._paths = feature_paths(game.place_features)
        tile_facts = game.place_facts.items()
        self._types = {name: fact.type for name, fact in tile_facts if name in self._paths}
        known = dict(walk(game.schema))
        self._lists = feature_paths(
            name for name, each in known.items() if (each.type.item or NONE).kind == "entity"
        )
        self._of_entities = [
            name
            for name, each in any_entity(game).items()
            if each.type.kind in ("number", "boolean", "text") and name != "id"
        ]

    def facts(self, ground: Ground, place: Place) -> State:
        return State(ground.tile(place), self._paths)

    def of_all(
        self, ground: Ground, places: Sequence[Place], origin: Place | None
    ) -> Sequence[Mapping[str, Any]] | None:
        """`origin` is where the one who chooses stands."""
        if isinstance(places[0], Sighting):
            return [self._of_target(each, origin) for each in places]
        return _Tiles(ground, places, self.facts, self._types) if self._paths else None

    def survey(
        self, ground: Ground, action: str, at: Any, facts: Any, rng: Random
    ) -> dict[str, Any]:
        """What a demonstration keeps: its own place's facts, and an even sample of the others.
        `facts` are the player's."""
        [chosen] = sighted([at])
        if isinstance(chosen, Sighting) and (things := self._things(ground, action, at, facts)):
            return self._among(things, chosen, own_place(facts))
        rivals = _sample(ground, action, Place(*chosen), rng)
        if isinstance(next(iter(rivals), None), Sighting):
            return self._among(ground.offered(action, MAX_ITEMS), chosen, own_place(facts))
        return {
            "site": self.facts(ground, chosen),
            "rivals": [(place, self.facts(ground, place)) for place in rivals],
        }

    def _things(self, ground: Ground, action: str, entity: Any, facts: Any) -> list[Place]:
        """The entities that the player chose among. Before any companion has joined there may be
        no body to ask, and then they are those that the facts list with the chosen one."""
        if ground.has_body:
            is_aimed = any(isinstance(each, Sighting) for each in ground.offered(action, 1))
            return ground.offered(action, MAX_ITEMS) if is_aimed else []
        lists = (each or () for each in State(facts, self._lists).values())
        return next((list(sighted(each)) for each in lists if entity in each), [])

    def _among(self, things: list[Place], chosen: Place, origin: Place | None) -> dict[str, Any]:
        """One body's view of them all is used where it can be, so that their facts compare."""
        same = (each for each in things if target_of(each) == target_of(chosen))
        nearest = min(things, key=partial(math.dist, chosen))
        own = next(same, nearest if math.dist(nearest, chosen) <= _SAME_PLACE else chosen)
        others = [each for each in things if each is not own]
        others.sort(key=partial(math.dist, origin or chosen))
        if not isinstance(own, Sighting):
            return {}
        return {
            "site": self._of_target(own, origin),
            "rivals": [(each, self._of_target(each, origin)) for each in others[:MOST_RIVALS]],
        }

    def _of_target(self, place: Place, origin: Place | None) -> dict[str, Any]:
        """A game's own `distance` depends on who looks, so it is measured here."""
        entity = target_of(place)
        facts = {name: as_word(getattr(entity, name, None)) for name in self._of_entities}
        facts["distance"] = origin and math.dist(origin, place)
        return {TARGET + name: value for name, value in facts.items() if value == value}


def _sample(ground: Ground, action: str, chosen: Place, rng: Random) -> list[Place]:
    found: dict[Place, None] = {}
    sides = list(zip(ground.low, ground.high, strict=True))
    for _ in range(_DRAWS):
        place = Place(*(math.floor(rng.uniform(low, high)) for low, high in sides))
        if place != chosen and ground.can(action, place):
            found[place] = None
            if len(found) == _RIVALS:
                return list(found)
    listed = dict.fromkeys([*ground.offered(action, MAX_ITEMS), *found])
    others = [place for place in listed if place != chosen]
    return rng.sample(others, min(_RIVALS, len(others)))
