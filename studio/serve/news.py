"""Gathers what the game has yet to hear of the party."""

from __future__ import annotations

import logging
from collections import deque
from typing import Any

from ...behaviours.party.needs import read_and_unread
from ...behaviours.party.party import Party, runtime_of
from . import replies
from .body import Link
from .reading import Errors

_MOST_PROBLEMS = 200


class Problems(logging.Handler):
    """What the party logs, from any thread."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._waiting: deque[str] = deque(maxlen=_MOST_PROBLEMS)

    def emit(self, record: logging.LogRecord) -> None:
        self._waiting.append(record.getMessage())

    def take(self) -> list[str]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]


class News:
    def __init__(self, party: Party, link: Link, problems: Problems) -> None:
        self._runtime, self._party = runtime_of(party), party
        self._link, self._problems = link, problems
        self._told: dict[str, Any] = {"requests": [], "opinions": [], "corrections": []}
        self._told["banned"] = ()
        self._states: dict[str, dict[str, Any]] = {}

    def needs(self) -> replies.Needs | None:
        game, trees = self._runtime.game, list(self._runtime.trees.values())
        if not self._is_new("trees", trees):
            return None
        reads, unread = read_and_unread(game, trees)
        keys = replies.Order.model_fields
        orders = [{key: getattr(each, key) for key in keys} for each in self._party.orders]
        return replies.Needs(
            reads=reads,
            unread=unread,
            features=list(game.features),
            orders=[replies.Order(**each) for each in orders],
        )

    def fields(self, errors: Errors) -> dict[str, Any]:
        cancel, start, moved = self._link.jobs.news()
        banned = self._party.banned
        return {
            "tick": self._party.ticks,
            "cancel": cancel or None,
            "start": start or None,
            "moved": moved or None,
            "states": self._changed_states() or None,
            "requests": self._requests(),
            "opinions": self._opinions(),
            "corrections": self._corrections(),
            "banned": list(banned) if self._is_new("banned", banned) else None,
            "questions": self._link.questions.take() or None,
            "needs": self.needs(),
            "problems": self._problems.take() or None,
            "errors": errors.faults or None,
        }

    def _is_new(self, subject: str, value: Any) -> bool:
        before, self._told[subject] = self._told.get(subject), value
        return value != before

    def _changed_states(self) -> list[replies.State]:
        before = self._states
        keys = replies.State.model_fields.keys() - {"companion"}
        self._states = {
            each.name: {key: getattr(each, key) for key in keys} for each in self._party.companions
        }
        return [
            replies.State(companion=name, **state)
            for name, state in self._states.items()
            if state != before.get(name)
        ]

    def _requests(self) -> list[replies.Request] | None:
        clock, waiting = self._runtime.clock, self._party.requests
        if not self._is_new("requests", waiting):
            return None
        return [
            replies.Request(
                request=each.id,
                companion=each.companion,
                action=each.action,
                place=each.place,
                confidence=each.confidence,
                seconds=(each.deadline - clock.tick) / clock.ticks_per_second,
            )
            for each in waiting
        ]

    def _corrections(self) -> list[replies.Correction] | None:
        held = [each[:5] for each in self._party.corrections]
        if not self._is_new("corrections", held):
            return None
        return [
            replies.Correction(id=id_, companion=str(who), action=action, place=place, how=how)
            for id_, action, place, who, how in held
        ]

    def _opinions(self) -> list[replies.Opinion] | None:
        gauges = self._party.opinions
        held = [(each.name, each.about, round(each.value, 2), each.poles) for each in gauges]
        if not self._is_new("opinions", held):
            return None
        return [
            replies.Opinion(name=name, about=about, value=value, poles=poles)
            for name, about, value, poles in held
        ]
