"""Drives a body in place of a tree, trying every action that the game declares."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ....behaviours.learning.features import own_place
from ....engine.contract import Action, Body, Game, Intent, Job, Place, Refusal, Region
from ....engine.contract.facts import Type, is_required, parameter_type
from ....engine.contract.places import place_of, sighted
from .values import Complain

_PATIENCE_SECONDS = 30
_STUCK_SECONDS = 10
_ARMS_LENGTH = 1.5
_PLACES_READ = 6
_REGION_REACH = 2
_NOWHERE = "places() offered nowhere"
# The rest of the time it does anything, as one action may be what makes another possible.
_SHARE_SPENT_ON_UNDONE = 0.7


@dataclass
class Tally:
    """The actions that have succeeded, and what last stood in the way of the others."""

    done: set[str] = field(default_factory=set)
    obstacles: dict[str, str] = field(default_factory=dict)
    # For each action, a place that was offered and that the companion made no way toward.
    unreached: dict[str, Place] = field(default_factory=dict)
    demonstrations: list[int] = field(default_factory=list)


class Explorer:
    """Its choices depend only on its seed and on the game, so twin runs make the same ones."""

    def __init__(
        self, game: Game, body: Body, rng: Random, tally: Tally, complain: Complain
    ) -> None:
        self._game, self._body, self._rng = game, body, rng
        self._tally, self._complain = tally, complain
        self._channels = list(dict.fromkeys(action.channel for action in game.actions.values()))
        self._jobs: dict[str, tuple[Job, int]] = {}
        self._place_and_since: tuple[Place | None, int] = (None, 0)

    def tick(self, tick: int) -> Iterator[tuple[str, Any]]:
        """Keep each channel busy, and give all that happens."""
        for channel in self._channels:
            if channel in self._jobs:
                job, deadline = self._jobs[channel]
                if job.running and tick < deadline:
                    self._notice_if_stuck(job, deadline, tick)
                    continue
                del self._jobs[channel]
                self._finish(job)
                yield f"the end of {job.intent.action}", job.status
            for action in self._in_order(channel):
                if job := self._try(action):
                    patience = _PATIENCE_SECONDS * self._game.ticks_per_second
                    self._jobs[channel] = (job, tick + patience)
                    yield "the job started", (action.name, job.intent.place)
                    break

    def _notice_if_stuck(self, job: Job, deadline: int, tick: int) -> None:
        """It looks once a game second, as reading a fact may be slow."""
        second, goal = self._game.ticks_per_second, job.intent.target
        if tick % second or not isinstance(goal, Place):
            return
        here = own_place(self._body.facts)
        if here != self._place_and_since[0]:
            self._place_and_since = (here, tick)
        since = max(self._place_and_since[1], deadline - _PATIENCE_SECONDS * second)
        is_far = (
            here is not None and len(here) == len(goal) and math.dist(here, goal) > _ARMS_LENGTH
        )
        if is_far and tick - since >= _STUCK_SECONDS * second:
            self._tally.unreached.setdefault(job.intent.action, goal)

    def _in_order(self, channel: str) -> list[Action]:
        actions = [action for action in self._game.actions.values() if action.channel == channel]
        self._rng.shuffle(actions)
        if self._rng.random() < _SHARE_SPENT_ON_UNDONE:
            actions.sort(key=lambda action: action.name in self._tally.done)
        return actions

    def _finish(self, job: Job) -> None:
        action = job.intent.action
        if job.status == "success":
            self._tally.done.add(action)
        elif job.running:
            self._tally.obstacles[action] = f"its job had not ended after {_PATIENCE_SECONDS} s"
            job.cancel()
        else:
            self._tally.obstacles[action] = f"its job ended in {job.status}: {job.reason}"

    def _try(self, action: Action) -> Job | None:
        """At one of the body's own places, or else at an entity, as `at` may give either."""
        if not action.place:
            return self._start(action, None)
        name, obstacles = action.name, self._tally.obstacles
        place = self._place(name)
        job = None if place is None else self._start(action, place)
        if job is None and name not in self._tally.done and (entities := self._entities()):
            # Any entity is a long shot, so its refusal is not the one to report.
            obstacle = obstacles.get(name, _NOWHERE)
            job = self._start(action, self._rng.choice(entities))
            obstacles[name] = obstacle
        obstacles.setdefault(name, _NOWHERE)
        return job

    def _start(self, action: Action, target: Any) -> Job | None:
        name, obstacles = action.name, self._tally.obstacles
        params = {
            key: self._value(parameter_type(declared)) if is_required(declared) else declared
            for key, declared in action.params.items()
        }
        if any(params[key] is None for key, each in action.params.items() if is_required(each)):
            obstacles.setdefault(name, "no fact had a value for its parameter")
            return None
        answer = self._body.start(Intent(name, target, params))
        if isinstance(answer, Job):
            obstacles.setdefault(name, "its job never ended")
            return answer
        if isinstance(answer, Refusal):
            obstacles[name] = f"it was refused: {answer.reason}"
        else:
            obstacles[name] = "start() gave no job"
            self._complain("start", f"start() must return a Job or a Refusal, not {answer!r}")
        return None

    def _place(self, action: str) -> Place | None:
        places = self._places(action, None)
        if not places:
            return None
        place = self._rng.choice(places)
        nearby = (value + self._rng.randint(-_REGION_REACH, _REGION_REACH) for value in place)
        region = Region.around(list(nearby), _REGION_REACH)
        inside = self._places(action, region)
        if stray := [each for each in inside if each not in region]:
            message = f"places({action!r}, region) offered {stray[0]}, outside the region"
            self._complain("places", f"{message} from {region.low} to {region.high}")
        return self._rng.choice([place, *inside[:1]])

    def _places(self, action: str, region: Region | None) -> list[Place]:
        offered = itertools.islice(self._body.places(action, region), _PLACES_READ)
        return [Place(*place) for place in sighted(offered)]

    def _entities(self) -> list[Any]:
        found = _entities_in(self._body.facts, Type("group", fields=dict(self._game.schema)))
        return [entity for entity in found if place_of(entity) is not None]

    def _value(self, wanted: Type) -> Any:
        if wanted.kind in ("entity", "place"):
            entities = self._entities()
            entity = self._rng.choice(entities) if entities else None
            return entity if wanted.kind == "entity" else place_of(entity)
        if wanted.item is not None:
            return [self._value(wanted.item)]
        options = {"number": (1,), "boolean": (True, False), "text": wanted.choices or ("text",)}
        return self._rng.choice(options.get(wanted.kind, (None,)))


def _entities_in(value: Any, declared: Type, inside: tuple[Type, ...] = ()) -> Iterator[Any]:
    """The entities among the facts."""
    if value is None or declared in inside:
        return
    if declared.kind == "entity":
        yield value
    elif declared.item is not None and isinstance(value, list | tuple):
        for item in value[:_PLACES_READ]:
            yield from _entities_in(item, declared.item, inside)
    elif declared.kind == "group":
        for name, fact in declared.fields.items():
            if fact.type.kind in ("entity", "list", "group"):
                yield from _entities_in(getattr(value, name, None), fact.type, (*inside, declared))
