"""One companion's side of a tick: its tree, its variables, and what its leaves can reach."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any, Protocol

from ...engine.context import Context
from ...engine.contract import Body, Place
from ...engine.expressions import spoken
from ...engine.nodes import RUNNING, SUCCESS, Node
from ...engine.nodes.node import Absent
from ...engine.notebook import Notebook
from ...engine.plan import Claim, Plan
from ...engine.shortcuts import Shortcuts
from ...engine.tree import Tree, build
from ..learning.features import State, own_place
from ..learning.recent_actions import RecentActions
from .channels import Channels
from .orders import Given, drop_obeying
from .services import Services

_OWN = object()


class Listener(Protocol):
    """A node that keeps the events that it has not yet been ticked for."""

    def hear(self, event: str, fields: Mapping[str, Any]) -> None: ...

    def age(self) -> None: ...


class Agent(Context):
    """One with no name has no body or nodes either; it only reads the rules for events."""

    running_state = ("index", "rng", "locals", "recent", "order", "awake_until")

    body: Body
    root: Node
    roots: tuple[Node, ...]

    def __init__(
        self,
        services: Services,
        tree: Tree,
        name: str | None = None,
        variables: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(
            services.clock,
            Random(f"{services.seed}/mind/{name}"),
            services.ground(None),
            services.journal.report,
        )
        self.services, self.tree, self.name = services, tree, name
        self.shared = services.shared
        self.places, self.routes = services.start.places, services.start.routes
        self._given = {**(variables or {}), **services.overrides}
        self.variables = self._starting_values(tree)
        self.channels = Channels(services.journal)
        self.recent = RecentActions()
        self.learners: dict[str, Any] = {}
        self.background: list[Node] = []
        self.may_hold_claims = self.naps = False
        self.seats = services.seats
        self.listeners: list[Listener] = []
        self.order: Given | None = None
        self.awake_until = self._opened = self._cleared = self._thought = -1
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

    def open_tick(self) -> None:
        if self._opened != self.clock.tick:
            self._opened, self.facts, self.work = self.clock.tick, self.body.facts, 0
            self.written.clear()
            # One that naps keeps `visited` and its hold on the channels until it next thinks.
            if not self.naps or self.root.parent is not None:
                self._let_go()

    def think(self) -> bool:
        """Tick the tree, unless py_trees has done so or a hand-built parent is there to. False if
        it has napped through this tick."""
        if self.naps and not self._is_due():
            self.is_unchanged = True
            for listener in self.listeners:
                listener.age()
            return False
        if self._thought != self.clock.tick and self.root.parent is None:
            self._tick_nodes()
        return True

    def wake(self, cause: str) -> None:
        """With `think_every`: think now, and on the next tick too, to take up something else."""
        if self.naps and self.awake_until <= self.clock.tick:
            self.awake_until = self.clock.tick + 1
            self.note("woke", cause=cause)
            self.open_tick()
            self._let_go()

    def _is_due(self) -> bool:
        """Companions take turns by their order of joining, so each tick has its share."""
        tick = self.clock.tick
        for booking in self.channels.holders.values():
            if booking.has_ended:
                self.wake(f"{booking.intent.action} ended")
                break
        is_its_turn = (tick - (self.index or 0)) % self.tree.thinking_ticks == 0
        if is_its_turn or tick <= self.awake_until or tick == self._thought or self.root.parent:
            self.open_tick()
            self._let_go()
            return True
        return False

    def _let_go(self) -> None:
        if self._cleared != self.clock.tick:
            self._cleared = self.clock.tick
            self.visited.clear()
            self.channels.holders.clear()

    def tick_from_outside(self, node: Node) -> Iterator[Node]:
        if node is not self.root and node.parent is None and node not in self.background:
            # py_trees still holds the root from before a reload.
            ticked = self.tick_from_outside(self.root)
            node.status = self.root.status
            return ticked
        if node is not self.root:
            return super().tick_from_outside(node)
        self._opened = self._cleared = -1
        self.open_tick()
        self._let_go()
        self._tick_nodes()
        # A py_trees parent takes the root's own turn in this list as the end of its tick.
        return iter(sorted(self.visited, key=lambda each: each is node))

    def stop_from_outside(self, node: Node) -> None:
        if node.status is RUNNING:
            self.open_tick()
            self.wake("py_trees stopped a node")
            node.interrupt(None)
            self.hold_claims(self.visited)

    def retake(self, plan: Plan, was_claimed: bool) -> Plan:
        services = self.services
        if plan.target is not None and plan.place is None:
            raise Absent("its plan's target has gone")
        if reason := services.requests.bans.reason(plan.action, self.clock.tick, plan.place):
            raise Absent(reason)
        if not was_claimed:
            return plan
        if holder := services.claimant(plan.action, plan.target, self.name):
            raise Absent(f"{holder} has claimed {plan.action} meanwhile")
        self.may_hold_claims = True
        return replace(plan, claim=Claim(plan.action, plan.target))

    def obey(self, name: str | None, place: Place | None) -> None:
        """With no name, the order that it is under is called off."""
        self.wake("an order")
        if self.order is not None:
            for root in self.roots:
                drop_obeying(root)
        if name is None:
            self.end_order()
        else:
            self.order = Given(name, place, self.clock.tick, self.clock)
            self.note("order", name=name, place=place)

    def end_order(self, by: Node | None = None) -> None:
        if self.order is not None:
            self.note("order_done", by, name=self.order.name)
            self.order = None

    @property
    def refusal(self) -> str | None:
        return self.channels.refusal

    def state(self) -> State:
        return State(self.facts, self.services.learning.paths)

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

    def _tick_nodes(self) -> None:
        self._thought, visited, is_unchanged = self.clock.tick, self.visited, True
        for root in self.roots:
            self.plan, start = None, len(visited)
            root.step()
            if not root.has_shortcut:
                is_unchanged = False
                self.shortcuts.review(visited[start:])
        self.is_unchanged = is_unchanged
        if self.root.status is SUCCESS and self.services.game.actions:
            self.services.journal.tally.count_success(self.root)
        for listener in self.listeners:
            listener.age()
        if self.may_hold_claims and not is_unchanged:
            self.hold_claims(visited)

    def pre_empted(self, branch: Node, by: Node) -> None:
        self.services.journal.tally.count_swap(branch, by)

    def hold_claims(self, nodes: Iterable[Node]) -> None:
        """A claim lives as long as a running node holds its plan, so none can be left behind."""
        plans = (node.plan for node in nodes if node.status is RUNNING)
        claims = [plan.claim for plan in plans if plan and plan.claim and not plan.claim.spent]
        self.services.claims[self.name], self.may_hold_claims = claims, bool(claims)

    def _open_notebook(self) -> None:
        if (notes := self.services.journal.notes) is not None:
            self.notebook = Notebook(notes, self.clock)

    def _starting_values(self, tree: Tree) -> dict[str, Any]:
        return {name: self._given.get(name, each.start) for name, each in tree.variables.items()}


def _take_place_of(old: Node, new: Node) -> None:
    """Under a hand-built parent. py_trees' `replace_child` can assert, and decorators lack it."""
    parent = new.parent = old.parent
    if parent is not None:
        old.parent = None
        parent.children[parent.children.index(old)] = new
        for name in ("current_child", "decorated"):
            if getattr(parent, name, None) is old:
                setattr(parent, name, new)
