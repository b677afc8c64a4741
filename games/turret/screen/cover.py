"""The little skirmish that stands for the game in the menu."""

import math

from ....engine.contract import Scene, Sprite
from ..rules.scene import LEGEND

COVER = Scene(
    (
        "sssswsaaaaaaaaaaaaaaaswssss",
        "sssscsaaannnaaaannnaascssss",
        "sssscsaaanknaaaanknaascssss",
        "sssscsaaanknaaaanknaascssss",
        "sssswsaaannnaaaannnaaswssss",
    ),
    LEGEND,
    [
        Sprite("turret", "turret", 13.6, 2, angle=math.pi - 0.2, state="firing"),
        Sprite("player", "player", 10, 3, state="hidden"),
        Sprite("first", "companion", 16.8, 1.2, angle=math.pi - 0.25, label="first"),
        Sprite("shot", "bullet", 15.1, 1.6, angle=math.pi - 0.25),
        Sprite("reply", "enemy_bullet", 11.4, 2.5, angle=math.pi - 0.2),
        Sprite("hound", "hound", 19.6, 1, angle=math.pi),
        Sprite("trooper", "trooper", 6.5, 1, angle=0.6),
        Sprite("mortar", "mortar", 24, 3, angle=math.pi),
    ],
)
