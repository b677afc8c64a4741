"""The party's history of the player, and the learners that its trees declare."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ...engine.contract import Game, Place
from ...engine.contract.places import place_of
from ...engine.ground import Ground
from ...engine.saving import put_back
from ...engine.tree import Tree
from ...learners import (
    CLASSIFIERS,
    Bans,
    Box,
    ClassifierSettings,
    History,
    Locator,
    LocatorSettings,
    NGrams,
    NGramSettings,
    Placer,
    PlacerSettings,
    Trainer,
    preload,
)
from ...learners.data.pages import refill
from ...learners.data.presumed import Lessons
from ..journal.journal import Journal
from ..sections import Learner
from .archive import PAGE_ROWS, Archive
from .backlog import Backlog
from .features import State, feature_paths, own_place
from .hindsight import Then
from .notes import ForgetNote, LearningNotes, TrainingNote
from .placing import Placing
from .recent_actions import RecentActions
from .saving import Key, SavedLearning, save_learning
from .sites import Sites
from .workshop import WORKSHOP

_Trainers = dict[tuple[Any, str | None], tuple[str, Trainer | Placer]]


class LearnerPool:
    """Learners with equal settings are shared, but for classifiers that differ by companion.

    While it is `switched_off` the player's history is still kept, but no learner is shown any.
    """

    running_state = ("_seed", "player_recent")

    def __init__(
        self,
        journal: Journal,
        game: Game,
        bounds: Box,
        seed: int,
        history: History,
        bans: Bans,
        background: bool,
        switched_off: bool,
    ) -> None:
        self._journal, self._clock, self._game, self._bounds = journal, journal.clock, game, bounds
        self._seed, self._bans, self._background = seed, bans, background
        self.history, self.switched_off = history, switched_off
        # All that a learner may be made from.
        self._lessons = Lessons(History() if switched_off else history)
        self._habits: tuple[bytes, ...] = ()
        self._presumed = 0
        self._handed_out: list[dict[str, Any]] = []
        self.paths = feature_paths(game.features)
        self.sites = Sites(game)
        self.player_recent = RecentActions()
        self._ngrams: dict[NGramSettings, NGrams] = {}
        self.locators: dict[LocatorSettings, Locator] = {}
        # By settings and owner (None if shared), with the name that a tree gave it.
        self._trainers: _Trainers = {}
        self.backlog = Backlog(self._clock, background)
        self._declared: dict[Any, Learner] = {}
        self.notes = LearningNotes(journal)
        self.archive = Archive()
        self.archive.pages(history)
        self.placing = Placing(
            game, self._clock, self.backlog, self.archive, self._placers, switched_off
        )

    @property
    def trainers(self) -> _Trainers:
        self.backlog.catch_up()
        return self._trainers

    def equip(self, tree: Tree, companion: str, overrides: Mapping[str, Any]) -> dict[str, Any]:
        """The learners that this companion's leaves will ask, by name."""
        learners = {
            name: self._learner(name, each, companion, overrides)
            for name, each in tree.sections["learners"].items()
        }
        self._handed_out.append(learners)
        self.notes.regions(self.locators)
        self.placing.pack_lessons()
        return learners

    def replace_lost(
        self, learners: dict[str, Any], tree: Tree, companion: str, overrides: Mapping[str, Any]
    ) -> list[str]:
        """Make again each of a companion's trainers that a load took out; give their names."""
        kept = [trainer for _, trainer in self.trainers.values()]
        trained = (name for name, each in learners.items() if isinstance(each, Trainer | Placer))
        lost = [name for name in trained if learners[name] not in kept]
        for name in lost:
            declared = tree.sections["learners"][name]
            learners[name] = self._learner(name, declared, companion, overrides)
        self.placing.pack_lessons()
        return lost

    def start_with(self, trees: Iterable[Tree]) -> None:
        """Presume the habits that these trees ship with, in place of any earlier ones."""
        files = dict(
            tree.attachments["start_with"] for tree in trees if "start_with" in tree.attachments
        )
        if tuple(files) != self._habits and not self.switched_off:
            self.backlog.catch_up()
            self._habits = tuple(files)
            self._lessons.presume(row for habits in files.values() for row in habits)
            self._relearn()
            self.retrain("new habits to start with")

    def keep_only(self, in_use: Iterable[dict[str, Any]]) -> None:
        """Stop training for companions who have left, and for trees that have been replaced."""
        self._handed_out = list(in_use)
        used = {id(each) for learners in self._handed_out for each in learners.values()}
        self._trainers = {key: each for key, each in self.trainers.items() if id(each[1]) in used}

    def saw(
        self,
        facts: Any,
        action: str,
        at: Any,
        ground: Ground | None,
        then: Then | None = None,
    ) -> None:
        """With `ground`, it notes where else the player could have acted. `then` is how things
        stood when an action began that is only now reported."""
        self.backlog.catch_up()  # a fit that is yet to begin must not see this row
        clock, survey, place = self._clock, {}, place_of(at)
        if place is not None and self._game.actions[action].learn_place:
            self._warn_if_off_map(action, place)
            if ground is not None:
                rng = Random(f"{self._seed}/rivals/{clock.tick}/{place}")
                survey = self.sites.survey(ground, action, at, facts, rng)
        tick, state, origin = then or (clock.tick, State(facts, self.paths), own_place(facts))
        time = tick / clock.ticks_per_second
        seen = self.history.record(state, action, place, time=time, origin=origin, **survey)
        self.player_recent.add(action, place)
        self.notes.demonstration(seen, (clock.tick - tick) / clock.ticks_per_second)
        if seen.id % PAGE_ROWS == PAGE_ROWS - 1:
            self.backlog.add(self.archive, partial(self.archive.pages, self.history))
        if self.switched_off:
            return
        for learner in (*self._ngrams.values(), *self.locators.values()):
            learner.saw(seen)
        self.placing.saw(seen, place)
        for _, trainer in self._trainers.values():
            if isinstance(trainer, Trainer):
                self.backlog.add(trainer, partial(trainer.saw, seen, clock.tick))
        if self._presumed != len(self._lessons.presumed):
            self._relearn()
        self.notes.regions(self.locators)

    def forget(self, ids: Iterable[int]) -> None:
        """Every learner is made again, so that nothing of these lingers in a count or a model."""
        rows = [row for each in dict.fromkeys(ids) if (row := self.history.get(each))]
        if not rows:
            return
        self.backlog.catch_up()
        self.history.forget(row.id for row in rows)
        actions = dict(Counter(row.action for row in rows).most_common())
        self._journal.note(ForgetNote([row.id for row in rows], actions))
        self.player_recent = RecentActions()
        for action in actions:
            self.placing.recent.pop(action, None)
        self._remake(Trainer, Placer)
        self._relearn()
        self.retrain("something was forgotten")
        self.notes.regions(self.locators)
        self.placing.pack_lessons()

    def remake_placers(self) -> None:
        """So that nothing lingers of a miss that has been taken back."""
        for placer in self._remake(Placer):
            placer.request(self._clock.tick, self._bans.permanent, "a correction was taken back")
        self.placing.pack_lessons()

    def _remake(self, *kinds: type) -> list[Trainer | Placer]:
        made = []
        for (settings, owner), (name, old) in self.trainers.items():
            if isinstance(old, kinds):
                made.append(new := self._trainer(settings, self._declared[settings], owner))
                self.trainers[settings, owner] = (name, new)
                for learners in self._handed_out:
                    learners |= {key: new for key, each in learners.items() if each is old}
        return made

    def retrain(self, cause: str) -> None:
        for _, trainer in self.trainers.values():
            trainer.request(self._clock.tick, self._bans.permanent, cause)

    @property
    def examples(self) -> int:
        return len(self._lessons)

    @property
    def is_late(self) -> bool:
        trainers = () if self.switched_off else self._trainers.values()
        return any(trainer.late(self._clock.tick) for _, trainer in trainers)

    def hand_over(self) -> None:
        if self.switched_off:
            return
        for (_, owner), (name, trainer) in self._trainers.items():
            if trainer.due is None or self._clock.tick < trainer.due:
                continue
            self.backlog.catch_up(trainer)
            if training := trainer.advance(self._clock.tick):
                outcome = (training.started, training.cause, training.examples, training.error)
                self._journal.note(TrainingNote(name, *outcome), owner)
                if training.error:
                    self._journal.warn(
                        f"the learner '{name}' could not be trained: {training.error}"
                    )

    def save(self) -> dict[str, Any]:
        """Counters are left out if they can count the history again."""
        is_whole = self.history.revision == (len(self.history),) * 2
        learners = {} if self.switched_off else self._by_key(with_counters=not is_whole)
        habits = [self._habit_sums(), self._lessons.presumptions]
        self.placing.pack_lessons()
        return save_learning(self.history, self.archive, learners, self.placing.recent, habits)

    def read(self, save: Mapping[str, Any]) -> SavedLearning:
        """Nothing changes until `restore`."""
        if any(isinstance(each, Trainer) for _, each in self.trainers.values()):
            preload()
        return SavedLearning(save, self._by_key())

    def restore(self, saved: SavedLearning, trees: Iterable[Tree]) -> None:
        """Trainers that the save lacks are taken out, for `replace_lost` to make again."""
        trainers, self._trainers, self._habits = self.trainers, {}, ()
        refill(self.history, saved.outline, saved.rows)
        self.archive.adopt(saved.pages, saved.lessons)
        self.start_with(trees)
        self._relearn()
        self.notes.start_again(self.history.features)
        if self.switched_off or saved.habits[0] != self._habit_sums():
            return
        self.placing.recent, self._lessons.presumptions = saved.places, saved.habits[1]
        self._trainers = {key: each for key, each in trainers.items() if key in saved.learners}
        for key, learner in self._by_key().items():
            put_back(learner, saved.learners.get(key, {}))

    def _by_key(self, with_counters: bool = True) -> dict[Key, Any]:
        counters = {**self._ngrams, **self.locators} if with_counters else {}
        return counters | {key: trainer for key, (_, trainer) in self.trainers.items()}

    def _habit_sums(self) -> list[int]:
        return list(map(zlib.crc32, self._habits))

    def _relearn(self) -> None:
        """Counts can't be taken back, so those who keep counts are made again."""
        self._presumed = len(self._lessons.presumed)
        self._ngrams = {each: NGrams(each, self._lessons) for each in self._ngrams}
        self.locators = {each: Locator(self._bounds, each, self._lessons) for each in self.locators}
        for learners in self._handed_out:
            for name, old in learners.items():
                learners[name] = {**self._ngrams, **self.locators}.get(old.settings, old)

    def _warn_if_off_map(self, action: str, place: Place) -> None:
        low, high = self._bounds.low, self._bounds.high
        sides = zip(low, place, high, strict=False)
        if len(place) != len(low) or not all(a <= part <= b for a, part, b in sides):
            self._journal.warn(
                f"the player did {action} outside the party's bounds, {low} to {high}, "
                "so companions can't learn that place"
            )

    def _learner(
        self, name: str, learner: Learner, companion: str, overrides: Mapping[str, Any]
    ) -> Any:
        settings = learner.settings
        for field in learner.fields.values():
            if (key := f"{name}.{field}") in overrides:
                settings = replace(settings, **{field: overrides[key]})
        if isinstance(settings, NGramSettings):
            if settings not in self._ngrams:
                self._ngrams[settings] = NGrams(settings, self._lessons)
            return self._ngrams[settings]
        if isinstance(settings, LocatorSettings):
            if settings not in self.locators:
                self.locators[settings] = Locator(self._bounds, settings, self._lessons)
            return self.locators[settings]
        is_own = isinstance(settings, ClassifierSettings) and settings.per_companion
        owner = companion if is_own else None
        if (settings, owner) not in self.trainers:
            self._declared[settings] = learner
            self.trainers[settings, owner] = (name, self._trainer(settings, learner, owner))
        trainer = self.trainers[settings, owner][1]
        trainer.request(self._clock.tick, self._bans.permanent, f"{companion} joined")
        return trainer

    def _trainer(
        self, settings: ClassifierSettings | PlacerSettings, learner: Learner, owner: str | None
    ) -> Trainer | Placer:
        timing = {"delay": self._clock.ticks_per_second, "background": self._background}
        if isinstance(settings, PlacerSettings):
            made, needs_code = Placer(self._lessons, settings, **timing), False
            for miss in () if self.switched_off else self.placing.misses:
                made.corrected(*miss)
        else:
            seed = Random(f"{self._seed}/learner/{owner}").getrandbits(31)
            made = Trainer(self._lessons, settings, seed=seed, plugins=learner.plugins, **timing)
            needs_code = settings.classifier not in CLASSIFIERS or bool(settings.formulas)
        if self._background and not needs_code:
            made.call = WORKSHOP.fit
        return made

    def _placers(self) -> list[Placer]:
        return [each for _, each in self._trainers.values() if isinstance(each, Placer)]
