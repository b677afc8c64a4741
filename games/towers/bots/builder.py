"""Bots that play a whole match as a sensible person might, each in a style of its own."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random

from ....behaviours import Party
from ....engine.contract import Input
from ...kit.grid import Tile
from ..actions import BUILDS, REPAIRS
from ..rules.step import Towers
from .base import TowersBot, build_and_repair, order

_OPENING_TOWERS = 3
_HEALS_BELOW = (0.45, 0.65)
_FLEES_BELOW = 0.3
_REPAIRS_BELOW = 0.6
# A person picks a good tile, not always the best.
_SHORTLIST = 4
_TRIES = 20


@dataclass(frozen=True)
class Style:
    """Places are shares of the map's width and height, so that a style suits any map.

    `tastes` weighs what to buy next. Towers go within `columns` and `rows`. Obstacles go along
    `lines`, each a column and the row of its gap, in that order.
    """

    tastes: Mapping[str, float]
    columns: tuple[float, float]
    rows: tuple[float, float]
    lines: tuple[tuple[float, float], ...]


TYPICAL = Style(
    tastes={
        "build_tower": 6,
        "build_wall": 5,
        "build_trench": 1.5,
        "damage_upgrade": 2.5,
        "range_upgrade": 1,
        "slow_upgrade": 0.7,
        "aoe_upgrade": 1.5,
        "upgrade_ability": 3,
        "upgrade_fire_rate": 3,
    },
    columns=(0.1, 0.5),
    rows=(0.1, 0.9),
    lines=((0.35, 0.5), (0.55, 0.5)),
)
WALLER = Style(
    tastes={"build_tower": 2, "build_wall": 12, "build_trench": 3, "damage_upgrade": 1},
    columns=(0.5, 0.85),
    rows=(0, 0.5),
    lines=((0.55, 0.1), (0.63, 0.35), (0.71, 0.1), (0.8, 0.35), (0.88, 0.1)),
)
GUNNER = Style(
    tastes={
        "build_tower": 12,
        "damage_upgrade": 2,
        "aoe_upgrade": 1,
        "upgrade_fire_rate": 1,
    },
    columns=(0.05, 0.35),
    rows=(0.5, 1),
    lines=(),
)


class Builder(TowersBot):
    """Heals when hurt, mends what is badly damaged, and saves up for one thing at a time."""

    def __init__(self, style: Style, world: Towers, party: Party, random: Random) -> None:
        super().__init__(world, party, random)
        self._style = style
        self._wanted: str | None = None
        self._heals_below = random.uniform(*_HEALS_BELOW)

    def react(self) -> list[Input]:
        player = self.world.player
        healing = player.task and player.task.action == "heal"
        return [order("heal", now=True)] if player.share < _FLEES_BELOW and not healing else []

    def decide(self) -> list[Input]:
        if self.world.player.share < self._heals_below:
            return [order("heal")]
        return self._mend() or self._buy() or self.earn()

    def _mend(self) -> list[Input]:
        world = self.world
        for action in REPAIRS:
            tile = next(self._vacant(action, world.survey.ranking(action)), None)
            if tile and world.buildings[tile].share < _REPAIRS_BELOW:
                return [order(action, tile)]
        return []

    def _buy(self) -> list[Input]:
        for _ in range(_TRIES):
            action = self._wanted = self._wanted or self._fancy()
            tile = self._site(action)
            if tile is None:
                self._wanted = None
            elif self.world.price(action, tile) > self.world.gold:
                break
            else:
                self._wanted = None
                return build_and_repair(action, tile) if action in BUILDS else [order(action, tile)]
        return []

    def _fancy(self) -> str:
        if len(self.world.board.towers) < _OPENING_TOWERS:
            return "build_tower"
        tastes = self._style.tastes
        return self.random.choices(list(tastes), list(tastes.values()))[0]

    def _site(self, action: str) -> Tile | None:
        will_do = partial(self._will_build, action)
        if action in ("build_wall", "build_trench"):
            return next(filter(will_do, self._line_tiles()), None)
        ranking = self.world.survey.ranking(action)
        if action == "build_tower":
            tiles = filter(will_do, filter(self._suits_a_tower, ranking))
        else:
            tiles = self._vacant(action, ranking)
        shortlist = list(itertools.islice(tiles, _SHORTLIST))
        return self.random.choice(shortlist) if shortlist else None

    def _will_build(self, action: str, tile: Tile) -> bool:
        return self.can_build(tile)

    def _vacant(self, action: str, tiles: Iterable[Tile]) -> Iterator[Tile]:
        return self.world.legality.vacancies(self.world.player, action, tiles)

    def _suits_a_tower(self, tile: Tile) -> bool:
        ground, style = self.world.board.ground, self._style
        across, down = tile[0] / ground.width, tile[1] / ground.height
        in_gap = any(tile == self._tile_at(*line) for line in style.lines)
        in_columns = style.columns[0] <= across <= style.columns[1]
        return in_columns and style.rows[0] <= down <= style.rows[1] and not in_gap

    def _line_tiles(self) -> Iterator[Tile]:
        """Each line from its gap outwards."""
        height = self.world.board.ground.height
        for line in self._style.lines:
            x, gap = self._tile_at(*line)
            yield from ((x, y) for y in sorted(range(height), key=lambda y: abs(y - gap))[1:])

    def _tile_at(self, across: float, down: float) -> Tile:
        ground = self.world.board.ground
        return int(across * ground.width), int(down * ground.height)
