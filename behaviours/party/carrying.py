"""Carries a companion's nodes, with their plans and jobs, over to another build of its tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from ...engine.contract import Intent, Job, Refusal
from ...engine.contract.facts import as_member, as_word, parameter_type
from ...engine.nodes import RUNNING, Node, NodeSpec
from ...engine.plan import Claim, Plan
from ...engine.saving import Decoder, Encoder, Form, Schema
from ...engine.saving.schema import RECORDS
from ...engine.tree import Tree
from ...engine.tree.progress import (
    Address,
    Progress,
    address,
    progress_of,
    stop_what_is_not_in,
    take_up,
    walk,
)
from ..learning.features import Unknown
from ..learning.recent_actions import Cue
from .agent import Agent
from .channels import Booking
from .requests import Request
from .services import Services

_PLAN_FIELDS = tuple(each.name for each in fields(Plan))
# A plan's or a job's target that the game no longer has.
_GONE = Unknown()


class Forms:
    """How the things that nodes hold are saved. With `names_jobs`, a job that is under way is the
    game's to name, as an entity is; otherwise it is stated to the body again."""

    def __init__(self, services: Services, agents: Iterable[Agent], names_jobs: bool) -> None:
        self._services, self._names_jobs = services, names_jobs
        self._agents = {agent.name: agent for agent in agents}
        self._nodes: dict[str | None, dict[Address, Node]] = {}
        self._grounds: dict[tuple[int, str], Any] = {}
        self.jobs: list[Job] = []

    def schema(self, *without: type) -> Schema:
        classes = {**RECORDS, **{each.__name__: each for each in (Claim, Refusal)}}
        forms = {
            Agent: Form(lambda agent: agent.name, lambda name, _: self._agents.get(name)),
            Node: Form(lambda node: (node.context.name, address(node)), self._node),
            Plan: Form(self._pack_plan, self._plan),
            Booking: Form(self._pack_booking, self._booking),
        }
        return Schema(
            {name: cls for name, cls in classes.items() if cls not in without},
            forms,
            {"clock": self._services.clock, "gone": _GONE},
        )

    def _node(self, parts: tuple[str, Address], old: None = None) -> Node | None:
        name, where = parts
        if name not in self._nodes and name in self._agents:
            self._nodes[name] = {address(node): node for node in walk(self._agents[name].roots)}
        return self._nodes.get(name, {}).get(where)

    def _spec(self, path: str | None) -> NodeSpec | None:
        nodes = (self._node((str(name), (path, ""))) for name in self._agents) if path else ()
        return next((node.spec for node in nodes if node), None)

    def _pack_plan(self, plan: Plan) -> dict[str, Any]:
        """Only the first action's evidence is kept, since working it out takes time."""
        key = (id(plan.evidence), plan.action)
        if plan.evidence is not None and key not in self._grounds:
            self._grounds[key] = plan.evidence(plan.action)
        return {name: getattr(plan, name) for name in _PLAN_FIELDS} | {
            "evidence": self._grounds.get(key),
            "maker": plan.maker and plan.maker.path,
            "has_target": plan.target is not None,
        }

    def _plan(self, parts: dict[str, Any], old: None) -> Plan | None:
        plan = Plan(**{name: parts[name] for name in _PLAN_FIELDS if name in parts})
        actions, grounds = self._services.game.actions, {plan.action: parts["evidence"]}
        if plan.action not in actions:
            return None
        return replace(
            plan,
            choices=tuple(choice for choice in plan.choices if choice[0] in actions),
            target=_GONE if plan.target is None and parts["has_target"] else plan.target,
            evidence=parts["evidence"] and grounds.get,
            maker=self._spec(parts["maker"]),
        )

    def _pack_booking(self, booking: Booking) -> tuple[Any, ...]:
        intent, job = booking.intent, booking.outcome
        if not isinstance(job, Job):
            outcome = job
        elif job.running:
            outcome = job if self._names_jobs else job.status
        else:
            outcome = (job.status, job.reason, job._word)
        params = {name: as_word(value) for name, value in intent.params.items()}
        wish = (intent.action, intent.target is not None, intent.target, params)
        return wish, booking.node, booking.plan, outcome

    def _booking(self, parts: tuple[Any, ...], old: None) -> Booking | None:
        (name, has_target, target, params), node, plan, outcome = parts
        if isinstance(outcome, Job):
            self.jobs.append(outcome)
        action = self._services.game.actions.get(name)
        if action is None or node is None:
            return None
        for key in params.keys() & action.params.keys():
            params[key] = as_member(params[key], parameter_type(action.params[key]))
        intent = Intent(name, _GONE if has_target and target is None else target, params)
        if isinstance(outcome, tuple):
            outcome, ending = Job(intent), outcome
            outcome.status, outcome.reason, outcome._word = ending
        elif isinstance(outcome, str):
            intent = replace(intent, resumed=True)
            outcome = Refusal("its target has gone") if intent.target is _GONE else None
        return Booking(intent, action.channel, node, plan, outcome)


def go_on(agent: Agent, progress: Mapping[Address, Progress]) -> list[str]:
    """Jobs are stated again, or cancelled. Gives a sentence for each node that could not go on."""
    dropped = take_up(agent.roots, progress)
    running = [node for node in walk(agent.roots) if node.status is RUNNING]
    agent.visited[:0] = reversed(running) if agent.awake_until < agent.clock.tick else ()
    agent.hold_claims(running)
    agent.channels.act(agent.body)
    return [
        f"{agent.name}'s node '{path}'{key and f', in its {key},'} {what}"
        for (path, key), what in dropped.items()
    ]


def set_aside(agent: Agent, tree: Tree, keeps_running: bool) -> Callable[[], list[str]]:
    """Stop what can't go on in `tree`. Call the result once the agent has grown that tree."""
    if not keeps_running:
        agent.stop()
        return list
    was_running = [node for node in walk(agent.roots) if node.status is RUNNING]
    stop_what_is_not_in(tree, agent.roots)
    stopped = dict.fromkeys(node.spec.path for node in was_running if node.status is not RUNNING)
    agent.channels.act(agent.body)
    # What is not the tree's own stays the very same object.
    others: list[Any] = []
    encoder = Encoder(
        Forms(agent.services, [agent], True).schema(Cue, Request),
        lambda value: others.append(value) or len(others) - 1,
    )
    data = encoder.encode((agent.locals, progress_of(agent.roots)))
    agent.abandon_nodes()

    def finish() -> list[str]:
        schema = Forms(agent.services, [agent], True).schema(Cue, Request)
        locals_, progress = Decoder(schema, encoder.table, others.__getitem__).decode(data)
        agent.locals |= locals_
        dropped = go_on(agent, progress)
        agent.channels.holders.clear()
        return [*(f"{agent.name}'s node '{path}' was interrupted" for path in stopped), *dropped]

    return finish
