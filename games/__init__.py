"""The demo games, and the kit that lets Pardner run a game of your own."""

from .kit.level import Level
from .kit.playable import Bot, Playable, Stage

__all__ = ["Bot", "Level", "Playable", "Stage"]
