"""What the trace is told of demonstrations and regions: only what has changed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...learners import Demonstration, Locator, LocatorSettings
from ..journal.journal import Journal


class LearningNotes:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._facts_noted: Mapping[str, Any] = {}
        self._regions_noted: dict[LocatorSettings, int] = {}

    def start_again(self, features: Iterable[str]) -> None:
        """So that every fact and region is noted anew."""
        self._regions_noted.clear()
        self._facts_noted = dict.fromkeys(features, ...)

    def demonstration(self, seen: Demonstration) -> None:
        """With the facts that differ from the last one's."""
        if self._journal.notes is not None:
            before, self._facts_noted = self._facts_noted, seen.state.unpack()
            now = dict.fromkeys(before) | self._facts_noted
            facts = {name: value for name, value in now.items() if value != before.get(name)}
            what = {"action": seen.action, "place": seen.place, "origin": seen.origin}
            self._journal.note("demonstration", id=seen.id, **what, facts=facts)

    def regions(self, locators: Mapping[LocatorSettings, Locator]) -> None:
        if self._journal.notes is None:
            return
        for number, (settings, locator) in enumerate(locators.items()):
            boxes = [[box.low, box.high] for box in locator.regions]
            if len(boxes) != self._regions_noted.get(settings):
                self._regions_noted[settings] = len(boxes)
                frame = settings.relative_to
                self._journal.note("regions", locator=number, relative_to=frame, boxes=boxes)
