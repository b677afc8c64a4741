"""The names that facts, events and files choose among."""

from typing import Literal

from ..kit.clock import ticks_at

TICKS_PER_SECOND = 10
TICK = 1 / TICKS_PER_SECOND
ticks = ticks_at(TICKS_PER_SECOND)

ZombieKind = Literal["shambler", "runner", "brute"]
ThingKind = Literal["tree", "mine", "spawner", "house", "tower", "wall"]
BuildingKind = Literal["tower", "wall"]
Striker = Literal["player", "companion", "tower"]
ActionName = Literal[
    "attack",
    "destroy_spawner",
    "mine_gold",
    "chop_wood",
    "build_tower",
    "build_wall",
    "repair",
    "explore",
    "move",
    "rest",
    "wait",
]
