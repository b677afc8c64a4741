"""Ranks any place by how like the player's next choice it is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from time import thread_time
from typing import TYPE_CHECKING

from ..data.history import Demonstration, History
from ..data.states import Point, State, as_point
from ..errors import require
from ..settings import PlacerSettings
from ..training import Fitter
from .cues import Reason

if TYPE_CHECKING:
    from .judge import Judge, Material
    from .weights import Fit, Lesson

CAUGHT_UP = 300  # how many of a history's latest placed demonstrations a new placer learns from
UNKNOWN = 0.5
MISSES = 64


class Placer(Fitter["Fit | None"]):
    """Learns where the player acts, from geometry and from the game's facts about places.

    It starts from what `history` holds. Call `saw` after each `History.record`, and `advance` on
    every tick. Patterns follow each demonstration at once. The weights are fitted as a `Trainer`
    fits a classifier, and take over `delay` ticks later.
    """

    running_state = ("_judge", "_episode", "_seen", "_unseen", "_misses")

    def __init__(
        self,
        history: History,
        settings: PlacerSettings | None = None,
        *,
        delay: int = 0,
        background: bool = True,
    ) -> None:
        from .judge import Judge  # numpy loads now, and not in the middle of a game

        super().__init__(history, delay, background)
        self.settings = settings or PlacerSettings()
        self._new_judge: Callable[[int], Judge] = Judge
        self._judge: Judge | None = None
        self._episode: str | None = None
        self._seen: Counter[str] = Counter()
        self._unseen: Counter[str] = Counter()
        self._misses: list[tuple[str, Point]] = []
        rows = list(history)
        placed = [at for at, row in enumerate(rows) if row.place and self._learns(row.action)]
        for row in rows[min(placed[-CAUGHT_UP:], default=len(rows)) :]:
            self._learn(row)
        if history.last is None:
            self._begin(None)

    def saw(self, demonstration: Demonstration, tick: int = 0) -> None:
        """Take note of a demonstration that the history has just recorded."""
        self._learn(demonstration)
        action, every = demonstration.action, self.settings.retrain_every
        if every is not None and self._unseen[action] >= min(every, 1 + self._seen[action] // 6):
            self.request(tick, cause="new demonstrations")

    def saw_other(self, action: str, place: Sequence[float]) -> None:
        """Someone else has acted here. That can extend a pattern, but teaches no taste."""
        if self._judge and self._learns(action) and len(place) == self._judge.dimensions:
            self._judge.saw_other(action, as_point(place))

    def withdraw_other(self, action: str, place: Sequence[float]) -> None:
        """What `saw_other` was told of has not come about after all."""
        if self._judge is not None:
            self._judge.withdraw_other(action, as_point(place))

    def corrected(self, action: str, place: Sequence[float]) -> None:
        """The player did not want this here. Places round it count for less too, unless the
        player works there. It holds until the player does it there.
        """
        miss = (action, as_point(place))
        self.withdraw_other(*miss)
        self._misses = [*(each for each in self._misses if each != miss), miss][-MISSES:]

    def knows(self, action: str) -> bool:
        """Whether the player has been seen to do this at a place."""
        return action in self._seen

    def likeness(
        self,
        action: str,
        places: Sequence[Sequence[float]],
        facts: Sequence[State] | None = None,
        origin: Sequence[float] | None = None,
    ) -> list[float]:
        """From 0 to 1 for each place, whatever the others are. A usual choice gets about 0.5.

        `facts` holds those of each place, in order. `origin` is where the player stands now.
        """
        require(
            facts is None or len(facts) == len(places), "give the facts of every place, or none"
        )
        if self._judge is None or not len(places):
            return [UNKNOWN] * len(places)
        began = thread_time()
        _check(places, self._judge)
        found = self._judge.likeness(action, places, facts or (), _optional(origin))
        missed = [at for name, at in self._misses if name == action and len(at) == len(places[0])]
        if missed:
            from .marks import welcome

            done = list(self._judge._work.pieces[action])
            found = (found * welcome(places, missed, done)).tolist()
        self.times.answering += thread_time() - began
        self.times.answers += 1
        return found

    def reason(
        self,
        action: str,
        place: Sequence[float],
        facts: State | None = None,
        origin: Sequence[float] | None = None,
    ) -> Reason | None:
        """The pattern or fact that counts most in a place's favour, if any counts for much."""
        if self._judge is None:
            return None
        _check([place], self._judge)
        return self._judge.reason(action, as_point(place), facts or {}, _optional(origin))

    def _learns(self, action: str) -> bool:
        return not self.settings.among or action in self.settings.among

    def _learn(self, seen: Demonstration) -> None:
        if seen.episode != self._episode:
            self._begin(seen.episode)
        if not self._learns(seen.action):
            seen = replace(seen, place=None)
        if seen.place is not None:
            if self._judge is None or self._judge.dimensions != len(seen.place):
                # The game has changed its maps, and places on the old ones say nothing.
                self._judge = self._new_judge(len(seen.place))
                self._seen.clear()
            self._misses = [each for each in self._misses if each != (seen.action, seen.place)]
            self._seen[seen.action] += 1
            self._unseen[seen.action] += 1
        if self._judge is not None:
            self._judge.saw(seen)

    def _begin(self, episode: str | None) -> None:
        self._episode = episode
        if self._judge is not None:
            self._judge.end_episode()

    def _prepare(self, banned: tuple[str, ...]) -> Material | None:
        self._unseen.clear()
        return self._judge and self._judge.material(banned)

    def _fit(self, inputs: Material | None) -> Fit | None:
        from .weights import fit_weights

        return inputs and self.call(fit_weights, *inputs)

    def _lessons(self) -> Iterator[Lesson]:
        return chain.from_iterable(self._judge.lessons.values() if self._judge else ())

    def _take_over(self, fitted: Fit | None, inputs: Material | None) -> None:
        if self._judge is not None and fitted is not None:
            self._judge.fit = fitted

    def _examples(self) -> int:
        return 0 if self._judge is None else self._judge.fit.examples


def _check(places: Sequence[Sequence[float]], judge: Judge) -> None:
    count = judge.dimensions
    require(set(map(len, places)) == {count}, f"the player's places have {count} numbers each")


def _optional(place: Sequence[float] | None) -> Point | None:
    return None if place is None else as_point(place)
