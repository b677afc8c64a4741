"""The placer's arithmetic: it keeps the surveys and lessons, and scores places."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from scipy.special import expit

from ..data.history import Demonstration
from ..data.states import Point, State
from . import prior
from .cues import CUES, GAP, LINE, Reason
from .survey import Survey, in_space
from .tastes import Taste, terms_of
from .weights import Lesson, Weights, fit_weights
from .work import PIECES, Work, rounded

Places = Sequence[Sequence[float]]
Material = tuple[dict[str, tuple[Lesson, ...]], Weights]

LESSONS = 64  # of each action, which bounds the cost of a fit
ROUNDS = 3  # of taking others' work in, for each new piece; each costs a survey
SOFTNESS = 3.0  # so that second and third choices keep a likeness that a tree can work with
# The next piece of a line also repeats a step and is beside the last, but those say less.
DULLER = {"pattern": 1 / 2, "beside": 1 / 3, "near": 1 / 3}
PLAIN = 2.0
PRIOR = Weights(np.array([prior.WEIGHTS.get(cue, 0.0) for cue in CUES]), prior.TYPICAL)


class Judge:
    """For places with one number of `dimensions`."""

    def __init__(self, dimensions: int, prior: Weights = PRIOR) -> None:
        self.dimensions = dimensions
        self.lessons: dict[str, deque[Lesson]] = defaultdict(partial(deque, maxlen=LESSONS))
        self.fit = fit_weights({}, prior)
        self._prior = prior
        self._work = Work()
        self._surveys: dict[str, Survey] = {}
        self._loose: deque[tuple[str, Point]] = deque(maxlen=PIECES)
        self._stood: Point | None = None

    def end_episode(self) -> None:
        self._work.clear()
        self._surveys.clear()
        self._loose.clear()
        self._stood = None

    def saw(self, seen: Demonstration) -> None:
        if seen.place is not None and len(seen.place) == self.dimensions:
            self.lessons[seen.action].append(self._lesson(seen, seen.place))
            self._work.visit(seen.action, seen.place)
            self._surveys.clear()
            self._take_in(seen.action)
        self._stood = self._usable(seen.origin)

    def saw_other(self, action: str, place: Point) -> None:
        """Others' work joins the player's only where it carries a pattern on, now or later. So a
        companion that builds elsewhere leads nobody away.
        """
        loose = (action, rounded(place))
        if loose not in self._loose and not self._work.holds(loose[1]):
            self._loose.append(loose)
            self._take_in(action)

    def withdraw_other(self, action: str, place: Point) -> None:
        place = rounded(place)
        if (action, place) in self._loose:
            self._loose.remove((action, place))
        elif (piece := self._work.pieces[action].get(place)) and piece.is_by_other:
            del self._work.pieces[action][place]
            self._surveys.clear()

    def material(self, banned: Iterable[str] = ()) -> Material:
        """What `fit_weights` needs, as it stands now."""
        lessons = {name: tuple(own) for name, own in self.lessons.items() if name not in banned}
        return lessons, self._prior

    def likeness(
        self, action: str, places: Places, facts: Sequence[State], player: Point | None
    ) -> list[float]:
        weights = self.fit.actions.get(action, self.fit.shared)
        scores = self._parts(action, places, facts, player).sum(axis=0)
        # Rounded, so that places which differ only by the order of a sum are tied.
        return expit((scores.round(9) - weights.typical) / SOFTNESS).tolist()

    def reasons(
        self, action: str, places: Places, facts: Sequence[State], player: Point | None
    ) -> Iterator[Reason | None]:
        tastes = [taste for taste in self.fit.tastes for _ in range(taste.width)]
        for own, parts in zip(facts, self._parts(action, places, facts, player).T, strict=True):
            totals: dict[Reason | Taste, float] = defaultdict(float)
            for cause, part in zip((*CUES.values(), *tastes), parts.tolist(), strict=True):
                totals[cause] += part * (DULLER.get(cause.kind, 1) if type(cause) is Reason else 1)
            # A few pieces in a row share many facts by chance, and the row is what was meant.
            plain = [each for each in (LINE, GAP) if totals[each] >= PLAIN]
            best = max(plain or totals, key=totals.__getitem__)
            if totals[best] < 0.5:
                yield None
            else:
                yield best.reason(own.get(best.fact)) if isinstance(best, Taste) else best

    def _parts(
        self, action: str, places: Places, facts: Sequence[State], player: Point | None
    ) -> np.ndarray:
        """What each cue and term adds to each place's score."""
        parts = self.survey(action).cues(in_space(places, self.dimensions), self._usable(player))
        if facts and self.fit.tastes:
            parts = np.vstack([parts, terms_of(self.fit.tastes, facts)])
        parts *= self.fit.actions.get(action, self.fit.shared).values[: len(parts), None]
        return parts

    def survey(self, action: str) -> Survey:
        if action not in self._surveys:
            self._surveys[action] = Survey(self._work, action, self.dimensions)
        return self._surveys[action]

    def _usable(self, place: Point | None) -> Point | None:
        return place if place is not None and len(place) == self.dimensions else None

    def _lesson(self, seen: Demonstration, place: Point) -> Lesson:
        survey = self.survey(seen.action)
        rivals = [each for each in seen.rivals if self._usable(each.place) not in (None, place)]
        offered = in_space([place, *(rival.place for rival in rivals)], self.dimensions)
        imagined, counts = survey.alternatives(offered[:1], len(self.lessons[seen.action]))
        # Players walk to a place after choosing it, so what counts is where they stood before.
        cues = survey.cues(np.vstack([offered, imagined]), self._stood).T.astype(np.float32)
        site = {} if seen.site is None else seen.site.unpack()
        facts = (site, *(rival.facts.unpack() for rival in rivals)) if rivals else ()
        return Lesson(cues[len(offered) :], np.log(counts), cues[: len(facts)], facts)

    def _take_in(self, action: str) -> None:
        for _ in range(ROUNDS):
            if not (loose := list(self._loose)):
                return
            places = in_space([place for _, place in loose], self.dimensions)
            found = self.survey(action).continuing(places)
            if not found:
                return
            for index in found:
                self._loose.remove(loose[index])
                self._work.add(*loose[index], is_by_other=True)
            self._surveys.clear()
