"""Useful places. Each is absent when the party knows of none."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ....engine.contract import Place
from ..world import escapes

if TYPE_CHECKING:
    from ..world.expedition import Expedition
    from ..world.people import Person


def _first(tiles: Iterable[tuple[int, int] | None]) -> Place | None:
    return next((Place(*tile) for tile in tiles if tile), None)


class Sites:
    def __init__(self, expedition: Expedition, person: Person) -> None:
        self._expedition, self._person, self._survey = expedition, person, expedition.survey
        self._leash = expedition.balance.jobs.leash

    @property
    def centre(self) -> Place:
        """Where the party gathers: at the player or, after that, the longest-serving companion."""
        return Place(*self._expedition.centre.at)

    @property
    def entrance(self) -> Place:
        """Where the player came in."""
        return Place(*self._expedition.entrance)

    @property
    def beside(self) -> Place | None:
        """At the centre's shoulder. Each companion has its own side."""
        return _first([self._survey.beside(self._person, self._expedition.centre)])

    @property
    def flank(self) -> Place | None:
        """Behind the zombie nearest to the centre or, with none near, well out to my side."""
        centre = self._expedition.centre
        zombie = self._expedition.nearest_zombie(centre.at)
        return _first([self._survey.flank(self._person, centre, zombie)])

    @property
    def refuge(self) -> Place | None:
        """A short run from me and further from the zombies; by a tower or the centre if may be."""
        return _first([escapes.refuge(self._expedition, self._person)])

    @property
    def haven(self) -> Place | None:
        """A long run from me, clear of known spawners, where the zombies are slowest to follow."""
        return _first([escapes.haven(self._expedition, self._person)])

    @property
    def sidestep(self) -> Place | None:
        """A step or two from me, out of reach of the zombies near; absent if I am cornered."""
        return _first([escapes.sidestep(self._expedition, self._person)])

    @property
    def frontier(self) -> Place | None:
        """The best edge of the unseen for me to explore."""
        return _first(self._survey.frontiers(self._person))

    @property
    def ahead(self) -> Place | None:
        """The best edge of the unseen for the centre to explore."""
        return _first(self._survey.frontiers(self._expedition.centre))

    @property
    def choke(self) -> Place | None:
        """The middle of the nearest passage to the centre that is at most three tiles wide."""
        spans = self._survey.chokes(self._expedition.centre, self._leash)
        return _first(span[len(span) // 2] for span in spans)

    @property
    def wall(self) -> Place | None:
        """The nearest gap to the centre in the walls across a choke point."""
        return _first(self._survey.sites("wall", self._expedition.centre, self._leash))

    @property
    def tower(self) -> Place | None:
        """On the centre's side of the nearest choke point that no tower covers."""
        return _first(self._survey.sites("tower", self._expedition.centre, self._leash))

    @property
    def damaged(self) -> Place | None:
        """The nearest tower or wall to the centre that needs repair."""
        return _first(self._survey.damaged(self._expedition.centre, self._leash))

    @property
    def tree(self) -> Place | None:
        """The nearest tree to the centre."""
        return _first([self._survey.nearest(self._expedition.centre, "tree", self._leash)])

    @property
    def mine(self) -> Place | None:
        """The nearest mine to the centre."""
        return _first([self._survey.nearest(self._expedition.centre, "mine", self._leash)])

    @property
    def house(self) -> Place | None:
        """The nearest house to the centre with a companion still inside."""
        return _first([self._survey.nearest(self._expedition.centre, "house")])
