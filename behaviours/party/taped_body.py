"""Stands between a party and a body, and keeps each answer for the tape."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ...engine.contract import Body, Intent, Job, Place, Refusal, Region
from ...engine.ground import Ground
from .simple_body import SimpleBody

if TYPE_CHECKING:
    from .sampling import Viewer
    from .tape import Tape

QUESTIONS = ("tile", "sees", "walk", "can", "tile_facts")


class TapedBody:
    def __init__(self, body: Body, viewer: Viewer, tape: Tape) -> None:
        self.body, self.viewer, self._tape = body, viewer, tape
        self.jobs: dict[int, Job] = {}
        self.started = 0
        self.methods = [name for name in QUESTIONS if hasattr(body, name)]
        for name in self.methods:
            setattr(self, name, self._asking(name, getattr(body, name)))
        if getattr(type(body), "places", None) is SimpleBody.places:
            vars(self)["places"] = body.places  # a replay can work these out
        else:
            self.methods.append("places")

    @property
    def facts(self) -> Any:
        return self.body.facts

    def in_place_of_can(self, ground_of: Callable[[Body], Ground]) -> Callable[..., bool]:
        """For a body with no `can`, a yes or no is less to keep than the places behind it."""
        can = ground_of(self.body).can
        return self._asking("can", can) if {"can", "places"} & {*self.methods} else can

    def _asking(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        """A query asks of every candidate, so each is as short as it can be."""
        answers, viewer = self._tape.answers_of(self.viewer.name, name), self.viewer

        def ask(*asked: Any) -> Any:
            answer = answers[asked] = method(*asked)
            return answer

        def tile(place: Place) -> Any:
            answer = method(place)
            if (place,) not in answers:
                answers[place,] = viewer.tile(answer)
            return answer

        def tile_facts(*asked: Any) -> Any:
            answers[gist(name, asked)] = _listed(answer := method(*asked))
            return answer

        return {"tile": tile, "tile_facts": tile_facts}.get(name, ask)

    def places(self, action: str, region: Region | None) -> Iterator[Sequence[float]]:
        """Only as many as are read. None marks the end."""
        answers = self._tape.answers_of(self.viewer.name, "places")
        given, count = answers.setdefault((action, corners(region)), []), 0
        for count, place in enumerate(self.body.places(action, region), 1):
            if count > len(given):
                given.append(place if type(place) in (Place, tuple) else self._other(place))
            yield place
        given[count:] = [None]

    def _other(self, place: Any) -> Any:
        if not hasattr(place, "place"):
            return tuple(place)
        self._tape.has_others = True
        return {"entity": self.viewer.entity(place)}

    def start(self, intent: Intent) -> Job | Refusal:
        outcome = self.body.start(intent)
        self.started += 1
        if isinstance(outcome, Refusal):
            answers = self._tape.answers_of(self.viewer.name, "start")
            answers[self.started,] = (outcome.reason, outcome.word)
        elif isinstance(outcome, Job):
            self.jobs[self.started] = outcome
        return outcome


def gist(question: str, asked: tuple[Any, ...]) -> tuple[Any, ...]:
    """A checksum stands for a whole array of places."""
    return (asked[0], zlib.crc32(asked[1].tobytes())) if question == "tile_facts" else asked


def corners(region: Region | None) -> tuple[Place, ...] | None:
    return region and (region.low, region.high, region.point)


def _listed(values: Any) -> Any:
    return values.tolist() if hasattr(values, "tolist") else values and [*values]
