"""What each node of a running companion did in the tick just past."""

from __future__ import annotations

from collections.abc import Mapping

from ..behaviours.party.agent import Agent
from ..engine.expressions import spoken
from ..engine.nodes import RUNNING as IS_RUNNING
from ..engine.nodes import Node
from ..engine.plan import Plan
from ..engine.trace.ticks import entries

RUNNING, SUCCESS, FAILURE, INTERRUPTED = "r", "s", "f", "i"
_SOURCES = {"classifier": "the classifier", "ngram": "an n-gram", "proposal": "a proposal"}


def statuses(agent: Agent) -> dict[int, str]:
    """By index, for the nodes that were ticked or interrupted, as a trace would record them."""
    return {index: status for index, status, *_ in entries(agent.visited)}


def settled(agent: Agent, before: Mapping[int, str]) -> dict[int, str]:
    """The same, less a branch that is still being tried, as it waits its turn to ask a learner."""
    found = statuses(agent)
    for node in agent.visited if agent.tree.asks_per_tick else ():
        is_waiting = node.status is IS_RUNNING and getattr(node, "is_queued", False)
        while is_waiting and isinstance(node, Node) and before.get(node.spec.index) != RUNNING:
            found.pop(node.spec.index, None)
            node = node.parent
            is_waiting = node and sum(each.status is IS_RUNNING for each in node.children) == 1
    return found


def started(before: Mapping[int, str], now: Mapping[int, str]) -> set[int]:
    """The nodes that have just begun to run or to succeed.

    A branch that is tried and fails has not started; nor has a check that succeeds once more.
    """
    return {
        index
        for index, status in now.items()
        if status in (RUNNING, SUCCESS) and before.get(index) not in (RUNNING, status)
    }


def plan_of(agent: Agent) -> Plan | None:
    """The plan of the deepest running node that holds one."""
    plans = (node.plan for node in agent.visited if node.status is IS_RUNNING)
    return next((plan for plan in plans if plan is not None), None)


def source_of(plan: Plan) -> str:
    return _SOURCES.get(plan.source, plan.source)


def spoken_variables(agent: Agent) -> dict[str, str]:
    state = {"order.name": agent.order and agent.order.name, "refusal": agent.refusal}
    values = {name: value for name, value in state.items() if value is not None}
    values |= {**agent.variables, **{f"shared.{name}": each for name, each in agent.shared.items()}}
    return {name: spoken(value) for name, value in values.items()}
