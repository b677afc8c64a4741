"""Game companions written as YAML behaviour trees, which learn from the player."""

from .behaviours import Companion, Party, Plugin, load
from .behaviours.party.simple_body import SimpleBody
from .behaviours.plugins.errors import PluginError
from .engine.contract import (
    Action,
    Body,
    Effect,
    Event,
    Game,
    Intent,
    Job,
    Marker,
    Place,
    Refusal,
    Region,
    Scene,
    Sprite,
)
from .engine.notes import Note
from .engine.reading import LoadError
from .engine.saving import SaveError
from .engine.tree import Tree

__all__ = [
    "Action",
    "Body",
    "Companion",
    "Effect",
    "Event",
    "Game",
    "Intent",
    "Job",
    "LoadError",
    "Marker",
    "Note",
    "Party",
    "Place",
    "Plugin",
    "PluginError",
    "Refusal",
    "Region",
    "SaveError",
    "Scene",
    "SimpleBody",
    "Sprite",
    "Tree",
    "load",
]
