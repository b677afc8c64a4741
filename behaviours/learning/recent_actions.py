"""The last few actions of the player or of one companion, which the learners follow on from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.clock import Clock
from ...engine.plan import Plan
from ...engine.saving import record
from ...learners.data.stored import CONTEXT

STALE_SECONDS = 3


@record
@dataclass(eq=False, slots=True)
class Cue:
    """The latest action. Once a shortcut from it has been tried to its end, it is followed."""

    place: Sequence[float] | None = None
    is_followed: bool = False
    stale_at: int | None = None


@record
class RecentActions:
    def __init__(self) -> None:
        self.actions: tuple[str, ...] = ()
        self.latest = Cue()
        # How many of the latest actions in a row were shortcuts.
        self.chain = 0

    def add(self, action: str, place: Sequence[float] | None) -> None:
        self.actions = (*self.actions, action)[-CONTEXT:]
        self.latest = Cue(place)

    def to_follow_on_from(self, clock: Clock) -> tuple[str, ...]:
        """None, once asking has led to no action for a while. What the player does next may be
        impossible for a companion, who would wait for it for ever."""
        if self.latest.stale_at is None:
            self.latest.stale_at = clock.after(STALE_SECONDS)
        return self.actions if clock.tick <= self.latest.stale_at else ()

    def performed(self, plan: Plan, place: Sequence[float] | None, succeeded: bool) -> None:
        is_own_shortcut = plan.cue is self.latest
        if isinstance(plan.cue, Cue):
            plan.cue.is_followed = True
        if succeeded:
            self.chain = self.chain + 1 if is_own_shortcut else 0
            self.add(plan.action, place)
