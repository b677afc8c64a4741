"""What the player has said takes effect as the next tick begins."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine.contract import Place
from .agent import Agent
from .correcting import refuse, stop
from .requests import Answer
from .services import Services
from .speech import Line

_REPLY_SECONDS = 1.5
_REPLY_PRIORITY = 10


def hear(services: Services, agents: list[Agent], what: str, *details: Any) -> None:
    effects: dict[str, Callable[..., None]] = {
        "answer": partial(_answer, services, agents),
        "order": partial(_give, services, agents),
        "teach": partial(_teach, services, agents),
        "wait_a_bit": services.requests.hold,
        "lift": services.requests.lift,
        "forget": services.learning.forget,
        "correct": partial(_correct, agents),
        "choose": partial(_choose, services, agents),
        "never": services.requests.never,
        "forget_correction": services.corrections.forget,
    }
    effects[what](*details)


def _answer(services: Services, agents: list[Agent], request_id: int, answer: Answer) -> None:
    asked = {each.companion: each for each in services.requests.waiting if each.id == request_id}
    services.requests.answer(request_id, answer)
    for agent in agents:
        if agent.name in asked:
            agent.wake("an answer")
            if answer == "not_now":
                refuse(agent, asked[agent.name])


def _choose(services: Services, agents: list[Agent], variable: str, value: Any) -> None:
    services.chosen[variable] = value
    for agent in (each for each in agents if variable in each.variables):
        agent.variables[variable] = value
        agent.wake(f"a change of {variable}")


def _correct(agents: list[Agent], name: str) -> None:
    for agent in agents:
        if agent.name == name:
            stop(agent)


def _give(
    services: Services, agents: list[Agent], name: str | None, to: str | None, place: Place | None
) -> None:
    for agent in (each for each in agents if to in (None, each.name)):
        if name is None:
            agent.obey(None, None)
        elif order := agent.tree.sections["orders"].get(name):
            agent.obey(name, place if order.needs_place else None)
            if order.reply:
                line = Line(order.reply, agent.clock.after(_REPLY_SECONDS), _REPLY_PRIORITY)
                services.floor.say(agent.root, line)


def _teach(
    services: Services, agents: list[Agent], name: str, pole: str, amount: float, about: str | None
) -> None:
    """With no `about`, a personal opinion is taught to every companion who has it."""
    opinions, keys = services.opinions, [about]
    if name not in opinions.held or pole not in opinions[name].opinion.settings.poles:
        return  # it was taught just before a save, and the tree has been edited since
    if about is None and opinions[name].declared.own_key is not None:
        holders = (agent for agent in agents if name in agent.tree.sections["opinions"])
        keys = dict.fromkeys(agent.opinion_key(name) for agent in holders)
    for key in keys:
        opinions.teach(name, pole, amount, key)
