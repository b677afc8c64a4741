"""What a companion thought in the tick just past, for an engine's own debugger."""

from __future__ import annotations

from typing import Any

from ...behaviours.party.agent import Agent
from ...behaviours.party.companion import Companion
from ...engine.trace.format import STATUS_NAMES
from ...engine.wording import at
from ..node_states import plan_of, source_of, spoken_variables
from ..rows import Row, Rows
from .replies import Mind, NodeState


def mind_of(agent: Agent) -> Mind:
    companion = Companion(agent)
    showing = {row.node.index: row for row in Rows(agent, {})}
    every = Rows(agent, {node.path: True for node in agent.tree.nodes()})
    opinions = {f"opinion.{name}": f"{value:.2f}" for name, value in companion.opinions.items()}
    return Mind(
        companion=companion.name,
        tree=agent.tree.name,
        reason=_reason(agent, companion, showing[0]),
        nodes=[_state(showing.get(row.node.index, row)) for row in every],
        variables=spoken_variables(agent) | opinions,
    )


def _state(row: Row) -> NodeState:
    status: Any = row.status and STATUS_NAMES.get(row.status, row.status)
    return NodeState(
        title=row.node.title, depth=row.depth, status=status, cause=row.cause, is_open=row.is_open
    )


def _reason(agent: Agent, companion: Companion, root: Row) -> str:
    if not companion.branch:
        return f"Its tree failed: {root.cause or 'no branch could run'}."
    doing = f"{companion.action}{at(companion.place)}" if companion.action else "no job"
    sentence = f"In '{companion.branch}': {doing}."
    if plan := plan_of(agent):
        sentence += f" The plan is from {source_of(plan)}, {plan.confidence:.0%} sure."
    return sentence
