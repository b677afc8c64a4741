"""Not like that: the player stops a companion's job, and sees that each correction was taken."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from .....behaviours.learning.claims import Phrases
from .....behaviours.learning.corrections import VERBS
from .....engine.wording import at
from .....learners import Correction
from ..palette import GOLD, WHITE, Colour
from ..view import View
from .requests import Seat
from .words import spoken

if TYPE_CHECKING:
    from .....behaviours import Companion
    from ...match import Match


class Correcting:
    def __init__(
        self,
        seat: Seat,
        match: Match,
        view: View,
        phrases: Phrases,
        notify: Callable[[str, Colour], None],
    ) -> None:
        self._ui, self._speaker, self._pending = seat
        self._match, self._view, self._phrases, self._notify = match, view, phrases, notify
        self._last_told = max((each.id for each in match.party.corrections), default=-1)

    def press(self, key: int) -> bool:
        if key != pygame.K_BACKSPACE or self._match.over:
            return False
        party = self._match.party
        asking = {each.companion for each in party.requests}
        if busy := [each for each in party.companions if each.action or each.name in asking]:
            self.stop(min(busy, key=self._distance).name)
        else:
            self._notify("Nobody is doing anything that you could stop.", WHITE)
        return True

    def stop(self, name: str) -> None:
        self._pending.append({"kind": "correct", "companion": name})
        self._speaker.play("click")

    def ticked(self) -> None:
        latest = self._match.party.corrections[-1:]
        for each in (each for each in latest if each.id > self._last_told):
            self._last_told = each.id
            if each.how != "not_now" and self._match.player is None:
                doing = self._phrases.get(each.action, spoken(each.action))
                stopped = f"has stopped {doing}, and will remember."
                undone = "sees that you did not want that there."
                self._notify(f"{each.who} {stopped if each.how == 'stopped' else undone}", GOLD)

    def _distance(self, companion: Companion) -> float:
        """From the pointer to it, or to where it is working."""
        pointer = self._view.camera.to_place(self._ui.mouse)
        figure = self._view.labelled().get(companion.name)
        places = filter(None, [figure and (figure.x, figure.y), companion.place])
        return min((math.dist(pointer, each[:2]) for each in places), default=math.inf)


def worded(correction: Correction, phrases: Phrases) -> str:
    doing = phrases.get(correction.action, spoken(correction.action))
    return f"{correction.who}, {doing}{at(correction.place)}: you {VERBS[correction.how]} it"
