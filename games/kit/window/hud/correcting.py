"""Not like that: the player stops a companion's job, and sees that each correction was taken."""

from __future__ import annotations

import math

import pygame

from .....behaviours import Companion
from .....behaviours.learning.claims import Phrases
from .....behaviours.learning.corrections import VERBS
from .....engine.wording import at
from .....learners import Correction
from ..palette import GOLD
from .seat import Seat
from .words import spoken


class Correcting:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._match = seat, seat.match
        self._last_told = max((each.id for each in seat.match.party.corrections), default=-1)

    def press(self, key: int) -> bool:
        if key != pygame.K_BACKSPACE or self._match.over:
            return False
        party = self._match.party
        asking = {each.companion for each in party.requests}
        if busy := [each for each in party.companions if each.action or each.name in asking]:
            self.stop(min(busy, key=self._distance).name)
        else:
            self._seat.notify("Nobody is doing anything that you could stop.")
        return True

    def stop(self, name: str) -> None:
        self._seat.send(kind="correct", companion=name)

    def ticked(self) -> None:
        latest = self._match.party.corrections[-1:]
        for each in (each for each in latest if each.id > self._last_told):
            self._last_told = each.id
            if each.how != "not_now" and self._match.player is None:
                doing = self._seat.screen.phrases.get(each.action, spoken(each.action))
                stopped = f"has stopped {doing}, and will remember."
                undone = "sees that you did not want that there."
                news = stopped if each.how == "stopped" else undone
                self._seat.notify(f"{each.who} {news}", GOLD)

    def _distance(self, companion: Companion) -> float:
        """From the pointer to it, or to where it is working."""
        pointer = self._seat.view.camera.to_place(self._seat.ui.mouse)
        figure = self._seat.view.labelled().get(companion.name)
        places = filter(None, [figure and (figure.x, figure.y), companion.place])
        return min((math.dist(pointer, each[:2]) for each in places), default=math.inf)


def worded(correction: Correction, phrases: Phrases) -> str:
    doing = phrases.get(correction.action, spoken(correction.action))
    return f"{correction.who}, {doing}{at(correction.place)}: you {VERBS[correction.how]} it"
