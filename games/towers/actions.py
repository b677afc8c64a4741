"""What the player and the companions can do."""

from ...engine.contract import Action
from .kinds import BuildingKind, Speciality

ACTIONS = (
    Action("build_tower", "Build a tower, which shoots at enemies in range.", place=True),
    Action("build_wall", "Build a wall: a sturdy obstacle that draws fire spirits.", place=True),
    Action("build_trench", "Dig a trench: a cheap obstacle that can't be burnt.", place=True),
    Action("repair_tower", "Bring a new or damaged tower to full strength.", place=True),
    Action("repair_wall", "Bring a new or damaged wall to full strength.", place=True),
    Action("repair_trench", "Bring a new or damaged trench to full strength.", place=True),
    Action("damage_upgrade", "Speciality: each shot hits much harder.", place=True),
    Action("range_upgrade", "Speciality: long, heavy shots, but fewer of them.", place=True),
    Action("slow_upgrade", "Speciality: each shot halves an enemy's speed a while.", place=True),
    Action("aoe_upgrade", "Speciality: each shot also hurts enemies nearby.", place=True),
    Action("upgrade_ability", "More damage, and a stronger speciality.", place=True),
    Action("upgrade_fire_rate", "A tower with a speciality fires more often.", place=True),
    Action(
        "delete_tower",
        "Pull down a tower, wall or trench for part of its price.",
        place=True,
        undoes=["build_tower", "build_wall", "build_trench"],
    ),
    Action(
        "mine", "Dig gold at the quarry, which takes one worker.", place=True, learn_place=False
    ),
    Action("heal", "Rest at the spring until fully healed.", place=True, learn_place=False),
    Action("move", "Walk to a tile.", place=True),
    Action("wait", "Stand still for a second."),
)

BUILDS: dict[str, BuildingKind] = {
    "build_tower": "tower",
    "build_wall": "wall",
    "build_trench": "trench",
}
REPAIRS: dict[str, BuildingKind] = {
    "repair_tower": "tower",
    "repair_wall": "wall",
    "repair_trench": "trench",
}
SPECIALITIES: dict[str, Speciality] = {
    "damage_upgrade": "damage",
    "range_upgrade": "range",
    "slow_upgrade": "slow",
    "aoe_upgrade": "area",
}
IMPROVEMENTS = ("upgrade_ability", "upgrade_fire_rate")
UPGRADES = (*SPECIALITIES, *IMPROVEMENTS)
# Everything that is done to a building, as against looking after oneself or the purse.
WORKS = (*BUILDS, *REPAIRS, *UPGRADES, "delete_tower")
BY_NAME = {action.name: action for action in ACTIONS}

REFUSALS = {
    "gold": "The party has too little gold.",
    "occupied": "Someone else is working or standing there.",
    "down": "The companion is knocked out.",
    "blockade": "A building there would shut the last way, or wall something in.",
    "unreachable": "There is no way to get there.",
    "unsuitable": "The tile, or what stands on it, does not suit the action.",
}
