"""Notices when the player corrects a companion, and keeps what follows from it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ...engine.contract import Game, Intent, Place
from ...engine.contract.game import CORRECTED, BuiltInEvent
from ...engine.notes import Note
from ...engine.saving import record
from ...engine.wording import at
from ...learners.corrections import Correction, How, Spread, discounts, packed
from ...learners.data.states import Point, State, as_point
from ..journal.journal import Journal
from .learner_pool import LearnerPool

RECENT_SECONDS = 120
# Each time that the player does an action, corrections of it keep this share of their weight.
_FADE, _FADED = 0.8, 0.1
_WEIGHTS: Mapping[How, float] = {"undone": 1, "stopped": 1, "not_now": 0.5, "cleared": 0}
_WEIGHED_PER_ACTION = 8
_STATES_SAMPLED = 16
_WORKS_KEPT, _WORKS_WITH_STATE = 1_000, 24
# In a game with no grid, the player won't hit the very spot.
_SAME_PLACE = 0.5
VERBS = {"undone": "undid", "stopped": "stopped", "not_now": "refused"}

record(Correction)


@record
class Work(NamedTuple):
    """Something that can be undone. With no `who` it is the player's own."""

    action: str
    place: Point | None
    who: str | None
    state: str = "{}"


class Corrections:
    """`watcher` hears of each one that is made, changed or dropped, as it was and as it is."""

    running_state = ("held", "_count", "_recent", "_begun", "_works", "stopped")

    def __init__(
        self,
        journal: Journal,
        game: Game,
        learning: LearnerPool,
        earlier: Sequence[Correction],
        level: str,
    ) -> None:
        self._journal, self._clock, self._game = journal, journal.clock, game
        self._learning, self._level = learning, level
        self._undoable = {name for each in game.actions.values() for name in each.undoes}
        self.watcher: Callable[[Correction | None, Correction | None], None] = lambda *heard: None
        self.announce: Callable[..., None] = lambda event, **fields: None
        self.start_again()
        self.held, self._count = list(earlier), len(earlier)
        self._recent = {each.id: 0 for each in earlier if each.weight}

    def start_again(self) -> None:
        self.held, self._count = [], 0
        # The tick of each that may still be recent, by id.
        self._recent: dict[int, int] = {}
        # By companion and channel; and by place or, with none, by action.
        self._begun: dict[tuple[str, str], Work] = {}
        self._works: dict[Point | str, Work] = {}
        # By companion and action, the tick until which even `do` won't start it again.
        self.stopped: dict[tuple[str | None, str], int] = {}
        self._spread: tuple[object, Spread] | None = None

    @property
    def held(self) -> list[Correction]:
        return self._held

    @held.setter
    def held(self, held: list[Correction]) -> None:
        self._held = held
        self._bars: dict[str, dict[Point, Correction]] = {}
        for each in held:
            for action in self._barred_here(each) if each.place else ():
                self._bars.setdefault(action, {})[each.place] = each  # pyright: ignore[reportArgumentType]
        self._weighed = [each for each in held if each.weight]
        self._learning.placing.misses = [(c.action, c.place) for c in held if self._is_miss(c)]

    def count(self, action: str | None = None) -> int:
        recent = (each for each in self._held if each.who and self._is_recent(each))
        return sum(action in (None, each.action) for each in recent)

    def barred(self, action: str) -> dict[Point, Correction]:
        bars = self._bars.get(action, {}).items()
        return {at: each for at, each in bars if not self.lapses(each) or self._is_recent(each)}

    def reason(self, action: str, place: Place | None) -> str | None:
        found = self._bars[action].get(place) if place and action in self._bars else None
        if found is None or (self.lapses(found) and not self._is_recent(found)):
            return None
        if found.who is None:
            return f"the player cleared what was{at(place)}"
        return f"the player {VERBS[found.how]} {found.action}{at(place)}"

    def lapses(self, correction: Correction) -> bool:
        """Not now to a place of the game's choosing, such as the only well, can't mean never."""
        action = self._game.actions.get(correction.action)
        return correction.how == "not_now" and action is not None and not action.learn_place

    def discounts(self, state: State) -> dict[str, float]:
        if not self._weighed:
            return {}
        history = self._learning.history
        if self._spread is None or self._spread[0] != history.revision:
            whole = history.snapshot()
            latest = replace(whole, demonstrations=whole.demonstrations[-_STATES_SAMPLED:])
            self._spread = history.revision, Spread(latest)
        return discounts(self._weighed, state, self._spread[1])

    def begin(self, who: str, channel: str, intent: Intent, state: Callable[[], State]) -> None:
        if intent.action in self._undoable and not (
            intent.resumed and (who, channel) in self._begun
        ):
            place = intent.place and as_point(intent.place)
            self._begun[who, channel] = Work(intent.action, place, who, packed(state()))

    def end(self, who: str, channel: str, intent: Intent, succeeded: bool) -> None:
        work = self._begun.pop((who, channel), None)
        if succeeded:
            self._take_work(self._game.actions[intent.action].undoes, intent.place)
            if work is not None and work.action == intent.action:
                self._add_work(work)

    def saw(self, action: str, place: Place | None) -> None:
        """The player is starting this."""
        point = place and as_point(place)
        for each in self._held if self._weighed or action in self._bars else ():
            is_there = point is not None and each.place is not None and _same(point, each.place)
            if is_there and action in self._barred_here(each):
                self._replace(each, each := _unbarred(each, action))
            if each.action == action and each.weight:
                weight = round(each.weight * _FADE, 3)
                self._replace(each, _weighing(each, weight if weight >= _FADED else 0))
        if undoes := self._game.actions[action].undoes:
            work = self._take_work(undoes, place)
            if work is not None and work.who is not None:
                # Of old work, the state is no longer kept, and the player's own stands in.
                last = self._learning.history.last
                state = packed(last.state.unpack()) if last and work.state == "{}" else work.state
                self.make("undone", *work._replace(state=state), barred=undoes)
            elif point is not None:
                self.make("cleared", work.action if work else undoes[0], point, None, barred=undoes)
        if action in self._undoable:
            self._add_work(Work(action, point, None))

    def make(
        self,
        how: How,
        action: str,
        place: Sequence[float] | None,
        who: str | None,
        state: str = "{}",
        barred: Iterable[str] = (),
    ) -> None:
        point = None if place is None else as_point(place)
        barred = tuple(dict.fromkeys([action, *barred])) if point else ()
        time, weight = self._clock.time, _WEIGHTS[how]
        made = Correction(
            self._count, action, point, who, how, time, barred, weight, state, self._level
        )
        self._count += 1
        self._recent = {
            each.id: self._recent[each.id] for each in self._held if self._is_recent(each)
        }
        self._recent[made.id] = self._clock.tick
        is_wanted = (each.weight or each.barred or self._is_recent(each) for each in self._held)
        kept = (each for each, wanted in zip(self._held, is_wanted, strict=True) if wanted)
        # A place that is cleared again and again needs only one.
        kept = (each for each in kept if each.who or (each.place, each.barred) != (point, barred))
        self.held = [*kept, made]
        self.watcher(None, made)
        if self._is_miss(made):
            self._learning.placing.corrected(action, point)  # pyright: ignore[reportArgumentType]
        for old in [each for each in self._weighed if each.action == action][:-_WEIGHED_PER_ACTION]:
            self._replace(old, _weighing(old, 0))
        if who is not None:
            self._journal.note(CorrectedNote(made.id, how, action, point), who)
            if isinstance(self._game.events[CORRECTED], BuiltInEvent):
                self.announce(
                    CORRECTED, who=who, action=action, place=point and Place(*point), how=how
                )

    def forget(self, id: int) -> None:
        for each in (each for each in self._held if each.id == id):
            self._replace(each, None)
            self._journal.note(CorrectionForgottenNote(id, each.action, each.place))
            if self._is_miss(each):
                self._learning.remake_placers()

    def lift(self, action: str) -> None:
        if barring := [each for each in self._held if action in each.barred]:
            for each in barring:
                self._replace(each, _unbarred(each, action))
            self._learning.remake_placers()

    def _replace(self, old: Correction, new: Correction | None) -> None:
        held = (new if each.id == old.id else each for each in self._held)
        self.held = [each for each in held if each is not None]
        self.watcher(old, new)

    def _is_recent(self, correction: Correction) -> bool:
        age = self._clock.tick - self._recent.get(correction.id, -math.inf)
        return age < RECENT_SECONDS * self._clock.ticks_per_second

    def _is_miss(self, correction: Correction) -> bool:
        """Whether a placer is to learn against its place."""
        action = self._game.actions.get(correction.action)
        barred = self._barred_here(correction)
        return action is not None and action.learn_place and action.name in barred

    def _barred_here(self, correction: Correction) -> tuple[str, ...]:
        """On another level, the same coordinates are another place."""
        return correction.barred if correction.level == self._level else ()

    def _add_work(self, work: Work) -> None:
        self._works.pop(key := work.place or work.action, None)
        self._works[key] = work
        for key in list(islice(reversed(self._works), _WORKS_WITH_STATE, _WORKS_WITH_STATE + 1)):
            self._works[key] = self._works[key]._replace(state="{}")
        if len(self._works) > _WORKS_KEPT:
            del self._works[next(iter(self._works))]

    def _take_work(self, actions: Sequence[str], place: Place | None) -> Work | None:
        """The latest of these there. A companion may not have heard yet that its job is done."""
        for works in (self._begun, self._works) if actions else ():
            for key, work in reversed(works.items()):
                is_there = place is None or work.place is None or _same(place, work.place)
                if work.action in actions and is_there:
                    return works.pop(key)  # pyright: ignore[reportArgumentType]
        return None


def _same(a: Sequence[float], b: Sequence[float]) -> bool:
    return len(a) == len(b) and math.dist(a, b) < _SAME_PLACE


def _unbarred(correction: Correction, action: str) -> Correction:
    return correction._replace(barred=tuple(each for each in correction.barred if each != action))


def _weighing(correction: Correction, weight: float) -> Correction:
    return correction._replace(weight=weight, state=correction.state if weight else "{}")


class CorrectedNote(Note, kind="corrected", lane="Player", mark="sign"):
    """The player corrects this companion. `how` is `undone`, `stopped` or `not_now`."""

    id: int
    how: str
    action: str
    place: Any

    def sentence(self) -> str:
        verb = {"undone": "undoes", "stopped": "stops"}.get(self.how, "refuses")
        return f"The player {verb} {self.agent}'s {self.action}{at(self.place)}"


class CorrectionForgottenNote(Note, kind="forget_correction", lane="Player"):
    says = "The player takes back the correction of {action}{at}"
    id: int
    action: str
    place: Any
