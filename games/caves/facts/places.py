"""Useful places."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.contract import Place

if TYPE_CHECKING:
    from ..world.expedition import Expedition


class Sites:
    def __init__(self, expedition: Expedition) -> None:
        self._expedition = expedition

    @property
    def centre(self) -> Place:
        """Where the party gathers: at the player or, after that, the longest-serving companion."""
        return Place(*self._expedition.centre.at)

    @property
    def ahead(self) -> Place | None:
        """The best edge of the unseen for the centre to explore."""
        frontiers = self._expedition.survey.frontiers(self._expedition.centre)
        return Place(*frontiers[0]) if frontiers else None
