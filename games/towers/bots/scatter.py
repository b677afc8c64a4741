"""Bots that act at random, to show what companions make of a player with no plan."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from ....behaviours import Party
from ....engine.contract import Input
from ...kit.grid import Tile
from ..actions import BUILDS, BY_NAME, IMPROVEMENTS, REPAIRS, SPECIALITIES, WORKS
from ..rules.step import Towers
from .base import START_WAVES, TowersBot, order

_ACTIONS_BEFORE_WAVES = 15


@dataclass(frozen=True)
class Whim:
    """An action weighs 1 unless listed. The area is in shares of the map's width and height."""

    weights: Mapping[str, float] = field(default_factory=dict)
    columns: tuple[float, float] = (0, 1)
    rows: tuple[float, float] = (0, 1)


UNIFORM = Whim()
CONSTRAINED = Whim({"build_tower": 8, "build_wall": 6}, columns=(0.1, 0.5), rows=(0.15, 0.8))


class Scatter(TowersBot):
    """Draws an action and a tile. If the action has nothing to work on, it builds that first."""

    def __init__(self, whim: Whim, world: Towers, party: Party, random: Random) -> None:
        super().__init__(world, party, random)
        self._weights = [whim.weights.get(action, 1) for action in BY_NAME]
        ground = world.board.ground
        self._area = [
            (x, y)
            for x, y in world.board.grass
            if whim.columns[0] <= x / ground.width <= whim.columns[1]
            and whim.rows[0] <= y / ground.height <= whim.rows[1]
        ]
        self._drawn = 0
        self._steps: deque[tuple[str, Tile]] = deque()

    def decide(self) -> list[Input]:
        if not self._steps:
            if self._drawn >= _ACTIONS_BEFORE_WAVES and not self.world.waves.started:
                return [START_WAVES]
            self._drawn += 1
            self._steps += self._draw()
        if not self._steps:
            return []
        if self.world.price(*self._steps[0]) > self.world.gold:
            return self.earn()
        return [order(*self._steps.popleft())]

    def _draw(self) -> list[tuple[str, Tile]]:
        world, random = self.world, self.random
        (action,) = random.choices(list(BY_NAME), self._weights)
        tiles = random.sample(self._area, len(self._area))
        if action in WORKS and action not in BUILDS:
            for tile in world.legality.vacancies(world.player, action, tiles):
                return [(action, tile)]
        tile = next(filter(self.can_build, tiles), None)
        return [(step, tile) for step in self._lead_up(action)] if tile else []

    def _lead_up(self, action: str) -> list[str]:
        if action in BUILDS or action not in WORKS:
            return [action]
        if action in IMPROVEMENTS:
            return ["build_tower", self.random.choice(list(SPECIALITIES)), action]
        return [f"build_{REPAIRS.get(action, 'tower')}", action]
