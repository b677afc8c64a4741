"""Between a companion's leaves and its body: who has each channel, and which jobs to start."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...engine.contract import Intent, Job, Refusal
from ...engine.expressions import plain, spoken
from ...engine.nodes import Node
from ...engine.plan import Plan

if TYPE_CHECKING:
    from .agent import Mind


@dataclass(eq=False, slots=True)
class Order:
    """One leaf's intent. `outcome` is the body's answer, which comes after the tick."""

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


class Hands:
    """A pre-empting branch starts before the old one stops, so the body hears of neither until
    the tick is over: first the cancellations, then the new intents."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._unwanted: list[Job] = []
        # Who has each channel in this tick.
        self.holders: dict[str, Order] = {}
        self.completed: Counter[str] = Counter()

    def take(self, order: Order) -> Order:
        """The order that has the channel now: this one, unless another came first."""
        return self.holders.setdefault(order.channel, order)

    def release(self, order: Order) -> None:
        if self.holders.get(order.channel) is order:
            del self.holders[order.channel]
        job, action = order.outcome, order.intent.action
        if not isinstance(job, Job):
            return
        status = "cancelled" if job.running else job.status
        self._mind.note("job", order.node, action=action, status=status, reason=job.reason)
        if job.running:
            self._unwanted.append(job)
        elif order.succeeded:
            self.completed[action] += 1

    def act(self) -> None:
        while self._unwanted:
            self._unwanted.pop(0).cancel()
        for order in self.holders.values():
            if order.outcome is None:
                self._start(order)

    def _start(self, order: Order) -> None:
        mind, intent = self._mind, order.intent
        params = {name: plain(value) for name, value in intent.params.items()}
        what = {"action": intent.action, "place": plain(intent.place), "params": params}
        mind.commons.witness(mind.name, what)
        # The evidence is gathered before the body changes the world.
        plan = order.plan.record() if order.plan and mind.notes is not None else None
        order.outcome = mind.body.start(intent)
        if not isinstance(order.outcome, Job | Refusal):
            message = f"start() must return a Job or a Refusal, not {order.outcome!r}"
            raise TypeError(f"{type(mind.body).__name__}.{message}")
        refused = order.reason if isinstance(order.outcome, Refusal) else None
        mind.commons.tally.count_start(order.node.spec, refused)
        follows = spoken(intent.target) if hasattr(intent.target, "place") else None
        mind.note("intent", order.node, **what, plan=plan, refused=refused, follows=follows)
