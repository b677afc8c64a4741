"""A companion's body, when the real one is in another program."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...behaviours.learning.features import own_place
from ...behaviours.party.simple_body import SimpleBody
from ...engine.contract import Intent, Job, Place, Region
from ...engine.contract.places import sighted, target_of
from .jobs import Jobs
from .questions import Questions, Subject
from .terrain import Listing, Targets, tile_of
from .views import Thing, View

_NOWHERE = Listing()


@dataclass
class Link:
    """All that the bodies of one party share."""

    bounds: Region
    questions: Questions
    jobs: Jobs = field(default_factory=Jobs)
    places: dict[str, Listing | Targets | str] = field(default_factory=dict)
    tiles: dict[Place, Thing | None] = field(default_factory=dict)


class RemoteBody(SimpleBody):
    """It answers at once from what the game has pushed, and asks for the rest."""

    def __init__(self, name: str, view: View, link: Link) -> None:
        super().__init__(view.facts)
        self.name, self.view, self._link = name, view, link
        self.own_places: dict[str, Listing | Targets | str] = {}

    def start(self, intent: Intent) -> Job:
        return self._link.jobs.post(self.name, intent)

    def places(self, action: str, region: Region | None) -> Iterable[Any]:
        listing = self._listing(action)
        if isinstance(listing, Targets):
            seen = sighted(map(self.view.entity, listing))
            return [target_of(each) for each in seen if region is None or each in region]
        if listing is not None:
            return listing.inside(region)
        if region is None and own_place(self.facts) is None:
            return [self._link.bounds.point]
        return super().places(action, region)

    def can(self, action: str, place: Place) -> bool:
        listing = self._listing(action)
        if isinstance(listing, Targets):
            return place in sighted(self.places(action, None))
        return place in (self._link.bounds if listing is None else listing)

    def tile(self, place: Place) -> Thing | None:
        link = self._link
        at = place if place in link.tiles else self._tile(place)
        if at in link.tiles or place not in link.bounds:
            return link.tiles.get(at)
        return link.questions.answer_to(Subject("tile", at=at))

    def sees(self, a: Place, b: Place) -> bool:
        subject = Subject("sees", at=self._tile(a), to=self._tile(b))
        return self._link.questions.answer_to(subject)

    def walk(self, a: Place, b: Place) -> float | None:
        subject = Subject("walk", self.name, at=self._tile(a), to=self._tile(b))
        return self._link.questions.answer_to(subject)

    def _tile(self, place: Place) -> Place:
        return tile_of(place, len(self._link.bounds.low))

    def _listing(self, action: str) -> Listing | Targets | None:
        """None on open ground."""
        given = self.own_places.get(action) or self._link.places.get(action)
        if given == "ask":
            return self._link.questions.answer_to(Subject("places", self.name, action)) or _NOWHERE
        return given if isinstance(given, Listing | Targets) else None
