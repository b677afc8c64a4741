"""The levels, bots and screen of Lord of Caves."""

from pathlib import Path
from typing import Any

from ..kit.playable import Playable
from ..kit.still import Still
from .actions import BUILDS, FIGHTS, GATHERS
from .bots.styles import Builder, Explorer, Fighter
from .level import CavesLevel
from .rules.step import TIME_LIMIT, Caves
from .saving import SAVING

_LEVELS = Path(__file__).with_name("levels")


def _screen() -> Any:
    from .screen.game_screen import CavesScreen

    return CavesScreen


PLAYABLE = Playable(
    Caves,
    level=CavesLevel,
    levels={name: _LEVELS / f"{name}.yaml" for name in ("cave", "den", "deep")},
    players={"explorer": Explorer, "builder": Builder, "fighter": Fighter, "still": Still},
    companions=3,
    screen=_screen,
    saving=SAVING,
    time_limit=TIME_LIMIT,
    building=tuple(BUILDS),
    repairing=("repair",),
    working=(*FIGHTS, *GATHERS, "explore"),
    idling=("wait", "move"),
    goals=dict.fromkeys(
        ("won", "player_alive", "companions_alive", "explored", "spawners_destroyed"), "highest"
    ),
)
