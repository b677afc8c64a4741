"""The scene that stands for the game in the menu. A narrow card shows only its middle."""

import math

from ....engine.contract import Scene, Sprite
from ..rules.scene import LEGEND

_TILES = (
    "############################",
    "#......###.......####......#",
    "............................",
    "............................",
    "##....#####.....######....##",
)
_CAST = (
    ("tree", 1, 1.2, ""),
    ("tree", 2, 1.6, ""),
    ("house", 5, 1.4, ""),
    ("mine", 8, 2, ""),
    ("tree", 10, 1.3, ""),
    ("tower", 11.4, 1.5, ""),
    ("player", 13.2, 2.4, "striking"),
    ("shambler", 14.4, 2.2, "attacking"),
    ("runner", 14.7, 3.5, "hunting"),
    ("spawner", 16, 1.5, ""),
    ("brute", 17.2, 2.8, "hunting"),
    ("shambler", 20, 2.3, "hunting"),
    ("mine", 22, 1, ""),
    ("shambler", 24, 3, "roaming"),
    ("tree", 26, 1.4, ""),
)

COVER = Scene(
    _TILES,
    LEGEND,
    [
        *(
            Sprite(number, kind, x, y, angle=0 if kind == "player" else math.pi, state=state)
            for number, (kind, x, y, state) in enumerate(_CAST)
        ),
        Sprite("first", "companion", 12, 3.3, label="first"),
        Sprite("second", "companion", 7.1, 2.3, state="mining", label="second"),
    ],
)
