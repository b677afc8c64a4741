"""Turret Yard: a cover shooter, with a companion who makes up for what the player lacks."""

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
    "turret",
    Facts,
    ACTIONS,
    EVENTS,
    ticks_per_second=TICKS_PER_SECOND,
    description="Turret Yard: storm a turret with a companion who sizes you up and fills the gaps.",
    not_features=NOT_FEATURES,
    playable=_playable,
    keys="wasdce12",
    tile=TileFacts,
    sight=True,
    walking=True,
    refusals=REFUSALS,
)
