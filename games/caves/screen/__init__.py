"""The art, sounds, controls and HUD of Lord of Caves."""

from ...kit.window import Screen
from .game_screen import CavesScreen


def screen() -> type[Screen]:
    return CavesScreen
