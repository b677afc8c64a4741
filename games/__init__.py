"""The demo games, and the kit that lets Pardner run and check a game of your own."""

from .kit.conformance import check_game
from .kit.level import Level
from .kit.playable import Bot, Playable, Stage
from .kit.saving import Saving

__all__ = ["Bot", "Level", "Playable", "Saving", "Stage", "check_game"]
