"""Puts a companion, or a table of variables, back as a save has it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...engine.expressions import Variable, spoken
from ...engine.saving import put_back
from .agent import Agent
from .carrying import go_on


def restore_companion(
    agent: Agent, own: Any, channels: Any, variables: Any, nodes: Any
) -> list[str]:
    built = agent.locals
    put_back(agent, own)
    agent.locals = built | agent.locals
    put_back(agent.channels, channels)
    dropped = restore_variables(
        f"{agent.name}'s ", agent.tree.variables, agent.variables, variables
    )
    if agent.order and agent.order.name not in agent.tree.sections["orders"]:
        dropped.append(f"{agent.name}'s order '{agent.order.name}' is gone")
        agent.order = None
    return dropped + go_on(agent, nodes)


def _declaration(variable: Variable) -> tuple[Any, ...]:
    return str(variable.type), variable.type.choices, variable.start


def with_declarations(
    variables: Mapping[str, Variable], values: Mapping[str, Any]
) -> dict[str, Any]:
    return {name: (_declaration(each), values[name]) for name, each in variables.items()}


def restore_variables(
    owner: str, variables: Mapping[str, Variable], values: dict[str, Any], saved: Mapping[str, Any]
) -> list[str]:
    """As in a reload, one whose declaration has changed starts again."""
    dropped = []
    for name, variable in variables.items():
        declaration, value = saved.get(name, (None, None))
        if declaration != _declaration(variable):
            values[name] = variable.start
        else:
            is_list = isinstance(value, list)
            values[name] = [each for each in value if each is not None] if is_list else value
    for name, (declaration, value) in saved.items():
        if name not in variables or declaration != _declaration(variables[name]):
            fate = "is declared anew, so it starts again" if name in variables else "is gone"
            dropped.append(f"{owner}{name}, which was {spoken(value)}, {fate}")
    return dropped
