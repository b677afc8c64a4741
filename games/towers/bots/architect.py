"""The bot that builds a level's blueprint."""

from random import Random

from ....behaviours import Party
from ....engine.contract import Input
from ...kit.grid import Tile
from ..actions import BUILDS
from ..rules.step import Towers
from .base import START_WAVES, TowersBot, order

_OBSTACLES = {"w": "build_wall", "x": "build_trench"}
_SPECIALITIES = {
    "d": "damage_upgrade",
    "r": "range_upgrade",
    "s": "slow_upgrade",
    "a": "aoe_upgrade",
}
_HEALS_BELOW = 0.5


class Architect(TowersBot):
    """Builds the level's blueprint, starts the waves, and keeps the blueprint standing."""

    def __init__(self, world: Towers, party: Party, random: Random) -> None:
        super().__init__(world, party, random)
        blueprint = world.level.blueprint
        self._pieces = blueprint.pieces() if blueprint else []
        if blueprint and blueprint.order == "from_left":
            self._pieces.sort()
        else:
            random.shuffle(self._pieces)
        self._opening = self._pieces[: blueprint.waves_after if blueprint else None]
        self._in_hand: list[tuple[Tile, str]] = []
        # A rest and a stroll along the way, so that the companions have seen those too.
        self._errands = [
            (random.randint(0, len(self._opening)), errand)
            for errand in (order("heal"), order("move", world.board.town_centre))
        ]

    def decide(self) -> list[Input]:
        world = self.world
        if world.player.share < _HEALS_BELOW:
            return [order("heal")]
        if work := self._work_on(self._in_hand):
            return work
        for index, (due, _) in enumerate(self._errands):
            if len(world.buildings) >= due:
                return [self._errands.pop(index)[1]]
        if world.waves.started:
            return self._work_on(self._pieces) or self.earn()
        return self._work_on(self._opening) or [START_WAVES]

    def _work_on(self, pieces: list[tuple[Tile, str]]) -> list[Input]:
        """The next step on the first piece that needs one, or mining until it can be paid for."""
        for tile, letter in pieces:
            action = self._needed(tile, letter)
            if action and self._possible(action, tile):
                self._in_hand = [(tile, letter)]
                affordable = self.world.price(action, tile) <= self.world.gold
                return [order(action, tile)] if affordable else self.earn() or [order("wait")]
        return []

    def _needed(self, tile: Tile, letter: str) -> str | None:
        building = self.world.buildings.get(tile)
        if building is None:
            return _OBSTACLES.get(letter, "build_tower")
        if building.weak:
            return f"repair_{building.kind}"
        if letter not in _SPECIALITIES:
            return None
        if building.speciality == "plain":
            return _SPECIALITIES[letter]
        if not building.ability:
            return "upgrade_ability"
        return None if building.fire_rate else "upgrade_fire_rate"

    def _possible(self, action: str, tile: Tile) -> bool:
        if action in BUILDS:
            return self.can_build(tile)
        return any(self.world.legality.vacancies(self.world.player, action, [tile]))
