"""The levels, bots and screen of Lord of Towers."""

from pathlib import Path
from typing import Any

from ..kit.playable import Playable, styled
from ..kit.still import Still
from .actions import BUILDS, REPAIRS, UPGRADES
from .bots.architect import Architect
from .bots.builder import GUNNER, TYPICAL, WALLER, Builder
from .bots.fussy import Fussy
from .bots.scatter import CONSTRAINED, UNIFORM, Scatter
from .level import TowersLevel
from .rules.step import Towers
from .saving import SAVING

STUDY_LEVELS = (
    "random",
    "constrained-random",
    "single-wall",
    "spread-out",
    "split-wall",
    "split-wall-forward",
    "winding-wall",
)
_FOLDER = Path(__file__).with_name("levels")


def _screen() -> Any:
    from .screen.game_screen import TowersScreen

    return TowersScreen


PLAYABLE = Playable(
    Towers,
    level=TowersLevel,
    levels={name: _FOLDER / f"{name}.yaml" for name in ("quick", "classic", *STUDY_LEVELS)},
    players={
        "typical": styled(
            Builder, TYPICAL, "Builds, upgrades and mends as a sensible person might."
        ),
        "waller": styled(Builder, WALLER, "Favours walls, in the half nearer the gates."),
        "gunner": styled(Builder, GUNNER, "Favours towers, south-east of the town."),
        "fussy": Fussy,
        "architect": Architect,
        "random": styled(Scatter, UNIFORM, "Does anything, anywhere."),
        "constrained-random": styled(
            Scatter, CONSTRAINED, "Mostly builds, anywhere near the town."
        ),
        "still": Still,
    },
    companions=3,
    screen=_screen,
    saving=SAVING,
    building=tuple(BUILDS),
    repairing=tuple(REPAIRS),
    working=("mine", *UPGRADES),
    idling=("wait", "move"),
    goals={
        **dict.fromkeys(("seconds", "waves", "kills", "firepower", "gold_earned"), "highest"),
        **dict.fromkeys(("leaks", "buildings_lost", "knockouts"), "lowest"),
    },
)
