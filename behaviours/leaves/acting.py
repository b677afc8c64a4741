"""The part of a leaf that carries out an action."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...engine.contract import Action, Intent
from ...engine.contract.facts import as_member, is_required, parameter_type
from ...engine.contract.places import place_of, target_of
from ...engine.expressions import Expression
from ...engine.nodes import RUNNING, SUCCESS, Status
from ...engine.nodes.node import Absent
from ...engine.plan import Plan
from ...engine.shortcuts import Provisos
from ..party.channels import Booking, IntentNote
from ..places.search import PlaceSearch, nowhere
from .leaf import Leaf


class UsesAction(Leaf):
    """Reads the `at` and `with` of a `NamesAction`."""

    def target(self) -> Any:
        at: Expression | None = self.params.at
        if at is None:
            return None
        target = self.value(at)
        if place_of(target) is None:
            raise Absent(f"'{at}' has gone")
        return target if at.type.kind == "entity" else place_of(target)

    def arguments(self, names: Iterable[str]) -> dict[str, Any]:
        given = self.params.with_
        return {name: self.value(given[name]) for name in names if name in given}


class Acts(UsesAction):
    """States an intent as it starts, and runs until the body's job ends."""

    running_state = ("_booking",)
    _booking: Booking | None = None

    def begin(
        self, action: Action, target: Any, params: Mapping[str, Any], plan: Plan | None = None
    ) -> None:
        agent = self.context
        if reason := agent.services.requests.hold_reason():
            raise Absent(reason)
        if agent.clock.tick < agent.services.corrections.stopped.get((agent.name, action.name), 0):
            raise Absent(f"the player has just stopped {action.name}")
        if action.place and target is None:
            # With no plan, bans don't apply, and a place where it has failed is a last resort.
            failed = agent.services.setbacks.places(action.name)
            shunnings = [None] if plan else [failed, ()] if failed else [()]
            searches = (PlaceSearch(agent, action.name, shunning=each) for each in shunnings)
            offered = (target_of(at) for each in searches for at in each.anywhere())
            if plan and plan.claim:
                offered = (at for at in offered if not agent.players_hold(action.name, at))
            target = next(offered, None)
            if target is None:
                raise Absent(nowhere(agent, action.name))
        complete = {**action.params, **params}
        for name, value in complete.items():
            if name not in params and is_required(value):
                raise Absent(f"{action.name} needs a value for '{name}'")
            if name in params:
                try:
                    complete[name] = as_member(value, parameter_type(action.params[name]))
                except ValueError as error:
                    raise Absent(str(error)) from None
        self._booking = Booking(Intent(action.name, target, complete), action.channel, self, plan)

    def update(self) -> Status:
        booking = self._booking
        assert booking is not None
        if booking.has_ended:
            return SUCCESS if booking.succeeded else self.fail(booking.reason)
        holder = self.context.channels.take(booking)
        if holder is not booking:
            return self.fail(f"'{holder.node.name}' has the {booking.channel} channel")
        return RUNNING

    def repeats_if(self) -> Provisos:
        return [(self._job_runs, True)] if self.status is RUNNING else None

    def _job_runs(self) -> bool:
        booking = self._booking
        assert booking is not None
        return not booking.has_ended and self.context.channels.take(booking) is booking

    def go_on(self) -> bool:
        return self._booking is not None and bool(self.context.channels.take(self._booking))

    def recap(self) -> None:
        assert self._booking is not None
        plan = self._booking.plan and self._booking.plan.record()
        note = IntentNote(**self._booking.deed(), plan=plan, refused=None, resumed=True)
        self.context.note(note, self)

    def terminate(self, new_status: Status) -> None:
        if self._booking is not None:
            plan = self._booking.plan
            # `perform` tells of a placer's own choice as it starts.
            if self._booking.succeeded and (plan is None or plan.likeness is None):
                self.context.services.learning.placing.saw_other(self._booking.intent)
            self.context.channels.release(self._booking)
            self._booking = None
