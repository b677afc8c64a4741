"""Keeps the tallies of the map and of its six sectors in step with what stands and walks there."""

import math
from typing import get_args

from ...kit.grid import Tile
from ..kinds import EnemyKind, SectorName
from .buildings import Building
from .tally import Sectors, Tally

_ACROSS, _DOWN = 3, 2
_SECTORS: tuple[SectorName, ...] = get_args(SectorName)
_PLURAL = {"tower": "towers", "wall": "walls", "trench": "trenches"}


class Counts:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self.total, self.sectors = Tally(), Sectors()

    def sector_of(self, tile: Tile) -> SectorName:
        column, row = tile[0] * _ACROSS // self._width, tile[1] * _DOWN // self._height
        return _SECTORS[row * _ACROSS + column]

    def add(self, tile: Tile, name: str, amount: int = 1) -> None:
        for tally in (self.total, getattr(self.sectors, self.sector_of(tile))):
            setattr(tally, name, getattr(tally, name) + amount)

    def add_building(self, building: Building, sign: int) -> None:
        """A change to a building is counted by taking it out before, and putting it back after."""
        tile = building.tile
        self.add(tile, _PLURAL[building.kind], sign)
        self.add(tile, "free_tiles", -sign)
        self.add_damage(building, sign)
        if building.gun:
            self.add(tile, f"{building.speciality}_towers", sign)
            self.add(tile, "ability_upgrades", sign * building.ability)
            self.add(tile, "fire_rate_upgrades", sign * building.fire_rate)
            self.add(tile, "firepower", sign * round(building.gun.damage_per_second))

    def add_damage(self, building: Building, sign: int) -> None:
        if building.weak:
            missing = math.ceil(building.max_health - building.health)
            self.add(building.tile, f"weak_{_PLURAL[building.kind]}", sign)
            self.add(building.tile, "missing_health", sign * missing)

    def add_enemy(self, kind: EnemyKind, tile: Tile, sign: int) -> None:
        self.add(tile, "enemies", sign)
        self.add(tile, f"{kind}s", sign)

    def move_enemy(self, kind: EnemyKind, start: Tile, end: Tile) -> None:
        if self.sector_of(start) != self.sector_of(end):
            self.add_enemy(kind, start, -1)
            self.add_enemy(kind, end, 1)
