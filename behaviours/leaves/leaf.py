"""The base of the leaves that need more than the engine knows: a body, learners or the party."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.nodes import SUCCESS, Node, Status
from ...engine.nodes.node import Absent
from ...engine.plan import Plan

if TYPE_CHECKING:
    from ..party.agent import Mind


class Leaf(Node):
    context: Mind  # pyright: ignore[reportIncompatibleVariableOverride]
    _noted: tuple[object, int] = (None, 0)

    def incoming_plan(self) -> Plan:
        if self.context.plan is None:
            raise Absent("there is no plan")
        return self.context.plan

    def hand_on(self, plan: Plan) -> Status:
        """Succeed with this plan. The same plan made tick after tick is noted once a second."""
        mind = self.context
        mind.plan = plan
        if mind.notes is not None:
            gist, (last_gist, until) = (plan.action, plan.place), self._noted
            if gist != last_gist or mind.clock.tick >= until:
                self._noted = (gist, mind.clock.after(1))
                mind.note("plan", self, **plan.record(grounds=self.makes_plan))
        return SUCCESS
