"""Keeps the marks of an episode, and says from them which places are wanted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import dist
from typing import Any, NamedTuple

import numpy as np

from ...data.states import Point
from ..survey import in_space
from ..work import rounded
from .marks import KEPT, Mark, kin_of, on_earlier_work, share_fresh
from .network import Network
from .shape import Shape

CREDIBLE = 0.02  # below this chance, a helper's piece is its own affair
LIKELY = 0.4
MISSES, UNJUDGED, NAMED = 24, 12, 3
MOST_ANSWERS = 8
Deed = tuple[str, Point]
Places = Sequence[Sequence[float]]


class _View(NamedTuple):
    """What the `marks` and misses say of one action. Idle companions ask again and again, so its
    `answers` are kept."""

    marks: object
    fresh: float
    used: dict[Point, float]
    shape: Shape | None
    answers: dict[object, list[float]]


class Wishes:
    def __init__(self, network: Network | None = None) -> None:
        self._network = network
        self.restore()

    def restore(
        self,
        marks: Iterable[Sequence] = (),
        misses: Iterable[Deed] = (),
        helped: Iterable[Deed] = (),
        is_asked: bool = False,
    ) -> None:
        self.marks, self.misses = [Mark(*each) for each in marks], list(misses)
        # What helpers have done is judged only once there is a question. Many trees have none.
        self._helped, self._is_asked = list(helped), is_asked
        self._shapes: dict[frozenset[str], tuple[object, Shape]] = {}
        self._views: dict[str, _View] = {}
        self._asked: dict[str, np.ndarray] = {}

    def state(self) -> tuple[Any, ...]:
        """Plain values, for `restore`."""
        return (
            tuple(map(tuple, self.marks)),
            tuple(self.misses),
            tuple(self._helped),
            self._is_asked,
        )

    def saw(self, action: str, place: Point, id: int) -> None:
        place = rounded(place)
        if self._is_asked:
            self.judge_helpers()
        self.misses = [each for each in self.misses if each[1] != place]
        for at, mark in enumerate(self.marks):
            if mark[:2] == (action, place) and mark.id is not None:
                self.marks[at] = mark._replace(id=id, is_used_again=True)
                return
        self.withdraw(action, place)
        if self._is_free(place):
            marks = (_let_stand(mark) if mark.action == action else mark for mark in self.marks)
            self.marks = list(filter(None, marks))
        self.add(action, place, id, 1.0)

    def saw_other(self, action: str, place: Point) -> None:
        place = rounded(place)
        if share_fresh(self.marks, action) > 0.5 and self._is_free(place):
            self._helped = [*self._helped, (action, place)][-UNJUDGED:]
            if self._is_asked:
                self.judge_helpers()

    def prepare(self) -> Iterator[None]:
        """The places that were asked about will mostly be asked about again."""
        for action, rows in list(self._asked.items()):
            if shape := self._view(action).shape:
                yield from shape.prepare(rows)

    def withdraw(self, action: str, place: Point) -> None:
        gone = (action, rounded(place), None)
        self._helped = [each for each in self._helped if each != gone[:2]]
        self.marks = [mark for mark in self.marks if mark[:3] != gone]

    def corrected(self, action: str, place: Point) -> None:
        miss = (action, rounded(place))
        self.marks = [mark for mark in self.marks if mark[:2] != miss]
        self.misses = [*(each for each in self.misses if each != miss), miss][-MISSES:]

    def wanted(self, action: str, places: Places, missed: Sequence[Point] = ()) -> list[float]:
        self._is_asked = True
        self.judge_helpers()
        _, fresh, used, shape, answers = self._view(action)
        count = len(places[0])
        rows = self._asked[action] = in_space(places, count)
        if (question := (rows.tobytes(), *missed)) not in answers:
            if len(answers) >= MOST_ANSWERS:
                answers.clear()
            chances = fresh * shape.chances(action, rows) if shape else np.zeros(len(rows))
            _overlay(chances, rows[:, :count], used | dict.fromkeys(map(rounded, missed), 0.0))
            answers[question] = chances.tolist()
        return answers[question].copy()

    def judge_helpers(self) -> None:
        """A piece joins the shape only as far as some piece was wanted there, so
        no helper talks itself on."""
        helped, self._helped = self._helped, []
        for action, place in helped:
            _, fresh, _, shape, _ = self._view(action)
            if shape and self._is_free(place):
                chance = fresh * shape.chances(None, in_space([place], len(place))).item()
                if chance >= CREDIBLE:
                    self.add(action, place, None, round(chance, 3))

    def nearest(self, action: str, place: Point) -> list[int]:
        """The ids of the player's work closest to a place. This action's counts as closer."""
        own = [(mark, mark.id) for mark in self.marks if mark.id is not None]
        own.sort(
            key=lambda each: (dist(each[0].place, place) + 1) * (1 + (each[0].action != action))
        )
        return [id for _, id in own[:NAMED]]

    def _view(self, action: str) -> _View:
        now, view = (*self.marks, *self.misses), self._views.get(action)
        if view is None or view.marks != now:
            fresh, used = share_fresh(self.marks, action), on_earlier_work(self.marks, action)
            view = _View(now, fresh, used, self.shape(action) if fresh else None, {})
            self._views[action] = view
        return view

    def shape(self, action: str) -> Shape:
        """A shape outlasts work that is no part of it."""
        kin = kin_of(self.marks, action)
        marks = [mark for mark in self.marks if mark.action in kin and mark.is_fresh]
        count = len(marks[0].place)
        misses = [at for name, at in self.misses if name in kin and len(at) == count]
        now = [(mark.action, mark.place, mark.id is None, mark.chance) for mark in marks], misses
        if kin not in self._shapes or self._shapes[kin][0] != now:
            self._shapes[kin] = now, Shape(marks, misses, self._network)
        return self._shapes[kin][1]

    def _is_free(self, place: Point) -> bool:
        return all(mark.place != place for mark in self.marks)

    def add(self, action: str, place: Point, id: int | None, chance: float) -> None:
        self.marks.append(Mark(action, place, id, chance, self._is_free(place)))
        own = [mark for mark in self.marks if mark.action == action]
        if len(own) > KEPT:
            self.marks.remove(own[0])


def _overlay(chances: np.ndarray, rows: np.ndarray, known: Mapping[Point, float]) -> None:
    """Those with the same first two numbers as a `known` place are few, and are looked up."""
    if known:
        rows, keys = rows.round(6), np.sort([complex(*place[:2]) for place in known])
        asked = rows[:, 0] + 1j * rows[:, 1]
        hits = np.flatnonzero(keys.take(keys.searchsorted(asked), mode="clip") == asked)
        chances[hits] = list(map(known.get, map(tuple, rows[hits].tolist()), chances[hits]))


def _let_stand(mark: Mark) -> Mark | None:
    """The player has built on, and has not objected. That confirms a likely piece, but a
    helper's own idea is still not theirs, and casts no more doubt on what is round it."""
    if mark.chance < LIKELY:
        return None
    return mark._replace(chance=round(0.9 + mark.chance / 10, 3)) if mark.chance < 1 else mark
