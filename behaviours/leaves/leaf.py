"""The base of the leaves that need more than the engine knows: a body, learners or the party."""

from __future__ import annotations

from ...engine.nodes import SUCCESS, Node, Status
from ...engine.nodes.node import Absent
from ...engine.plan import Plan
from ..party.agent import Agent


class Leaf(Node):
    context: Agent  # pyright: ignore[reportIncompatibleVariableOverride]

    def incoming_plan(self) -> Plan:
        if self.context.plan is None:
            raise Absent("there is no plan")
        return self.context.plan

    def hand_on(self, plan: Plan) -> Status:
        """Succeed with this plan. The same plan made tick after tick is noted once a second."""
        agent = self.context
        agent.plan = plan
        if agent.notebook and agent.notebook.is_news(
            self, (plan.action, plan.place), for_seconds=1
        ):
            agent.note("plan", self, **plan.record(grounds=self.makes_plan))
        return SUCCESS
