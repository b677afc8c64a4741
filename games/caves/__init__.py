"""Lord of Caves: explore a cave in the dark and destroy its spawners, with companions you find."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.contract import Game
from .actions import ACTIONS
from .events import EVENTS
from .facts import NOT_FEATURES, Facts

if TYPE_CHECKING:
    from ..kit.playable import Playable

__all__ = ["GAME"]


def _playable() -> Playable:
    from .playable import PLAYABLE

    return PLAYABLE


GAME = Game(
    "caves",
    Facts,
    ACTIONS,
    EVENTS,
    description="Lord of Caves: light up a new cave each time, and clear it of zombie spawners.",
    not_features=NOT_FEATURES,
    playable=_playable,
)
