"""Between a companion's leaves and its body: who has each channel, and which jobs to start."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from ...engine.contract import Body, Intent, Job, Refusal
from ...engine.expressions import plain, spoken
from ...engine.nodes import Node
from ...engine.notes import Note
from ...engine.plan import Plan
from ...engine.wording import at
from ..journal.journal import Journal

if TYPE_CHECKING:
    from .agent import Agent


@dataclass(eq=False, slots=True)
class Booking:
    """One leaf's intent, and its hold on a channel. The body's `outcome` comes after the tick."""

    intent: Intent
    channel: str
    node: Node
    plan: Plan | None
    outcome: Job | Refusal | None = None

    @property
    def has_ended(self) -> bool:
        outcome = self.outcome
        return outcome is not None and (isinstance(outcome, Refusal) or not outcome.running)

    @property
    def succeeded(self) -> bool:
        return isinstance(self.outcome, Job) and self.outcome.status == "success"

    @property
    def reason(self) -> str:
        reason = self.outcome.reason if self.outcome else ""
        return reason or f"the game stopped {self.intent.action}"

    def deed(self) -> dict[str, Any]:
        """Its intent as plain data."""
        params = {name: plain(value) for name, value in self.intent.params.items()}
        return {"action": self.intent.action, "place": plain(self.intent.place), "params": params}


class IntentNote(Note, kind="intent", group="Actions", mark="stroke"):
    """An action's start, with its plan or its refusal, and any entity that it follows."""

    action: str
    place: Any
    params: dict[str, Any]
    plan: Any
    refused: str | None
    word: str | None = None
    follows: str | None = None
    resumed: bool = False

    def sentence(self) -> str:
        what, plan = self.action + at(self.place), self.plan
        if self.refused:
            return f"{self.agent} is refused {what}: {refusal(self.refused, self.word)}"
        if plan and (plan["evidence"] or {}).get("kind") == "complement":
            what += f", which the player would leave undone at {plan['ranking'][0][1]:.0%}"
        elif plan and plan["source"] != "proposal":
            what += f", from the {plan['source']} at {plan['ranking'][0][1]:.0%}"
        return f"{self.agent} {'goes on with' if self.resumed else 'starts'} {what}"


class JobNote(Note, kind="job", group="Actions", mark=None):
    """An action's end. It is told only if the game has a word for why it failed."""

    topic = None
    action: str
    status: str
    reason: str
    word: str | None = None

    def sentence(self) -> str:
        why = refusal(self.reason, self.word)
        return f"{self.agent} is refused {self.action}: {why}" if self.word else ""


def refusal(reason: str, word: str | None) -> str:
    """With the word that the tree can read, if the game gave one."""
    return f"{reason} (refusal = {word})" if word else reason


def _agent(booking: Booking) -> Agent:
    return cast("Agent", booking.node.context)


class Channels:
    """A pre-empting branch starts before the old one stops, so the body hears of neither until
    the tick is over: first the cancellations, then the new intents."""

    running_state = ("completed", "refusal", "_refused_action")

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._unwanted: list[Job] = []
        # Who has each channel in this tick.
        self.holders: dict[str, Booking] = {}
        self.completed: Counter[str] = Counter()
        # The game's word for its last refusal, until the action that it refused has succeeded.
        self.refusal: str | None = None
        self._refused_action: str | None = None

    def take(self, booking: Booking) -> Booking:
        """The booking that has the channel now: this one, unless another came first."""
        return self.holders.setdefault(booking.channel, booking)

    def release(self, booking: Booking) -> None:
        if self.holders.get(booking.channel) is booking:
            del self.holders[booking.channel]
        job, action = booking.outcome, booking.intent.action
        self._tell_of_end(booking)
        if not isinstance(job, Job):
            return
        status = "cancelled" if job.running else job.status
        booking.node.context.note(JobNote(action, status, job.reason, job._word), booking.node)
        if job.running:
            self._unwanted.append(job)
        elif booking.succeeded:
            self.completed[action] += 1
            self.refusal = None if action == self._refused_action else self.refusal
        elif job._word is not None:
            self.refused(action, job._word)

    def _tell_of_end(self, booking: Booking) -> None:
        agent, outcome, intent = _agent(booking), booking.outcome, booking.intent
        if outcome is None:
            return
        agent.services.corrections.end(str(agent.name), booking.channel, intent, booking.succeeded)
        if booking.succeeded:
            agent.services.setbacks.succeeded(intent)
        elif isinstance(outcome, Refusal) or outcome.status == "failure":
            agent.services.setbacks.failed(intent)

    def refused(self, action: str, word: str | None) -> None:
        self.refusal, self._refused_action = word, action

    def act(self, body: Body) -> None:
        while self._unwanted:
            self._unwanted.pop(0).cancel()
        for booking in self.holders.values():
            if booking.outcome is None:
                self._start(booking, body)

    def _start(self, booking: Booking, body: Body) -> None:
        context, intent = _agent(booking), booking.intent
        what, word = booking.deed(), None
        self._journal.witness(context.name, what)
        # The evidence is gathered before the body changes the world.
        plan = booking.plan.record() if booking.plan and context.notebook else None
        context.services.corrections.begin(
            str(context.name), booking.channel, intent, context.state
        )
        booking.outcome = body.start(intent)
        if not isinstance(booking.outcome, Job | Refusal):
            message = f"start() must return a Job or a Refusal, not {booking.outcome!r}"
            raise TypeError(f"{type(body).__name__}.{message}")
        refused = booking.reason if isinstance(booking.outcome, Refusal) else None
        if isinstance(booking.outcome, Refusal):
            self.refused(intent.action, word := booking.outcome.word)
        self._journal.tally.count_start(context.name, booking.node.spec, refused)
        follows = spoken(intent.target) if hasattr(intent.target, "place") else None
        note = IntentNote(**what, plan=plan, refused=refused, word=word, follows=follows)
        context.note(note, booking.node)
