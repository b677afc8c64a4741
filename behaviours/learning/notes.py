"""What the trace is told of learning. Of facts and regions, that is only what has changed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...engine.notes import Note
from ...engine.wording import at, counted, shown
from ...learners import Demonstration, Locator, LocatorSettings
from ..journal.journal import Journal


class DemonstrationNote(Note, kind="demonstration", lane="Player", mark="gem"):
    """An action of the player's, with the `facts` that differ from the last one's. `site` has the
    facts of its place, and `rivals` some places that were passed over, with theirs."""

    id: int
    action: str
    place: Any
    origin: Any = None
    facts: dict[str, Any] | None = None
    ago: float = 0
    site: dict[str, Any] | None = None
    rivals: Sequence[Any] = ()

    def sentence(self) -> str:
        what = self.action + at(self.place)
        if self.ago:
            return f"The player started {what}, {shown(self.ago)} s ago"
        return f"The player starts {what}"


class ForgetNote(Note, kind="forget", lane="Player"):
    """Demonstrations are forgotten."""

    ids: list[int]
    actions: dict[str, int]

    def sentence(self) -> str:
        counts = ", ".join(f"{count:,} of {action}" for action, count in self.actions.items())
        return f"Demonstrations are forgotten: {counts}"


class TrainingNote(Note, kind="training", lane="Retraining", mark="disc"):
    """A model takes over."""

    learner: str
    started: int
    cause: str
    examples: int
    error: str | None

    def sentence(self) -> str:
        learner = f"{self.agent}'s {self.learner}" if self.agent else self.learner
        if self.error:
            return f"{learner} could not be trained: {self.error}"
        return f"{learner} has learned from {counted(self.examples, 'example')} ({self.cause})"


class RegionsNote(Note, kind="regions"):
    """A locator's regions, when there are more of them."""

    locator: int
    relative_to: str
    boxes: list[Any]


class OpinionDeclaredNote(Note, kind="opinion_declared"):
    """Where an opinion stands at a start or a load."""

    name: str
    keyed: bool
    poles: Any
    start: float
    values: list[Any]


class OpinionNote(Note, kind="opinion", group="Opinions", mark=None):
    """An opinion changes."""

    name: str
    cause: str
    about: str | None
    before: float
    value: float

    def sentence(self) -> str:
        name = self.name if self.about is None else f"{self.name} of {self.about}"
        digits = 2 if abs(self.value - self.before) >= 0.01 else 5
        change = f"from {self.before:.{digits}f} to {self.value:.{digits}f}"
        return f"{name} goes {change}: {self.cause}"


class LearningNotes:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._facts_noted: Mapping[str, Any] = {}
        self._regions_noted: dict[LocatorSettings, int] = {}

    def start_again(self, features: Iterable[str]) -> None:
        """So that every fact and region is noted anew."""
        self._regions_noted.clear()
        self._facts_noted = dict.fromkeys(features, ...)

    def demonstration(self, seen: Demonstration, ago: float) -> None:
        """With the facts that differ from the last one's."""
        if self._journal.notes is not None:
            before, self._facts_noted = self._facts_noted, seen.state.unpack()
            now = dict.fromkeys(before) | self._facts_noted
            facts = {name: value for name, value in now.items() if value != before.get(name)}
            site = None if seen.site is None else seen.site.unpack()
            rivals = tuple((each.place, each.facts.unpack()) for each in seen.rivals)
            what = (seen.id, seen.action, seen.place, seen.origin)
            self._journal.note(DemonstrationNote(*what, facts, ago, site, rivals))

    def regions(self, locators: Mapping[LocatorSettings, Locator]) -> None:
        if self._journal.notes is None:
            return
        for number, (settings, locator) in enumerate(locators.items()):
            boxes = [[box.low, box.high] for box in locator.regions]
            if len(boxes) != self._regions_noted.get(settings):
                self._regions_noted[settings] = len(boxes)
                self._journal.note(RegionsNote(number, settings.relative_to, boxes))
