"""The ground of a scripted test: open and featureless, but for the tiles that the script sets."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from ...behaviours.sections.fields import action_name, each_of
from ...engine.contract import Game, Place
from ...engine.contract.facts import BOOLEAN, NONE, PLACE, Type, walk
from ...engine.expressions import Scope, reads
from ...engine.ground import Ground
from ...engine.reading import Document, Entries, Items, Mistake, Scalar, fold
from ...engine.reading.mistakes import read_each
from .facts import Settings, StandIn, apply, read_settings
from .values import entries, fixed

_EXAMPLE = "write each as '- {at: [3, 4], cover: 1}'"


@dataclass(frozen=True)
class Patch:
    """With no `places` it is about every tile."""

    places: Sequence[Place] | None
    facts: Settings
    marks: dict[str, Any]


def _patch(written: Document, scope: Scope) -> Patch:
    if not isinstance(written, Entries):
        raise Mistake("expected a tile's place and what is there", _EXAMPLE, written.spot)
    places, facts, marks = None, Entries.at(written.spot), {}
    for key, value in written.items():
        word = "" if key in scope.game.place_facts else fold(key)
        if word == "at":
            is_list = isinstance(value, Items) and value and isinstance(value[0], Items)
            places = fixed(value, Type("list", item=PLACE)) if is_list else [fixed(value, PLACE)]
        elif word in ("opaque", "blocked"):
            marks[word] = fixed(value, BOOLEAN)
        elif word == "impossible":
            marks[word] = each_of(value, scope, action_name)
        else:
            facts[key] = value
    return Patch(places, read_settings(facts, scope.game.place_facts, "fact of a tile"), marks)


def _patches(written: Document, scope: Scope) -> list[Patch]:
    return read_each(
        written if isinstance(written, Items) else [written], lambda each: _patch(each, scope)
    )


Tiles = Annotated[list[Patch], reads(_patches)]


def _targets(written: Document, scope: Scope) -> dict[str, str]:
    """For each action, the list of entities that it is aimed at."""
    facts = walk(scope.game.schema)
    lists = {name: each for name, each in facts if (each.type.item or NONE).kind == "entity"}

    def read(action: Scalar, value: Document) -> tuple[str, str]:
        return action_name(action, scope), str(scope.pick(value, "list of entities", lists))

    return dict(entries(written, read))


Targets = Annotated[dict[str, str], reads(_targets)]


class Terrain:
    """A later patch lies over an earlier one."""

    def __init__(self, game: Game, ground: Ground, patches: Sequence[Patch]) -> None:
        self._game, self._ground = game, ground
        self.patches = list(patches)

    def tile(self, place: Sequence[float]) -> StandIn | None:
        if not self._ground.has(place):
            return None
        settings = [each for patch in self._over(place) for each in patch.facts]
        return apply(StandIn(self._game.place_facts), settings)

    def sees(self, a: Sequence[float], b: Sequence[float]) -> bool:
        return not any(self._mark(place, "opaque") for place in self._ground.line(a, b)[1:-1])

    def walk(self, a: Sequence[float], b: Sequence[float]) -> float | None:
        return None if self._mark(b, "blocked") else math.dist(a, b)

    def allows(self, action: str, place: Sequence[float]) -> bool:
        is_ruled_out = self._mark(place, "blocked") or action in (
            self._mark(place, "impossible") or ()
        )
        return not is_ruled_out

    def named(self) -> list[Place]:
        return [place for patch in self.patches for place in patch.places or ()]

    def _over(self, place: Sequence[float]) -> list[Patch]:
        tile = tuple(math.floor(part + 0.5) for part in place)
        return [each for each in self.patches if each.places is None or tile in each.places]

    def _mark(self, place: Sequence[float], word: str) -> Any:
        return next(
            (each.marks[word] for each in self._over(place)[::-1] if word in each.marks), None
        )
