"""What things cost, and what the party's gold would buy."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..world.world import World


class Prices:
    def __init__(self, world: World) -> None:
        self._world = world

    @property
    def tower(self) -> int:
        """The price of a tower."""
        return self._world.price("build_tower")

    @property
    def wall(self) -> int:
        """The price of a wall."""
        return self._world.price("build_wall")

    @property
    def trench(self) -> int:
        """The price of a trench."""
        return self._world.price("build_trench")

    @property
    def speciality(self) -> int:
        """The price of the dearest speciality."""
        return max(each.price for each in self._world.balance.specialities.values())

    @property
    def upgrade(self) -> int:
        """The price of the ability upgrade that gives most for its gold."""
        towers = self._world.survey.ranking("upgrade_ability")
        return self._world.price("upgrade_ability", towers[0] if towers else None)


class Affordable:
    def __init__(self, world: World) -> None:
        self._world, self._prices = world, Prices(world)

    @property
    def tower(self) -> bool:
        """There is gold for a tower."""
        return self._world.gold >= self._prices.tower

    @property
    def wall(self) -> bool:
        """There is gold for a wall."""
        return self._world.gold >= self._prices.wall

    @property
    def trench(self) -> bool:
        """There is gold for a trench."""
        return self._world.gold >= self._prices.trench

    @property
    def speciality(self) -> bool:
        """There is gold for any speciality."""
        return self._world.gold >= self._prices.speciality
