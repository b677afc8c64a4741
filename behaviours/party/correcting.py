"""What "Not like that" and "Not now" are said of, and what they stop."""

from __future__ import annotations

from typing import Any

from ...engine.contract import Job
from ...engine.contract.places import place_of
from ...learners.corrections import How, packed
from .agent import Agent
from .requests import Request

STOPPED = "the player said not like that"
# Bans don't hold a `do`, which may be what keeps a companion safe, so it only pauses.
_PAUSE_SECONDS = 5


def refuse(agent: Agent, request: Request) -> None:
    _note(agent, "not_now", request.action, request.place)


def stop(agent: Agent) -> None:
    """It means the plan that is being performed, asked about or walked to; or else any job."""
    services = agent.services
    # As a tick begins, nobody has the channels; each leaf takes its own again as it runs.
    nodes = (node for root in agent.roots for node in root.iterate())
    held = (each for node in nodes if (each := getattr(node, "_booking", None)))
    running = [each for each in held if isinstance(each.outcome, Job) and each.outcome.running]
    planned = [each for each in running if each.plan is not None]
    asked = [each for each in services.requests.waiting if each.companion == agent.name]
    claims = [each for each in services.claims.get(agent.name, ()) if not each.spent]
    agent.wake("a correction")
    if asked and not planned:
        services.requests.answer(asked[0].id, "not_now")
        refuse(agent, asked[0])
        return
    meant = [each.intent for each in planned] or claims or [each.intent for each in running]
    if not meant:
        return
    action, target = meant[0].action, meant[0].target
    for booking in (planned or running)[:1]:
        assert isinstance(booking.outcome, Job)
        booking.outcome.reason = STOPPED
        booking.outcome.cancel()
        if booking.plan is None and booking.intent.action == action:
            services.corrections.stopped[agent.name, action] = agent.clock.after(_PAUSE_SECONDS)
    if target is None or hasattr(target, "place"):
        # No bar on a place would keep it from starting again at once.
        services.requests.bans.not_now(action, agent.clock.tick)
    _note(agent, "stopped", action, target)


def _note(agent: Agent, how: How, action: str, target: Any) -> None:
    state = packed(agent.state())
    agent.services.corrections.make(how, action, place_of(target), agent.name, state)
