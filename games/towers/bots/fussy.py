"""The bot with a dislike that it tells nobody of."""

from random import Random

from ....behaviours import Party
from ....engine.contract import Input
from ...kit.grid import Tile
from ..actions import BUILDS
from ..rules.step import Towers
from .base import order
from .builder import TYPICAL, Builder

_KINDS = ("wall", "trench")
# The left, top, right and bottom of each, as shares of the map.
_PARTS = ((0, 0, 1, 0.34), (0, 0.66, 1, 1), (0, 0, 0.25, 1), (0.42, 0, 1, 1))


class Fussy(Builder):
    """Plays as `typical` does, but dislikes one kind of building or one part of the map. It says
    Yes to all the same things, and then pulls down what offends it."""

    def __init__(self, world: Towers, party: Party, random: Random) -> None:
        super().__init__(TYPICAL, world, party, random)
        self._kind = random.choice(_KINDS) if random.random() < 0.5 else None
        self._part = random.choice(_PARTS)

    def decide(self) -> list[Input]:
        world = self.world
        offending = [at for at, each in world.buildings.items() if self._offends(each.kind, at)]
        tile = next(self._vacant("delete_tower", offending), None)
        if tile and world.player.share >= self._heals_below:
            return [order("delete_tower", tile)]
        return super().decide()

    def _offends(self, kind: str, tile: Tile) -> bool:
        if self._kind:
            return kind == self._kind
        ground, (left, top, right, bottom) = self.world.board.ground, self._part
        return left <= tile[0] / ground.width < right and top <= tile[1] / ground.height < bottom

    def _will_build(self, action: str, tile: Tile) -> bool:
        return not self._offends(BUILDS[action], tile) and super()._will_build(action, tile)
