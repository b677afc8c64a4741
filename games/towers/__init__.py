"""Lord of Towers: tower defence on an open map, with companions who build as the player does."""

from ...engine.contract import Game
from ..kit.playable import Playable
from .actions import ACTIONS, REFUSALS
from .events import EVENTS
from .facts import NOT_FEATURES, Facts
from .facts.tiles import TileFacts
from .kinds import TICKS_PER_SECOND

__all__ = ["GAME"]


def _playable() -> Playable:
    from .playable import PLAYABLE

    return PLAYABLE


GAME = Game(
    "towers",
    Facts,
    ACTIONS,
    EVENTS,
    ticks_per_second=TICKS_PER_SECOND,
    description="Lord of Towers: hold the town with companions who learn to build as you do.",
    not_features=NOT_FEATURES,
    playable=_playable,
    keys="wasdqerxc123456789",
    tile=TileFacts,
    sight=True,
    walking=True,
    refusals=REFUSALS,
)
