"""Lord of Caves: explore a cave in the dark and destroy its spawners, with companions you find."""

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
    "caves",
    Facts,
    ACTIONS,
    EVENTS,
    ticks_per_second=TICKS_PER_SECOND,
    description="Lord of Caves: light up a new cave each time, and clear it of zombie spawners.",
    not_features=NOT_FEATURES,
    playable=_playable,
    keys="wasderx12",
    tile=TileFacts,
    sight=True,
    walking=True,
    refusals=REFUSALS,
)
