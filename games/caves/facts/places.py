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
