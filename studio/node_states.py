"""What each node of a running companion did in the tick just past."""

from __future__ import annotations

from collections.abc import Mapping

from ..behaviours.party.agent import Agent
from ..engine.trace.ticks import entries

RUNNING, SUCCESS, FAILURE, INTERRUPTED = "r", "s", "f", "i"


def statuses(agent: Agent) -> dict[int, str]:
    """By index, for the nodes that were ticked or interrupted, as a trace would record them."""
    return {index: status for index, status, *_ in entries(agent.visited)}


def started(before: Mapping[int, str], now: Mapping[int, str]) -> set[int]:
    """The nodes that have just begun to run or to succeed.

    A branch that is tried and fails has not started; nor has a check that succeeds once more.
    """
    return {
        index
        for index, status in now.items()
        if status in (RUNNING, SUCCESS) and before.get(index) not in (RUNNING, status)
    }
