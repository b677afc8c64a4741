"""How Lord of Towers looks, sounds and is controlled."""

from ...kit.window import Screen
from .towers_screen import TowersScreen


def screen() -> type[Screen]:
    return TowersScreen
