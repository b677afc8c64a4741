"""The bot that builds a level's blueprint."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from ....engine.contract import Input
from ...kit.grid import Tile
from ..actions import BUILDS, IMPROVEMENTS, REPAIRS
from ..rules.world import Towers
from .base import START_WAVES, TowersBot, order

if TYPE_CHECKING:
    from ....behaviours import Party

_TOWER = ("build_tower", "repair_tower")
STEPS = {
    "w": ("build_wall", "repair_wall"),
    "x": ("build_trench", "repair_trench"),
    "t": _TOWER,
    "d": (*_TOWER, "damage_upgrade", *IMPROVEMENTS),
    "r": (*_TOWER, "range_upgrade", *IMPROVEMENTS),
    "s": (*_TOWER, "slow_upgrade", *IMPROVEMENTS),
    "a": (*_TOWER, "aoe_upgrade", *IMPROVEMENTS),
}
_HEALS_BELOW = 0.5
_START = "start the waves"


class Architect(TowersBot):
    """Builds piece by piece, mining when it must, and starts the waves. Then it mends things.

    A step that has become impossible, because a companion has been there first, is left out.
    """

    def __init__(self, world: Towers, party: Party, random: Random) -> None:
        super().__init__(world, party, random)
        self._steps = deque(self._programme())

    def _programme(self) -> Iterator[tuple[str, Tile]]:
        board, blueprint = self.world.board, self.world.level.blueprint
        pieces = blueprint.pieces() if blueprint else []
        if blueprint and blueprint.order == "from_left":
            pieces.sort()
        else:
            self.random.shuffle(pieces)
        before_waves = blueprint.waves_after if blueprint else None
        for tile, letter in pieces[:before_waves]:
            yield from ((action, tile) for action in STEPS[letter])
        yield from (("heal", board.spring), ("move", board.town_centre), (_START, board.start))
        for tile, letter in pieces[len(pieces[:before_waves]) :]:
            yield from ((action, tile) for action in STEPS[letter])

    def decide(self) -> list[Input]:
        world = self.world
        if world.player.share < _HEALS_BELOW:
            return [order("heal")]
        while self._steps:
            action, tile = self._steps[0]
            if action == _START:
                self._steps.popleft()
                return [START_WAVES]
            if self._possible(action, tile):
                if world.price(action, tile) > world.gold:
                    return self.earn()
                return [order(*self._steps.popleft())]
            self._steps.popleft()
        for action in REPAIRS:
            for tile in world.laws.vacancies(world.player, action, world.survey.ranking(action)):
                return [order(action, tile)]
        return self.earn()

    def _possible(self, action: str, tile: Tile) -> bool:
        if action in BUILDS:
            return self.can_build(tile)
        return any(self.world.laws.vacancies(self.world.player, action, [tile]))
