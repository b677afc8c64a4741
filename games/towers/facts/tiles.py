"""What a tree can read of one tile, as `tile(place).NAME`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ..actions import IMPROVEMENTS, SPECIALITIES
from ..kinds import BuildingKind, Speciality, Terrain

if TYPE_CHECKING:
    from ...kit.grid import Tile
    from ..world.world import World

# A placer reads its facts for every legal tile. These are slow, or say nothing of a taste.
_SLOW = ("danger", "fire", "detour", "ability_gain", "fire_rate_gain", "in_shape", "gateway")
_NO_TASTE = ("terrain", "busy", "skipped", "upgrade_price")
NOT_TASTES = tuple(f"tile.{name}" for name in (*_NO_TASTE, *_SLOW))
_ABILITY, _FIRE_RATE = IMPROVEMENTS
_MOST = 0.6


class TileFacts:
    def __init__(self, world: World, tile: Tile) -> None:
        self._world, self._tile = world, tile
        self._survey, self._standing = world.survey, world.buildings.get

    @property
    def terrain(self) -> Terrain:
        """The ground. Only grass can be built on."""
        return self._world.board.terrain_name(self._tile)

    @property
    def building(self) -> BuildingKind | None:
        """What stands there."""
        building = self._standing(self._tile)
        return building and building.kind

    @property
    def by_player(self) -> bool:
        """The player built what stands there."""
        building = self._standing(self._tile)
        return building is not None and building.builder == self._world.player.name

    @property
    def in_shape(self) -> bool:
        """It lies within something that the player is building, as a ring's middle or a gateway."""
        return self._survey.in_shape().item(self._tile)

    @property
    def gateway(self) -> bool:
        """Most of the enemies cross it, between two buildings."""
        (x, y), buildings = self._tile, self._world.buildings
        beside = sum(at in buildings for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        return beside > 1 and self.traffic > _MOST

    @property
    def skipped(self) -> bool:
        """The player has built just north and south of it, so it may be meant as a door."""
        x, y = self._tile
        return all(TileFacts(self._world, (x, y + step)).by_player for step in (-1, 1))

    @property
    def health(self) -> float | None:
        """The building's share of full health."""
        building = self._standing(self._tile)
        return building and building.share

    @property
    def speciality(self) -> Speciality | None:
        """The speciality of the tower there."""
        building = self._standing(self._tile)
        return building.speciality if building and building.gun else None

    @property
    def upgrades(self) -> int | None:
        """How many ability and fire-rate upgrades the tower there has."""
        tower = self._standing(self._tile)
        return tower.ability + tower.fire_rate if tower and tower.gun else None

    @property
    def upgrade_price(self) -> int | None:
        """The price of the dearest upgrade or speciality that the tower there could have next."""
        if self.speciality is None:
            return None
        steps = SPECIALITIES if self.speciality == "plain" else IMPROVEMENTS
        return max(self._world.price(action, self._tile) for action in steps)

    @property
    def ability_gain(self) -> float | None:
        """The damage a second that an ability upgrade would add, for each 100 gold."""
        return self._gain(_ABILITY)

    @property
    def fire_rate_gain(self) -> float | None:
        """The damage a second that a fire-rate upgrade would add, for each 100 gold."""
        return self._gain(_FIRE_RATE)

    @property
    def busy(self) -> bool:
        """Someone has a job there."""
        return any(each.task and each.task.tile == self._tile for each in self._world.people)

    @property
    def forward(self) -> float:
        """From 0 at the town to 1 at the gates."""
        return self._world.board.forwardness(self._tile)

    @property
    def traffic(self) -> float:
        """The share of enemies whose way crosses it."""
        return self._survey.traffic().get(self._tile, 0.0)

    @property
    def cover(self) -> float:
        """The tiles that an average enemy walks in range of the tower there, or of a new one."""
        building = self._standing(self._tile)
        if building and building.gun:
            return self._survey.cover(self._tile, building.gun.range)
        return self._survey.new_cover().item(self._tile)

    @property
    def fire(self) -> float:
        """The damage a second of the towers that reach it."""
        return self._survey.fire().item(self._tile)

    @property
    def detour(self) -> float:
        """The share by which a building there would change the fire that enemies walk through.

        Below 0, it sends them round the guns. On their way this takes a search, so test it last.
        """
        return self._survey.detours([self._tile])[0]

    @property
    def danger(self) -> int:
        """How many enemies are within an archer's shot."""
        tile, reach = self._tile, self._world.balance.enemies["archer"].reach
        return sum([math.dist((each.x, each.y), tile) <= reach for each in self._world.enemies])

    def _gain(self, action: str) -> float | None:
        world, tower = self._world, self._standing(self._tile)
        if not (tower and tower.gun) or tower.speciality == "plain":
            return None
        return 100 * tower.extra_damage(action, world.balance) / world.price(action, self._tile)
