"""Learning that can wait, so that no one frame bears all of a demonstration."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...engine.clock import Clock


class _Chore(NamedTuple):
    tick: int
    learner: object
    do: Callable[[], object]


class Backlog:
    """A learner catches up before anything reads it, so a run is the same whenever the chores are
    done. With no frames to spare (`is_on` is false), each is done at once.

    The steps of `if_idle` only save a later question some work, so they may never be taken.
    """

    def __init__(self, clock: Clock, is_on: bool) -> None:
        self._clock, self._is_on = clock, is_on
        self._chores: list[_Chore] = []
        self.if_idle: Iterator[None] = iter(())
        self._read_at = -1

    def add(self, learner: object, do: Callable[[], object]) -> None:
        self._chores.append(_Chore(self._clock.tick, learner, do))
        if not self._is_on:
            self.catch_up()

    def catch_up(self, learner: object = None) -> None:
        """With no learner, all do."""
        if learner is not None:
            self._read_at = self._clock.tick
        while own := [each for each in self._chores if learner in (None, each.learner)]:
            self._chores.remove(own[0])
            own[0].do()

    def do_one(self) -> None:
        """As a tick ends, unless a learner has been read in it. But a chore may begin a fit, which
        is due a second after it was added, so none is left for long."""
        chores, clock = self._chores, self._clock
        is_free = self._is_on and self._read_at != clock.tick
        if is_free and not chores:
            next(self.if_idle, None)
        elif is_free and chores[0].tick < clock.tick:
            chores.pop(0).do()
        while chores and 2 * (clock.tick + 1 - chores[0].tick) > clock.ticks_per_second:
            chores.pop(0).do()

    def rest(self) -> None:
        """There is time for everything."""
        self.catch_up()
        for _ in self.if_idle:
            pass
