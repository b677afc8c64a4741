"""The pictures of Lord of Caves. Each module declares its own in `ART` as it loads."""

from . import effects, ground, icons, party, things, zombies
from .registry import ART

__all__ = ["ART", "effects", "ground", "icons", "party", "things", "zombies"]
