"""What the HUD calls things."""

from ...kit.window.palette import GOLD, RED, lighter
from .art.registry import BLIGHT

PHRASES = {
    "attack": "fighting",
    "destroy_spawner": "storming a spawner",
    "mine_gold": "mining gold",
    "chop_wood": "chopping wood",
    "build_tower": "building a tower",
    "build_wall": "building a wall",
    "repair": "repairing",
    "explore": "exploring",
    "move": "on the move",
    "rest": "resting",
    "wait": "waiting",
}
VERBS = {
    "attack": "Attack",
    "destroy_spawner": "Destroy",
    "mine_gold": "Mine",
    "chop_wood": "Chop",
    "repair": "Repair",
    "knock": "Knock",
}
ABOUT = {
    "tree": "Gives wood. Zombies are slow to get through it.",
    "mine": "Gives gold. Zombies are slow to get through it.",
    "spawner": "Destroy them all to win. It sends out guards when struck.",
    "house": "Knock, and a companion will join you.",
    "tower": "Shoots zombies and spawners, and keeps the fog away.",
    "wall": "Stops zombies. You and your companions can pass.",
    "shambler": "Slow, and dangerous in a crowd.",
    "runner": "Nearly as quick as you, but frail.",
    "brute": "Hits very hard. Step back when it raises its arms.",
}
# What to announce for an effect; {} is its text.
NEWS = {
    "refused": ("{}.", lighter(RED)),
    "raid": ("Raid {}: zombies are on their way to you!", lighter(RED)),
    "joined": ("{} joins you.", GOLD),
    "house_found": ("A house! Someone is inside.", GOLD),
    "spawner_found": ("You have found a spawner.", lighter(BLIGHT)),
    "spawner_destroyed": ("A spawner is destroyed!", GOLD),
    "companion_died": ("{} has fallen.", lighter(RED)),
    "player_died": ("You have fallen.", lighter(RED)),
}
