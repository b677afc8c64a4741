"""How Turret Yard looks, sounds and is controlled."""

from ...kit.window import Screen
from .game_screen import TurretScreen


def screen() -> type[Screen]:
    return TurretScreen
