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
    def next_cover(self) -> Place | None:
        """The next cover on the way in. The last is a close-attack spot, and there it is absent."""
        return _place(self._world.survey.next_cover(self._person))

    @property
    def next_in_circle(self) -> Place | None:
        """A little further clockwise round the action ring."""
        return _place(self._world.survey.next_in_circle(self._person))

    @property
    def gap(self) -> Place | None:
        """The nearest way out of the action ring; absent if the map has no gaps."""
        return _place(self._world.survey.gap(self._person))

    @property
    def refuge(self) -> Place | None:
        """The nearest cover in the stealth ring that no enemy or shell is near."""
        return _place(self._world.survey.safe_cover(self._person, outer=True))

    @property
    def safe_cover(self) -> Place | None:
        """The nearest cover in any ring that no enemy or shell is near."""
        return _place(self._world.survey.safe_cover(self._person))

    @property
    def vantage(self) -> Place | None:
        """The nearest place with a clear shot at the nearest enemy."""
        return _place(self._world.survey.vantage(self._person))

    @property
    def aside(self) -> Place | None:
        """A free tile next to mine, with cover if there is one."""
        return _place(self._world.survey.aside(self._person))

    @property
    def beside_player(self) -> Place | None:
        """The nearest spot to the player, in the player's ring."""
        return _place(self._world.survey.beside(self._person, self._world.player.tile))

    @property
    def opposite_player(self) -> Place | None:
        """The spot in the player's ring that mirrors the player's, across the turret."""
        return _place(self._world.survey.opposite(self._person, self._world.player.tile))

    @property
    def beside_me(self) -> Place | None:
        """A spot for the player, next to where I am or am going."""
        return _place(self._world.survey.beside(self._world.player, self._person.heading_for))

    @property
    def opposite_me(self) -> Place | None:
        """A spot for the player, across the turret from where I am or am going."""
        return _place(self._world.survey.opposite(self._world.player, self._person.heading_for))

    @property
    def anywhere(self) -> list[Place]:
        """Every tile that can be walked to."""
        return self._world.rings.places
