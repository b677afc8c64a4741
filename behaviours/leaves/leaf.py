"""The base of the leaves that need more than the engine knows: a body, learners or the party."""

from __future__ import annotations

from typing import Any

from ...engine.nodes import SUCCESS, Node, Status
from ...engine.nodes.node import Absent
from ...engine.notes import Note
from ...engine.plan import Plan
from ..party.agent import Agent


class PlanNote(Note, kind="plan"):
    """A ranking, what was ruled out, and the evidence. It is noted at most once a second.
    One that only narrows a plan leaves out the evidence, which its `maker` has noted."""

    source: str
    ranking: list[Any]
    ruled_out: list[Any]
    place: Any
    evidence: Any
    located: Any
    maker: int | None = None


class Leaf(Node):
    context: Agent  # pyright: ignore[reportIncompatibleVariableOverride]

    def incoming_plan(self) -> Plan:
        if self.context.plan is None:
            raise Absent("there is no plan")
        return self.context.plan

    def hand_on(self, plan: Plan) -> Status:
        """Succeed with this plan. The same plan made tick after tick is noted once a second."""
        agent = self.context
        incoming, agent.plan = agent.plan, plan
        if agent.notebook and agent.notebook.is_news(
            self, (plan.action, plan.place), for_seconds=1
        ):
            is_new = self.makes_plan or incoming is None or incoming.action != plan.action
            maker = plan.maker and plan.maker.index
            agent.note(PlanNote(**plan.record(grounds=is_new), maker=maker), self)
        return SUCCESS
