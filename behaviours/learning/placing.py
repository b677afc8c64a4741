"""Tells a party's placers who has worked where, and what the player has objected to."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from ...engine.clock import Clock
from ...engine.contract import Game, Intent, Place
from ...learners import Demonstration, Placer
from .archive import Archive
from .asks import Asks
from .backlog import Backlog

_RECENT_PLACES = 5


class Placing:
    """`placers` gives those that there are now. While `is_off`, they are told nothing."""

    def __init__(
        self,
        game: Game,
        clock: Clock,
        backlog: Backlog,
        archive: Archive,
        placers: Callable[[], list[Placer]],
        is_off: bool,
    ) -> None:
        self._game, self._clock, self._backlog, self._archive = game, clock, backlog, archive
        self._placers, self._is_off = placers, is_off
        self.asks = Asks(clock)
        # For each action, where the player and companions have done it lately.
        self.recent: dict[str, deque[Place]] = {}
        # Each action and place that the player has corrected, for a new placer to be told of.
        self.misses: list[tuple[str, Any]] = []

    def saw(self, seen: Demonstration, place: Place | None) -> None:
        if place is None:
            for placer in self._placers():
                self._backlog.add(placer, partial(placer.saw, seen, self._clock.tick))
        elif self._remember(seen.action, place):
            self._tell(seen.action, Placer.saw, seen, self._clock.tick)

    def saw_other(self, intent: Intent) -> None:
        """A companion's work, which may carry on a pattern of the player's."""
        if intent.place is not None and self._remember(intent.action, intent.place):
            self._tell(intent.action, Placer.saw_other, intent.action, intent.place)

    def withdraw_other(self, intent: Intent) -> None:
        """A companion's work has failed, so its place is the next in the pattern again."""
        if intent.place is not None:
            self._tell(intent.action, Placer.withdraw_other, intent.action, intent.place)

    def corrected(self, action: str, place: Sequence[float]) -> None:
        self._tell(action, Placer.corrected, action, place)

    def pack_lessons(self) -> None:
        self._archive.keep_lessons(each for placer in self._placers() for each in placer._lessons())

    def _remember(self, action: str, place: Place) -> bool:
        """False if there is nothing to learn from it."""
        if self._is_off or not self._game.actions[action].learn_place:
            return False
        recent = self.recent.setdefault(action, deque(maxlen=_RECENT_PLACES))
        if place not in recent:
            recent.append(place)
        return True

    def _tell(self, action: str, method: Callable[..., None], *news: Any) -> None:
        for placer in () if self._is_off else self._placers():
            self._backlog.add(placer, partial(method, placer, *news))
            if placer.learns(action):
                self._backlog.if_idle = self._prepare(action)
                self.asks.hold_off()

    def _prepare(self, action: str) -> Iterator[None]:
        for placer in self._placers():
            yield from placer.prepare(action)
        self.pack_lessons()
