"""The queue of requests to the player, and what the player's answers forbid."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ...engine.clock import Clock
from ...engine.contract import Place
from ...engine.nodes import Node
from ...engine.notes import Note
from ...engine.plan import Plan
from ...engine.saving import record
from ...engine.wording import at
from ...learners import Bans
from ..journal.journal import Journal
from ..learning.corrections import Corrections

Answer = Literal["yes", "not_now", "never"]
NOT_NOW_SECONDS = 10
WAIT_SECONDS = 10


@record
@dataclass(eq=False)
class Request:
    """A companion's question: may I do this, here?"""

    id: int
    companion: str
    action: str
    place: Place | None
    confidence: float
    asked: int
    deadline: int
    _clock: Clock = field(repr=False)
    answer: Answer | None = None

    @property
    def patience(self) -> float:
        """The share of its patience that the companion has left."""
        return max(0, self.deadline - self._clock.tick) / max(1, self.deadline - self.asked)


class Requests:
    running_state = ("_asked", "accept_all", "player_gone", "held_until")

    def __init__(
        self, journal: Journal, bans: Bans, corrections: Corrections, retrain: Callable[[str], None]
    ) -> None:
        self._corrections = corrections
        self._journal, self._clock, self.bans, self._retrain = journal, journal.clock, bans, retrain
        self._asked = 0
        self.waiting: list[Request] = []
        self.accept_all = False
        self.player_gone = False
        self.held_until = 0
        self.watcher: Callable[[str, bool], None] = lambda action, is_banned: None

    def hold_reason(self) -> str | None:
        if self._clock.tick < self.held_until:
            return f"the player said to wait, until tick {self.held_until}"
        return None

    def objection(self, action: str, place: Place | None = None) -> str | None:
        """Why the player does not want this planned now."""
        return self.ban(action, place) or self.hold_reason()

    def ban(self, action: str, place: Place | None) -> str | None:
        reason = self.bans.reason(action, self._clock.tick, place)
        return reason or self._corrections.reason(action, place)

    def ask(self, node: Node, plan: Plan, deadline: int) -> Request:
        self._asked += 1
        asker, clock = str(node.context.name), self._clock
        request = Request(
            self._asked,
            asker,
            plan.action,
            plan.place,
            plan.confidence,
            clock.tick,
            deadline,
            clock,
        )
        self.waiting.append(request)
        node.context.note(RequestNote(request.id, plan.action, plan.place), node)
        return request

    def ask_again(self, request: Request) -> None:
        """One that was made before a load or a reload."""
        if request.answer is None:
            self.waiting = sorted([*self.waiting, request], key=lambda each: each.id)

    def withdraw(self, request: Request) -> None:
        if request in self.waiting:
            self.waiting.remove(request)

    def answer(self, request_id: int, answer: Answer) -> None:
        """An answer that comes after the companion has stopped waiting changes nothing."""
        request = next((each for each in self.waiting if each.id == request_id), None)
        if request is None:
            return
        request.answer = answer
        self.waiting.remove(request)
        self._journal.note(AnswerNote(request.id, answer, request.action), request.companion)
        if answer == "not_now":
            self.bans.not_now(request.action, self._clock.tick)
        elif answer == "never":
            self._ban_for_good(request.action)

    def never(self, action: str) -> None:
        self._journal.note(NeverNote(action))
        self._ban_for_good(action)

    def _ban_for_good(self, action: str) -> None:
        self.bans.never(action)
        self.watcher(action, True)
        self._retrain("a permanent ban")

    def lift(self, action: str) -> None:
        was_permanent = action in self.bans.permanent
        self.bans.lift(action)
        self._corrections.lift(action)
        self.watcher(action, False)
        self._journal.note(LiftNote(action))
        if was_permanent:
            self._retrain("a lifted ban")

    def hold(self) -> None:
        self.held_until = self._clock.after(WAIT_SECONDS)
        self._journal.note(WaitNote(self.held_until))


class RequestNote(Note, kind="request", group="Requests", mark="ask"):
    """A companion asks the player."""

    id: int
    action: str
    place: Place | None
    resumed: bool = False

    def sentence(self) -> str:
        asks = "goes on with asking" if self.resumed else "asks"
        return f"{self.agent} {asks} to {self.action}{at(self.place)}"


class AnswerNote(Note, kind="answer", group="Requests", lane="Player"):
    """The player answers the request with this `id`."""

    id: int
    answer: str
    action: str

    def sentence(self) -> str:
        return f"The player answers {self.agent}: {self.answer.replace('_', ' ')}"


class NeverNote(Note, kind="never", lane="Player"):
    says = "The player says never to {action}"
    action: str


class LiftNote(Note, kind="lift", lane="Player"):
    says = "The player allows {action} again"
    action: str


class WaitNote(Note, kind="wait_a_bit", lane="Player"):
    says = "The player says to wait"
    until: int


class AcceptAllNote(Note, kind="accept_all", lane="Player"):
    """The player turns Accept all on or off."""

    on: bool

    def sentence(self) -> str:
        return f"The player turns Accept all {'on' if self.on else 'off'}"
