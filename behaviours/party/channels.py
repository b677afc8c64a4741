"""Between a companion's leaves and its body: who has each channel, and which jobs to start."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ...engine.contract import Body, Intent, Job, Refusal
from ...engine.expressions import plain, spoken
from ...engine.nodes import Node
from ...engine.plan import Plan
from ..journal.journal import Journal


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


def _worded(word: str | None) -> dict[str, str]:
    return {} if word is None else {"word": word}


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
        if not isinstance(job, Job):
            return
        status = "cancelled" if job.running else job.status
        booking.node.context.note(
            "job",
            booking.node,
            action=action,
            status=status,
            reason=job.reason,
            **_worded(job._word),
        )
        if job.running:
            self._unwanted.append(job)
        elif booking.succeeded:
            self.completed[action] += 1
            self.refusal = None if action == self._refused_action else self.refusal
        elif job._word is not None:
            self.refused(action, job._word)

    def refused(self, action: str, word: str | None) -> None:
        self.refusal, self._refused_action = word, action

    def act(self, body: Body) -> None:
        while self._unwanted:
            self._unwanted.pop(0).cancel()
        for booking in self.holders.values():
            if booking.outcome is None:
                self._start(booking, body)

    def _start(self, booking: Booking, body: Body) -> None:
        context, intent = booking.node.context, booking.intent
        params = {name: plain(value) for name, value in intent.params.items()}
        what = {"action": intent.action, "place": plain(intent.place), "params": params}
        self._journal.witness(context.name, what)
        # The evidence is gathered before the body changes the world.
        plan = booking.plan.record() if booking.plan and context.notebook else None
        booking.outcome = body.start(intent)
        if not isinstance(booking.outcome, Job | Refusal):
            message = f"start() must return a Job or a Refusal, not {booking.outcome!r}"
            raise TypeError(f"{type(body).__name__}.{message}")
        refused = booking.reason if isinstance(booking.outcome, Refusal) else None
        if isinstance(booking.outcome, Refusal):
            self.refused(intent.action, booking.outcome.word)
            what = {**what, **_worded(self.refusal)}
        self._journal.tally.count_start(context.name, booking.node.spec, refused)
        follows = spoken(intent.target) if hasattr(intent.target, "place") else None
        context.note("intent", booking.node, **what, plan=plan, refused=refused, follows=follows)
