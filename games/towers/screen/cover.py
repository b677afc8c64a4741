"""The little battle that stands for the game in the menu."""

import math

from ....engine.contract import Scene, Sprite
from .art.scenery import scenery

_TILES = ("FFFFFFFFFFFFFFFFFFFFFFFFFFFFFF", *["T,..........................,E"] * 3)
_LEGEND = {"F": "forest", "T": "town", ",": "road", ".": "grass", "E": "gate"}
# A narrow card shows only the middle, so the cast stands there.
_CAST = (
    ("tower", 3, 3, "plain"),
    ("tower", 5, 1, "slow"),
    ("tower", 7, 2, "damage"),
    ("trench", 9, 2, "south"),
    ("trench", 9, 3, "north"),
    ("player", 11.3, 2.2, "idle"),
    ("tower", 12, 1, "range"),
    ("tower", 13, 2, "damage"),
    ("tower", 14, 3, "area"),
    ("tower", 14, 1, "slow"),
    ("wall", 15, 2, "south"),
    ("wall", 15, 3, "north"),
)
_ENEMIES = ("zombie", "skeleton", "golem", "fire_spirit", "vampire", "archer", "wizard")

COVER = Scene(
    _TILES,
    _LEGEND,
    [
        *scenery(_TILES, _LEGEND),
        *(Sprite(n, kind, x, y, state=state) for n, (kind, x, y, state) in enumerate(_CAST)),
        Sprite("first", "companion", 13.1, 3, state="working", label="first"),
        Sprite("second", "companion", 6.2, 2, state="working", label="second"),
        *(
            Sprite(kind, kind, 16.2 + n * n / 7 + n * 0.6, 1.2 + n * 1.6 % 2, angle=math.pi)
            for n, kind in enumerate(_ENEMIES)
        ),
    ],
)
