"""What a test can see a companion doing on one tick."""

from __future__ import annotations

from collections.abc import Mapping

from pydantic import model_validator

from ...behaviours import Companion
from ...behaviours.party.agent import Agent
from ...behaviours.party.requests import Request
from ...behaviours.party.runtime import Runtime
from ...behaviours.sections.fields import ActionNames
from ...engine.contract import Intent, Refusal
from ...engine.expressions import Expression
from ...engine.reading import Declaration, Mistake, Scalar
from ..node_states import RUNNING, SUCCESS, statuses
from ..output import at, listed
from .values import Check, NodeName, Text, Where


class Sign(Declaration):
    """All of its parts must be true of one companion on one tick."""

    runs: NodeName | None = None
    does: ActionNames | None = None
    asks: ActionNames | None = None
    at: Where = None
    says: Text | None = None
    check: Check | None = None
    companion: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _has_keys(cls, written: object) -> object:
        if isinstance(written, Scalar) and not written.blank:
            hint = f"write '{{does: {written}}}' for an action, or use runs, asks, says or check"
            raise Mistake(f"this does not say what '{written}' is", hint)
        return written

    @model_validator(mode="after")
    def _is_something(self) -> Sign:
        if self.at is not None and not (self.does or self.asks):
            raise Mistake("'at' is the place of an action", "add 'does: ACTION' or 'asks: ACTION'")
        if not self._parts():
            raise Mistake("this looks for nothing", "give runs, does, asks, says or check")
        return self

    def shows_in(self, runtime: Runtime, agent: Agent, states: Mapping[int, str]) -> bool:
        """`states` are the statuses of the companion's nodes."""
        if self.runs and not any(states.get(i) in (RUNNING, SUCCESS) for i in self.runs.indexes):
            return False
        for actions, found in (
            (self.does, _intents(agent)),
            (self.asks, _requests(runtime, agent)),
        ):
            places = (each.place for each in found if each.action in (actions or ()))
            if actions and not any(self.at in (None, place) for place in places):
                return False
        if self.says and self.says.casefold() not in _speech(agent).casefold():
            return False
        return self.check is None or bool(self.check.evaluate(agent))

    def account(self, runtime: Runtime, agent: Agent) -> str:
        """What the companion is doing, as far as it bears on this."""
        parts = [f"doing {each.action}{at(each.place)}" for each in _intents(agent)]
        parts += [f"asking to {each.action}{at(each.place)}" for each in _requests(runtime, agent)]
        parts += [f"saying '{_speech(agent)}'"] if _speech(agent) else []
        text = f"{agent.name} {_whereabouts(agent)}" + "".join(f", {part}" for part in parts)
        return text + (values_seen(self.check, agent) if self.check else "")

    def __str__(self) -> str:
        return f"{self.companion or 'a companion'} {' and '.join(self._parts())}"

    def _parts(self) -> list[str]:
        parts = [
            self.runs and f"runs '{self.runs.name}'",
            self.does and f"does {' or '.join(self.does)}{at(self.at)}",
            self.asks and f"asks to {' or '.join(self.asks)}{at(self.at)}",
            self.says and f"says '{self.says}'",
            self.check and f"finds {self.check}",
        ]
        return [part for part in parts if part]


def values_seen(condition: Expression, context: object) -> str:
    values = condition.sample(context)
    return f", with {listed(values)}" if values else ""


def _intents(agent: Agent) -> list[Intent]:
    orders = agent.channels.holders.values()
    return [order.intent for order in orders if not isinstance(order.outcome, Refusal)]


def _requests(runtime: Runtime, agent: Agent) -> list[Request]:
    return [each for each in runtime.requests.waiting if each.companion == agent.name]


def _speech(agent: Agent) -> str:
    return Companion(agent).speech or ""


def _whereabouts(agent: Agent) -> str:
    """The named nodes on the way to the leaf that is running, or that has just ended the tree."""
    states, node, names = statuses(agent), agent.tree.root, []
    wanted = states.get(0)
    if wanted not in (RUNNING, SUCCESS):
        return "had no branch that would run"
    while node is not None:
        names += [node.title] if node.name or not node.children else []
        node = next(
            (each for each in node.children[::-1] if states.get(each.index) == wanted), None
        )
    return f"was in '{' › '.join(names)}'"
