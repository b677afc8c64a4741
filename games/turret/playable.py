"""The levels, bots and screen of Turret Yard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..kit.playable import Bot, Playable
from .bots.shooter import Shooter
from .bots.styles import STYLES, Style
from .level import TurretLevel
from .rules.world import Yard

_FOLDER = Path(__file__).with_name("levels")


def _bot(style: Style) -> Callable[..., Bot]:
    make = partial(Shooter, style)
    make.__doc__ = style.description
    return make


def _screen() -> Any:
    from .screen import screen

    return screen()


PLAYABLE = Playable(
    Yard,
    level=TurretLevel,
    levels={name: _FOLDER / f"{name}.yaml" for name in ("yard", "training", "siege")},
    players={name: _bot(style) for name, style in STYLES.items()},
    screen=_screen,
    goals={
        **dict.fromkeys(("won", "rounds", "companion_hits", "companion_kills"), "highest"),
        **dict.fromkeys(("player_knockouts", "companion_knockouts"), "lowest"),
    },
)
