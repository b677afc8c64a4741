"""The kinds of thing in the game, by the names that trees, levels and art use."""

from typing import Literal

from ..kit.clock import ticks_at

TICKS_PER_SECOND = 10
ticks = ticks_at(TICKS_PER_SECOND)

BuildingKind = Literal["tower", "wall", "trench"]
Speciality = Literal["plain", "damage", "range", "slow", "area"]
EnemyKind = Literal["zombie", "golem", "fire_spirit", "skeleton", "archer", "vampire", "wizard"]
Terrain = Literal["grass", "road", "rock", "town", "gate", "quarry", "spring"]
SectorName = Literal["north_west", "north", "north_east", "south_west", "south", "south_east"]
ActionName = Literal[
    "build_tower",
    "build_wall",
    "build_trench",
    "repair_tower",
    "repair_wall",
    "repair_trench",
    "damage_upgrade",
    "range_upgrade",
    "slow_upgrade",
    "aoe_upgrade",
    "upgrade_ability",
    "upgrade_fire_rate",
    "delete_tower",
    "mine",
    "heal",
    "move",
    "wait",
]
