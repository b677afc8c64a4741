"""Lord of Towers: tower defence on an open map, with companions who build as the player does."""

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
    "towers",
    Facts,
    ACTIONS,
    EVENTS,
    ticks_per_second=10,
    description="Lord of Towers: hold the town with companions who learn to build as you do.",
    not_features=NOT_FEATURES,
    playable=_playable,
)
