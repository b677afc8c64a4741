"""Ranks any place by how like the player's next choice it is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from operator import mul
from time import thread_time
from typing import TYPE_CHECKING, Any

from ..data.history import Demonstration, History
from ..data.states import Point, State, as_point
from ..errors import require
from ..settings import PlacerSettings
from ..training import Fitter
from .cues import Reason

if TYPE_CHECKING:
    from .aims import Aims
    from .judge import Judge, Material
    from .weights import Fit, Lesson

CAUGHT_UP = 300  # how many of a history's latest placed demonstrations a new placer learns from
UNKNOWN = 0.5
MISSES, LATEST = 64, 16
TARGET = "target."  # what the facts of a thing, as against those of its place, begin with


class Placer(Fitter["Fit | None"]):
    """Learns where the player acts, from geometry and from the game's facts about places.

    It starts from what `history` holds. Call `saw` after each `History.record`, and `advance` on
    every tick. Patterns follow each demonstration at once. The weights are fitted as a `Trainer`
    fits a classifier, and take over `delay` ticks later.
    """

    running_state = ("_judge", "_episode", "_seen", "_unseen", "_misses", "_marks", "_latest")

    def __init__(
        self,
        history: History,
        settings: PlacerSettings | None = None,
        *,
        delay: int = 0,
        background: bool = True,
    ) -> None:
        from .judge import Judge  # numpy loads now, and not in the middle of a game
        from .shapes.wishes import Wishes

        super().__init__(history, delay, background)
        self.settings = settings or PlacerSettings()
        self._new_judge: Callable[[int], Judge] = Judge
        self._judge: Judge | None = None
        self._episode: str | None = None
        self._seen: Counter[str] = Counter()
        self._unseen: Counter[str] = Counter()
        self._misses: list[tuple[str, Point]] = []
        self._wishes = Wishes()
        # For each action, its latest demonstrations' ids, and the facts of any things chosen among.
        self._latest: dict[str, tuple[tuple[int, tuple[State, ...]], ...]] = {}
        self._aims: dict[str, tuple[object, Aims]] = {}
        rows = list(history)
        placed = [at for at, row in enumerate(rows) if row.place and self.learns(row.action)]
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
        if self._judge and self.learns(action) and len(place) == self._judge.dimensions:
            self._judge.saw_other(action, as_point(place))
            self._wishes.saw_other(action, as_point(place))

    def withdraw_other(self, action: str, place: Sequence[float]) -> None:
        """What `saw_other` was told of has not come about after all."""
        if self._judge is not None:
            self._judge.withdraw_other(action, as_point(place))
            self._wishes.withdraw(action, as_point(place))

    def corrected(self, action: str, place: Sequence[float]) -> None:
        """The player did not want this here. Places round it count for less too, unless the
        player works there. It holds until the player does it there.
        """
        miss = (action, as_point(place))
        self.withdraw_other(*miss)
        self._wishes.corrected(*miss)
        self._misses = [*(each for each in self._misses if each != miss), miss][-MISSES:]

    def prepare(self, action: str) -> Iterator[None]:
        """Works out, a step at a time, what the next questions would need. No answer changes."""
        yield from self._wishes.prepare()
        if self._judge is not None and self.knows(action):
            self._judge.survey(action)

    def learns(self, action: str) -> bool:
        return not self.settings.among or action in self.settings.among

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

        `facts` holds those of each place, in order. `origin` is where the player stands now. If
        they are the facts of targets, it is the chance that the player would take each, of these.
        """
        require(
            facts is None or len(facts) == len(places), "give the facts of every place, or none"
        )
        if self._judge is None or not len(places):
            return [UNKNOWN] * len(places)
        began = thread_time()
        _check(places, self._judge)
        if facts and (aims := self._aims_for(action, facts[0])):
            found = aims.chances(list(map(_of_target, facts)))
        else:
            found = self._judge.likeness(action, places, facts or (), _optional(origin))
        if self._misses:
            found = list(map(mul, found, self.welcome(action, places)))
        self.times.answering += thread_time() - began
        self.times.answers += 1
        return found

    def welcome(self, action: str, places: Sequence[Sequence[float]]) -> list[float]:
        """1 for each place, but less as corrections suggest that the player would object to this
        there. It needs no demonstration of the action.
        """
        from .objections import welcome

        misses = [each for each in self._misses if len(places) and len(each[1]) == len(places[0])]
        if not misses:
            return [1.0] * len(places)
        marks = (each for each in self._wishes.marks if len(each.place) == len(places[0]))
        done = [(each.action, each.place) for each in marks if each.id is not None]
        return welcome(action, places, misses, done).tolist()

    def wanted(self, action: str, places: Sequence[Sequence[float]]) -> list[float]:
        """For each place, the chance that the player would do this there sooner or later, going
        by the shape of this episode's work. All are low once that shape is finished.
        """
        if self._judge is None or not len(places):
            return [0.0] * len(places)
        _check(places, self._judge)
        return self._wishes.wanted(action, places, self._missed(action))

    def reason(
        self,
        action: str,
        place: Sequence[float],
        facts: State | None = None,
        origin: Sequence[float] | None = None,
    ) -> Reason | None:
        """The pattern or fact that counts most in a place's favour, if any counts for much."""
        return self._reasons(action, [place], [facts or {}], origin)[0]

    def _reasons(
        self,
        action: str,
        places: Sequence[Sequence[float]],
        facts: Sequence[State],
        origin: Sequence[float] | None = None,
    ) -> list[Reason | None]:
        """The same for several places, in little more time than one takes."""
        if self._judge is None:
            return [None] * len(places)
        _check(places, self._judge)
        if aims := self._aims_for(action, facts[0]):
            return [aims.grounds()[0]] * len(places)
        points = list(map(as_point, places))
        return list(self._judge.reasons(action, points, facts, _optional(origin)))

    def demonstrations(
        self, action: str, place: Sequence[float], reason: Reason | None = None
    ) -> list[int]:
        """The ids of those that a choice rests on, given its `reason`."""
        if action in self._aims and reason and reason.kind == "fact":
            return self._aims[action][1].grounds()[1][-5:]
        latest = [id for id, _ in self._latest.get(action, ())[-3:]]
        if not latest or reason is None or reason.kind in ("fact", "player"):
            return latest
        return self._wishes.nearest(action, as_point(place)) or latest

    def _aims_for(self, action: str, facts: State) -> Aims | None:
        latest = self._latest.get(action, ())
        if not (
            any(things for _, things in latest) and any(name.startswith(TARGET) for name in facts)
        ):
            return None
        if action not in self._aims or self._aims[action][0] is not latest:
            from .aims import Aims, Choice

            self._aims[action] = latest, Aims([Choice(*each) for each in latest if each[1]])
        return self._aims[action][1]

    def _missed(self, action: str) -> list[Point]:
        count = self._judge and self._judge.dimensions
        return [at for name, at in self._misses if name == action and len(at) == count]

    @property
    def _marks(self) -> tuple[Any, ...]:
        return self._wishes.state()

    @_marks.setter
    def _marks(self, saved: tuple[Any, ...]) -> None:
        self._wishes.restore(*saved)

    def _learn(self, seen: Demonstration) -> None:
        if seen.episode != self._episode:
            self._begin(seen.episode)
        if not self.learns(seen.action):
            seen = replace(seen, place=None)
        if seen.place is not None:
            if self._judge is None or self._judge.dimensions != len(seen.place):
                # The game has changed its maps, and places on the old ones say nothing.
                self._judge = self._new_judge(len(seen.place))
                self._seen.clear()
                self._wishes.restore()
            self._wishes.saw(seen.action, seen.place, seen.id)
            things: tuple[State, ...] = ()
            if seen.site is not None and _of_target(seen.site.unpack()):
                offered = (seen.site, *(rival.facts for rival in seen.rivals))
                things = tuple(_of_target(each.unpack()) for each in offered)
                seen = replace(seen, site=None, rivals=())
            latest = (*self._latest.get(seen.action, ()), (seen.id, things))
            self._latest[seen.action] = latest[-LATEST:]
            self._misses = [each for each in self._misses if each != (seen.action, seen.place)]
            self._seen[seen.action] += 1
            self._unseen[seen.action] += 1
        if self._judge is not None:
            self._judge.saw(seen)

    def _begin(self, episode: str | None) -> None:
        self._episode = episode
        self._wishes.restore()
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
    lengths = set(map(len, places[:1] if hasattr(places, "shape") else places))
    require(lengths == {count}, f"the player's places have {count} numbers each")


def _of_target(facts: State) -> State:
    names = (name for name in facts if name.startswith(TARGET))
    return {name.removeprefix(TARGET): facts[name] for name in names if facts[name] is not None}


def _optional(place: Sequence[float] | None) -> Point | None:
    return None if place is None else as_point(place)
