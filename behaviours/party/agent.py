"""One companion inside a party: its tree, its variables, and what its leaves can reach."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from ...engine.contract import Place
from ...engine.expressions import spoken
from ...engine.nodes import Node
from ...engine.nodes.node import Absent
from ...engine.notebook import Notebook
from ...engine.plan import Claim, Plan
from ...engine.shortcuts import Shortcuts
from ...engine.tree import Tree, build
from ...learners import Trainer
from ..learning.features import State, own_place
from ..learning.recent_actions import RecentActions
from .channels import Channels
from .notes import OrderDoneNote, OrderNote
from .orders import Given, drop_obeying
from .services import Services
from .thinker import Thinker

_OWN = object()


class Agent(Thinker):
    """One with no name has no body or nodes either; it only reads the rules for events."""

    running_state = ("index", "rng", "locals", "recent", "order")

    def __init__(
        self,
        services: Services,
        tree: Tree,
        name: str | None = None,
        variables: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(services, tree, name)
        self.shared = services.shared
        self.places, self.routes = services.start.places, services.start.routes
        self._given = {**(variables or {}), **services.overrides}
        self.variables = self._starting_values(tree)
        self.recent = RecentActions()
        self.learners: dict[str, Any] = {}
        self.seats = services.seats
        self.order: Given | None = None
        self._open_notebook()

    def grow(self, tree: Tree) -> None:
        """Build the nodes of `tree`, keeping the variables whose declarations are the same."""
        assert self.name is not None
        old, self.tree = self.tree, tree
        self.variables = self._starting_values(tree) | {
            name: self.variables[name]
            for name, variable in tree.variables.items()
            if variable.is_like(old.variables.get(name))
        }
        self.learners = self.services.learning.equip(tree, self.name, self.services.overrides)
        if self.order and self.order.name not in tree.sections["orders"]:
            self.end_order()
        self.plant()
        self.awake_until = max(self.awake_until, self.clock.tick)

    def plant(self) -> None:
        """Build its tree's nodes, none of which has run."""
        tree = self.tree
        assert tree.root is not None
        self._open_notebook()
        self.listeners, self.locals = [], {}
        self.shortcuts, self.naps = Shortcuts(self.shortcuts.is_on), tree.thinking_ticks > 1
        root = build(tree.root, self)
        if hasattr(self, "root"):
            _take_place_of(self.root, root)
        self.root = root
        self.background = [build(spec, self) for spec in tree.background if spec.is_enabled]
        self.roots = (root, *self.background)

    def start_again(self) -> None:
        """Be as it was on joining. Its nodes must have been stopped."""
        self.rng = Random(f"{self.services.seed}/mind/{self.name}")
        self.variables.update(self._starting_values(self.tree))
        self.channels, self.recent = Channels(self.services.journal), RecentActions()
        self.order, self.facts = None, self.body.facts
        self.awake_until = self._opened = self._cleared = self._thought = -1
        self._last_faulted.clear()
        self.plant()

    def abandon_nodes(self) -> None:
        """Let go of its nodes without ending them, as others are to go on in their place."""
        requests = self.services.requests
        requests.waiting = [each for each in requests.waiting if each.companion != self.name]
        for seated in self.seats.values():
            seated[:] = [node for node in seated if node.context is not self]
        for root in self.roots:
            root.invalidate()
        self.visited.clear()
        self.shutdown()

    def stop(self) -> None:
        """Interrupt all that is running, and let go of its jobs and claims."""
        for node in self.roots:
            node.interrupt(None)
        self.visited.clear()
        self.services.claims[self.name] = []
        self.channels.act(self.body)
        self.shutdown()

    def shutdown(self) -> None:
        """py_trees' last call to each node, in which a plug-in's leaf lets go of what it holds."""
        for root in self.roots:
            for node in root.iterate():
                node.shutdown()

    def retake(self, plan: Plan, was_claimed: bool) -> Plan:
        services = self.services
        if plan.target is not None and plan.place is None:
            raise Absent("its plan's target has gone")
        if reason := services.requests.ban(plan.action, plan.place):
            raise Absent(reason)
        if not was_claimed:
            return plan
        if holder := services.claimant(plan.action, plan.target, self.name):
            raise Absent(f"{holder} has claimed {plan.action} meanwhile")
        if reason := self.players_hold(plan.action, plan.target):
            raise Absent(reason)
        self.may_hold_claims = True
        return replace(plan, claim=Claim(plan.action, plan.target))

    def players_hold(self, action: str, target: Any) -> str | None:
        """Why this is the player's to do."""
        services = self.services
        return services.whereabouts.objection(action, target, services.player, self.facts)

    def learner(self, name: str) -> Any:
        """It has taken in all that has happened so far."""
        if (learner := self.learners.get(name)) is not None:
            self.services.learning.backlog.catch_up(learner)
        return learner

    def player_next(self, classifier: str, action: str) -> float | None:
        services, trainer = self.services, self.learner(classifier)
        if self.name is None:  # it has no learners of its own
            trainer = dict(services.learning.trainers.values()).get(classifier)
        if not isinstance(trainer, Trainer):
            return None
        chances = services.expected.chances(trainer, self.players_state)
        return chances.get(action, 0.0) if chances else None

    def obey(self, name: str | None, place: Place | None) -> None:
        """With no name, the order that it is under is called off."""
        self.wake("an order")
        for root in self.roots:
            drop_obeying(root, self.order is not None)
        if name is None:
            self.end_order()
        else:
            self.order = Given(name, place, self.clock.tick, self.clock)
            self.note(OrderNote(name, place))

    def end_order(self, by: Node | None = None) -> None:
        if self.order is not None:
            self.note(OrderDoneNote(self.order.name), by)
            self.order = None

    @property
    def refusal(self) -> str | None:
        return self.channels.refusal

    def state(self) -> Mapping[str, Any]:
        return self._state("state", self.facts)

    def players_state(self) -> Mapping[str, Any]:
        return self._state("players_state", self.services.player)

    def _state(self, question: str, facts: Any) -> Mapping[str, Any]:
        state, witness = State(facts, self.services.learning.paths), self.services.witness
        return witness.state(self.name, question, state) if witness else state

    @property
    def place(self) -> Place | None:
        return own_place(self.facts)

    def opinion(self, name: str, about: Any = _OWN) -> float | None:
        if about is None:
            return None
        return self.services.opinions.held[name].opinion.value(self.opinion_key(name, about))

    def pole(self, name: str, about: Any = _OWN) -> str | None:
        if about is None:
            return None
        return self.services.opinions.held[name].opinion.pole(self.opinion_key(name, about))

    def opinion_key(self, name: str, about: Any = _OWN) -> str | None:
        if about is _OWN:
            own_key = self.tree.sections["opinions"][name].own_key
            about = own_key and own_key.evaluate(self)
        return None if about is None else spoken(about)

    def _open_notebook(self) -> None:
        if (notes := self.services.journal.notes) is not None:
            self.notebook = Notebook(notes, self.clock)

    def _starting_values(self, tree: Tree) -> dict[str, Any]:
        given = self._given | self.services.chosen
        return {name: given.get(name, each.start) for name, each in tree.variables.items()}


def _take_place_of(old: Node, new: Node) -> None:
    """Under a hand-built parent. py_trees' `replace_child` can assert, and decorators lack it."""
    parent = new.parent = old.parent
    if parent is not None:
        old.parent = None
        parent.children[parent.children.index(old)] = new
        for name in ("current_child", "decorated"):
            if getattr(parent, name, None) is old:
                setattr(parent, name, new)
