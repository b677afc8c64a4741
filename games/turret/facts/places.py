"""Places that a tree may want to go to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.contract import Place
from ...kit.grid import Tile

if TYPE_CHECKING:
    from ..world.people import Person
    from ..world.world import World


def _place(tile: Tile | None) -> Place | None:
    return tile and Place(*tile)


class Spots:
    def __init__(self, world: World, person: Person) -> None:
        self._world, self._person = world, person

    @property
    def beside_player(self) -> Place | None:
        """The nearest spot to the player, in the player's ring."""
        return _place(self._world.survey.beside(self._person, self._world.player.tile))

    @property
    def opposite_player(self) -> Place | None:
        """The spot in the player's ring that mirrors the player's, across the turret."""
        return _place(self._world.survey.opposite(self._person, self._world.player.tile))

    @property
    def anywhere(self) -> list[Place]:
        """Every tile that can be walked to."""
        return self._world.rings.places
