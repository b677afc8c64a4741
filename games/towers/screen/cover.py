"""The little battle that stands for the game in the menu."""

import math

from ....engine.contract import Scene, Sprite
from .art.scenery import scenery

_TILES = ("F" * 27, *["T" + "." * 24 + ",E"] * 4)
_LEGEND = {"F": "forest", "T": "town", ",": "road", ".": "grass", "E": "gate"}
# A narrow card shows only the middle, so the best of the cast stands there.
_DEFENCE = (
    ("tower", 3, 3, "plain"),
    ("tower", 5, 1, "slow"),
    ("tower", 7, 4, "plain"),
    ("trench", 7, 1, "south"),
    ("trench", 7, 2, "north"),
    ("player", 9.8, 2.4, "idle"),
    ("tower", 11, 1, "range"),
    ("tower", 12, 2, "damage"),
    ("tower", 12, 4, "area"),
    ("tower", 13, 1, "slow"),
    ("wall", 13, 2, "south"),
    ("wall", 13, 3, "north south"),
    ("wall", 13, 4, "north"),
)
_ATTACK = (
    ("zombie", 14.3, 2),
    ("skeleton", 14.5, 3.6),
    ("golem", 15.7, 2.7),
    ("fire_spirit", 15.6, 1.2),
    ("vampire", 16.6, 3.9),
    ("wizard", 16.8, 1.5),
    ("archer", 18.6, 2.8),
    ("zombie", 20, 1.4),
    ("zombie", 21.3, 3.6),
    ("skeleton", 23, 2.3),
)

COVER = Scene(
    _TILES,
    _LEGEND,
    [
        *scenery(_TILES, _LEGEND),
        *(Sprite(f"{x},{y}", kind, x, y, state=state) for kind, x, y, state in _DEFENCE),
        *(Sprite(f"{x},{y}", kind, x, y, angle=math.pi) for kind, x, y in _ATTACK),
        Sprite("first", "companion", 11, 3.9, state="working", label="first"),
        Sprite("second", "companion", 6.1, 3.9, state="working", label="second"),
    ],
)
