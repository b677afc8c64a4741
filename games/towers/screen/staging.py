"""Touches to the scene's sprites that matter only to the eye."""

import math
from collections.abc import Iterator, Mapping, Sequence

from ....engine.contract import Sprite
from ...kit.grid import Tile
from ..world.buildings import Building
from .art.buildings import CORNERS, SIDES

_WEAK = 0.5
_JOINS = {"wall": SIDES, "trench": SIDES | CORNERS}
_ELBOW_ROOM = 0.6


def as_built(sprite: Sprite, buildings: Mapping[Tile, Building]) -> Sprite:
    """With a state that says which neighbours it joins, and whether it needs scaffolding."""
    words = [sprite.state]
    for side, (right, down) in _JOINS.get(sprite.kind, {}).items():
        neighbour = buildings.get((int(sprite.x) + right, int(sprite.y) + down))
        if neighbour and neighbour.kind == sprite.kind:
            words.append(side)
    if (sprite.health or 0) < _WEAK:
        words.append("weak")
    return sprite._replace(state=" ".join(words).strip())


def side_by_side(people: Sequence[Sprite]) -> Iterator[Sprite]:
    """People may share a tile. All but the one who is working there edge aside, to be seen."""
    in_turn = sorted(people, key=lambda person: person.state in ("idle", "walking"))
    for number, person in enumerate(in_turn):
        gaps = (math.hypot(person.x - each.x, person.y - each.y) for each in in_turn[:number])
        yield person._replace(x=person.x + sum(max(_ELBOW_ROOM - gap, 0) for gap in gaps))
