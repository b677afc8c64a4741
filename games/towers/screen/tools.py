"""What the build bar offers, and how each action is put into words."""

from __future__ import annotations

from typing import NamedTuple

from ...kit.window.hud.words import heading


class Tool(NamedTuple):
    """`icon` is a sprite's kind and state. One that is `instant` needs no tile."""

    action: str
    label: str
    key: str
    icon: tuple[str, str]
    instant: bool = False


# It stands for whichever of the three repairs suits the building.
REPAIR = Tool("repair_tower", "Repair", "R", ("hammer", ""))
TOWER = Tool("build_tower", "Tower", "1", ("tower", "plain"))
DAMAGE = Tool("damage_upgrade", "Damage", "4", ("tower", "damage"))
MINE = Tool("mine", "Mine", "Q", ("pickaxe", ""), instant=True)
HEAL = Tool("heal", "Heal", "E", ("heart", ""), instant=True)

GROUPS = {
    "BUILD": (
        TOWER,
        Tool("build_wall", "Wall", "2", ("wall", "")),
        Tool("build_trench", "Trench", "3", ("trench", "")),
    ),
    "GIVE A TOWER ONE SPECIALITY": (
        DAMAGE,
        Tool("range_upgrade", "Range", "5", ("tower", "range")),
        Tool("slow_upgrade", "Slow", "6", ("tower", "slow")),
        Tool("aoe_upgrade", "Area", "7", ("tower", "area")),
    ),
    "UPGRADE": (
        Tool("upgrade_ability", "Ability", "8", ("star", "")),
        Tool("upgrade_fire_rate", "Fire rate", "9", ("bolt", "")),
    ),
    "WORK": (REPAIR, Tool("delete_tower", "Remove", "X", ("cross", "")), MINE, HEAL),
}
TOOLS = [tool for group in GROUPS.values() for tool in group]

PHRASES = {
    "build_tower": "building a tower",
    "build_wall": "building a wall",
    "build_trench": "digging a trench",
    "repair_tower": "repairing a tower",
    "repair_wall": "repairing a wall",
    "repair_trench": "repairing a trench",
    "damage_upgrade": "making a damage tower",
    "range_upgrade": "making a range tower",
    "slow_upgrade": "making a slow tower",
    "aoe_upgrade": "making an area tower",
    "upgrade_ability": "upgrading ability",
    "upgrade_fire_rate": "upgrading fire rate",
    "delete_tower": "removing a building",
    "mine": "mining gold",
    "heal": "healing",
    "move": "walking",
    "wait": "waiting",
}
_WORDINGS = {
    "build_tower": "Build a tower",
    "build_wall": "Build a wall",
    "build_trench": "Dig a trench",
    "damage_upgrade": "Make a damage tower",
    "range_upgrade": "Make a range tower",
    "slow_upgrade": "Make a slow tower",
    "aoe_upgrade": "Make an area tower",
    "upgrade_ability": "Upgrade its ability",
    "upgrade_fire_rate": "Upgrade its fire rate",
}


def wording(action: str, standing: str | None = None) -> str:
    """`standing` is the kind of building that it would be done to."""
    if action == "delete_tower":
        return f"Remove the {standing}" if standing else "Remove a building"
    return _WORDINGS.get(action, heading(action))
