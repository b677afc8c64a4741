"""How Lord of Towers looks, sounds and is controlled."""

from ...kit.window import Screen
from .game_screen import TowersScreen


def screen() -> type[Screen]:
    return TowersScreen
