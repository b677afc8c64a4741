"""One companion's side of a tick: whether it thinks, and who ticks its nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, Protocol

from ...engine.context import Context
from ...engine.contract import Body, Place
from ...engine.contract.places import place_of
from ...engine.expressions.geometry import direction
from ...engine.expressions.place_functions import HEADING
from ...engine.nodes import FAILURE, INVALID, RUNNING, SUCCESS, Node
from ...engine.nodes.wrapper import Wrapper
from ...engine.tree import Tree
from ..learning.features import own_place
from .channels import Channels
from .notes import CutShort, CutShortNote, WokeNote
from .services import Services


class Listener(Protocol):
    """A node that keeps the events that it has not yet been ticked for."""

    def hear(self, event: str, fields: Mapping[str, Any]) -> None: ...

    def age(self) -> None: ...


class Thinker(Context):
    """One whose tree has `think_every` naps between its turns, unless it is woken."""

    running_state = ("awake_until", "branch")

    body: Body
    root: Node
    roots: tuple[Node, ...]

    def __init__(self, services: Services, tree: Tree, name: str | None) -> None:
        rng = Random(f"{services.seed}/mind/{name}")
        super().__init__(services.clock, rng, services.ground(None), services.journal.report)
        self.services, self.tree, self.name = services, tree, name
        self.channels = Channels(services.journal)
        self.background: list[Node] = []
        self.listeners: list[Listener] = []
        self._saved_branch: str | None = None
        # With `asks_per_tick`, the leaf in which its tree last ended.
        self.last_tip: object = None
        self.may_hold_claims = self.naps = False
        self.awake_until = self._opened = self._cleared = self._thought = -1

    @property
    def branch(self) -> str:
        """Nodes that have ended are not saved, so a save's word stands until it next thinks."""
        if self._saved_branch is not None:
            return self._saved_branch
        node = self.root
        if node.status in (FAILURE, INVALID):
            return ""
        while isinstance(node, Wrapper):
            node = node.decorated
        return (getattr(node, "current_child", None) or node).spec.title

    @branch.setter
    def branch(self, title: str | None) -> None:
        self._saved_branch = title

    @property
    def waits_to_ask(self) -> bool:
        """Its tree stands at a leaf that `asks_per_tick` has queued."""
        return getattr(self.root.tip(), "is_queued", False)

    def open_tick(self) -> None:
        if self._opened != self.clock.tick:
            self._opened, self.facts, self.work = self.clock.tick, self.body.facts, 0
            self.written.clear()
            if HEADING in self.tree.used:
                self._track()
            # One that naps keeps `visited` and its hold on the channels until it next thinks.
            if not self.naps or self.root.parent is not None:
                self._let_go()

    def heading(self, who: str) -> Place | None:
        # One with no name sees the player's facts, and so is the player.
        return self.locals.get(f"heading of {who if self.name else 'player'}", (None, None))[1]

    def _track(self) -> None:
        """Headings are kept among the locals, which saves and reloads carry."""
        player = getattr(self.facts, "player", None)
        player = place_of(player) if hasattr(player, "place") else self.services.player_place
        for key, now in (("heading of me", own_place(self.facts)), ("heading of player", player)):
            then, heading = self.locals.get(key, (None, None))
            if now != then:
                self.locals[key] = (now, (then and now and direction(then, now)) or heading)

    def think(self) -> bool:
        """Tick the tree, unless py_trees has done so or a hand-built parent is there to. False if
        it can have nothing new for its body."""
        if self.naps and not self._is_due():
            self.is_unchanged = True
            for listener in self.listeners:
                listener.age()
            return False
        self.open_tick()
        if self._thought == self.clock.tick or self.root.parent is not None:
            return True
        self._tick_nodes()
        return not self.is_unchanged

    def wake(self, cause: str) -> None:
        """With `think_every`: think now, and on the next tick too, to take up something else."""
        if self.naps and self.awake_until <= self.clock.tick:
            self.awake_until = self.clock.tick + 1
            self.note(WokeNote(cause))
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

    def _tick_nodes(self) -> None:
        self._thought, visited, is_unchanged = self.clock.tick, self.visited, True
        # What was interrupted before the tick is in this tick's trace, and must not be repeated.
        is_calm = not visited
        if self.root.status is not RUNNING and self.tree.asks_per_tick:
            self.last_tip = self.root.tip()
        for root in self.roots:
            self.plan, start = None, len(visited)
            try:
                root.step()
            except (Exception, CutShort) as error:
                kind = "" if isinstance(error, CutShort) else f"{type(error).__name__}: "
                self.note(CutShortNote(f"{kind}{error}"))
                raise
            if not root.has_shortcut:
                is_unchanged = False
                if is_calm:
                    self.shortcuts.review(visited[start:])
        self.is_unchanged, self._saved_branch = is_unchanged, None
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
