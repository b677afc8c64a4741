"""The ground and the numbers of one match, which all who are in it share."""

from ...kit.playable import Stage
from ...kit.setting import Setting
from ..balance import load_balance
from ..kinds import TICKS_PER_SECOND
from ..level import TurretLevel
from .board import board_of
from .rings import rings_of
from .terrain import terrain_of


class Yard(Setting[TurretLevel]):
    def __init__(self, stage: Stage[TurretLevel]) -> None:
        super().__init__(stage, TICKS_PER_SECOND)
        self.balance = load_balance()
        self.board = board_of(stage.level.map.rows)
        self.rings, self.terrain = rings_of(self.board), terrain_of(self.board)
