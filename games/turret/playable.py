"""The levels, bots and screen of Turret Yard."""

from pathlib import Path
from typing import Any

from ..kit.playable import Playable, styled
from ..kit.still import Still
from .bots.shooter import Shooter
from .bots.styles import STYLES
from .level import TurretLevel
from .rules.step import TurretYard
from .saving import SAVING

_FOLDER = Path(__file__).with_name("levels")


def _screen() -> Any:
    from .screen.game_screen import TurretScreen

    return TurretScreen


PLAYABLE = Playable(
    TurretYard,
    level=TurretLevel,
    levels={name: _FOLDER / f"{name}.yaml" for name in ("yard", "training", "siege")},
    players={
        **{name: styled(Shooter, style, style.description) for name, style in STYLES.items()},
        "still": Still,
    },
    screen=_screen,
    saving=SAVING,
    working=("fire",),
    idling=("duck", "pop_out"),
    goals={
        **dict.fromkeys(("won", "rounds", "companion_hits", "companion_kills"), "highest"),
        **dict.fromkeys(("player_knockouts", "companion_knockouts"), "lowest"),
    },
)
