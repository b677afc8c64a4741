"""The levels, bots and screen of Lord of Towers."""

from functools import partial
from pathlib import Path
from typing import Any

from ..kit.playable import Playable
from .bots.architect import Architect
from .bots.builder import GUNNER, TYPICAL, WALLER, Builder
from .bots.scatter import CONSTRAINED, UNIFORM, Scatter
from .level import TowersLevel
from .rules.world import Towers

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
    from .screen import screen

    return screen()


PLAYABLE = Playable(
    Towers,
    level=TowersLevel,
    levels={name: _FOLDER / f"{name}.yaml" for name in ("quick", "classic", *STUDY_LEVELS)},
    players={
        "typical": partial(Builder, TYPICAL),
        "waller": partial(Builder, WALLER),
        "gunner": partial(Builder, GUNNER),
        "architect": Architect,
        "random": partial(Scatter, UNIFORM),
        "constrained-random": partial(Scatter, CONSTRAINED),
    },
    companions=3,
    screen=_screen,
)
