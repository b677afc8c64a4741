"""Useful places. Each is one where this actor could work now, given the gold, and nobody is."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ....engine.contract import Place

if TYPE_CHECKING:
    from ..world.people import Person
    from ..world.world import World


class _Finder:
    def __init__(self, world: World, person: Person) -> None:
        self._world, self._person = world, person

    def _first(self, action: str, tiles: Iterable[tuple[int, int]]) -> Place | None:
        tile = next(self._world.legality.vacancies(self._person, action, tiles), None)
        return tile and Place(*tile)

    def _best(self, action: str) -> Place | None:
        return self._first(action, self._world.survey.ranking(action))


class Sites(_Finder):
    def __init__(self, world: World, person: Person) -> None:
        super().__init__(world, person)
        self._found: tuple[object, Place | None] = (None, None)

    @property
    def tower(self) -> Place | None:
        """The free tile from which a tower would cover most of the enemies' way."""
        if self._found[0] != (now := self._world.legality.situation()):
            self._found = now, self._best("build_tower")
        return self._found[1]

    @property
    def speciality(self) -> Place | None:
        """The plain tower that covers most of the enemies' way."""
        return self._best("damage_upgrade")


class Weakest(_Finder):
    @property
    def tower(self) -> Place | None:
        """The tower most in need of repair."""
        return self._best("repair_tower")

    @property
    def wall(self) -> Place | None:
        """The wall most in need of repair."""
        return self._best("repair_wall")

    @property
    def trench(self) -> Place | None:
        """The trench most in need of repair."""
        return self._best("repair_trench")

    @property
    def tower_health(self) -> float | None:
        """The share of full health that `weakest.tower` has."""
        place = self.tower
        return self._world.buildings[int(place.x), int(place.y)].share if place else None


class Landmarks:
    def __init__(self, world: World) -> None:
        self._board, self._player = world.board, world.player

    @property
    def town(self) -> Place:
        """The middle of the town."""
        return Place(*self._board.town_centre)

    @property
    def quarry(self) -> Place:
        """Where gold is mined."""
        return Place(*self._board.quarry)

    @property
    def spring(self) -> Place:
        """Where workers heal."""
        return Place(*self._board.spring)

    @property
    def corner(self) -> Place:
        """The bottom right tile of the map."""
        return Place(self._board.ground.width - 1, self._board.ground.height - 1)

    @property
    def player_side(self) -> Place:
        """Where the player last worked on a building; at first, where the player starts."""
        return Place(*(self._player.last_site or self._board.start))

    @property
    def far_side(self) -> Place:
        """`player_side`, but half the map's height away: in the south if that is in the north."""
        x, y = self.player_side
        height = self._board.ground.height
        return Place(x, (y + height // 2) % height)
