"""The party's history of the player, and the learners that its trees declare."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from ...engine.contract import Place
from ...engine.tree import Tree
from ...learners import (
    ClassifierSettings,
    History,
    Locator,
    LocatorSettings,
    NGrams,
    NGramSettings,
    Trainer,
)
from ..sections import Learner
from .features import State, feature_paths, own_place
from .recent_actions import Track

if TYPE_CHECKING:
    from ..party.services import Commons


class Learning:
    """Learners with equal settings are shared, but for classifiers that differ by companion."""

    def __init__(self, commons: Commons, history: History, background: bool) -> None:
        self._commons, self._background = commons, background
        self.history = history
        self.paths = feature_paths(commons.game)
        self.player_track = Track()
        self._ngrams: dict[NGramSettings, NGrams] = {}
        self.locators: dict[LocatorSettings, Locator] = {}
        # By settings and owner (None if shared), with the name that a tree gave it.
        self.trainers: dict[tuple[ClassifierSettings, str | None], tuple[str, Trainer]] = {}
        self._regions_noted: dict[LocatorSettings, int] = {}

    def equip(self, tree: Tree, companion: str) -> dict[str, Any]:
        """The learners that this companion's leaves will ask, by name."""
        declared: dict[str, Learner] = dict(tree.sections["learners"])
        learners = {name: self._learner(name, each, companion) for name, each in declared.items()}
        self._note_regions()
        return learners

    def drop_unused(self) -> None:
        """Stop training for companions who have left, and for trees that have been replaced."""
        used = {id(each) for mind in self._commons.minds for each in mind.learners.values()}
        self.trainers = {key: each for key, each in self.trainers.items() if id(each[1]) in used}

    def saw(self, facts: Any, action: str, place: Place | None) -> None:
        commons, clock = self._commons, self._commons.clock
        if place is not None and commons.game.actions[action].learn_place:
            self._warn_if_off_map(action, place)
        origin = own_place(facts)
        state = State(facts, self.paths)
        seen = self.history.record(state, action, place, time=clock.time, origin=origin)
        self.player_track.add(action, place)
        for learner in (*self._ngrams.values(), *self.locators.values()):
            learner.saw(seen)
        for _, trainer in self.trainers.values():
            trainer.saw(seen, clock.tick)
        commons.note("demonstration", id=seen.id, action=action, place=seen.place)
        self._note_regions()

    def retrain(self, cause: str) -> None:
        for _, trainer in self.trainers.values():
            trainer.request(self._commons.clock.tick, self._commons.feedback.bans.permanent, cause)

    @property
    def is_late(self) -> bool:
        return any(trainer.late(self._commons.clock.tick) for _, trainer in self.trainers.values())

    def hand_over(self) -> None:
        commons = self._commons
        for (_, owner), (name, trainer) in self.trainers.items():
            if training := trainer.advance(commons.clock.tick):
                commons.note(
                    "training",
                    agent=owner,
                    learner=name,
                    started=training.started,
                    cause=training.cause,
                    examples=training.examples,
                    error=training.error,
                )
                if training.error:
                    commons.warn(f"the learner '{name}' could not be trained: {training.error}")

    def _warn_if_off_map(self, action: str, place: Place) -> None:
        low, high = self._commons.bounds.low, self._commons.bounds.high
        sides = zip(low, place, high, strict=False)
        if len(place) != len(low) or not all(a <= part <= b for a, part, b in sides):
            self._commons.warn(
                f"the player did {action} outside the party's bounds, {low} to {high}, "
                "so companions can't learn that place"
            )

    def _learner(self, name: str, learner: Learner, companion: str) -> Any:
        commons, settings = self._commons, learner.settings
        for field in learner.fields.values():
            if (key := f"{name}.{field}") in commons.overrides:
                settings = replace(settings, **{field: commons.overrides[key]})
        if isinstance(settings, NGramSettings):
            if settings not in self._ngrams:
                self._ngrams[settings] = NGrams(settings, self.history)
            return self._ngrams[settings]
        if isinstance(settings, LocatorSettings):
            if settings not in self.locators:
                self.locators[settings] = Locator(commons.bounds, settings, self.history)
            return self.locators[settings]
        owner = companion if settings.per_companion else None
        if (settings, owner) not in self.trainers:
            trainer = Trainer(
                self.history,
                settings,
                delay=commons.clock.ticks_per_second,
                seed=Random(f"{commons.seed}/learner/{owner}").getrandbits(31),
                plugins=learner.plugins,
                background=self._background,
            )
            self.trainers[settings, owner] = (name, trainer)
        trainer = self.trainers[settings, owner][1]
        trainer.request(commons.clock.tick, commons.feedback.bans.permanent, f"{companion} joined")
        return trainer

    def _note_regions(self) -> None:
        if self._commons.notes is None:
            return
        for number, (settings, locator) in enumerate(self.locators.items()):
            boxes = [[box.low, box.high] for box in locator.regions]
            if len(boxes) != self._regions_noted.get(settings):
                self._regions_noted[settings] = len(boxes)
                frame = settings.relative_to
                self._commons.note("regions", locator=number, relative_to=frame, boxes=boxes)
