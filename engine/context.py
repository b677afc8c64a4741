"""What the nodes of one companion share while they tick."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from .clock import Clock
from .contract import Place
from .expressions import Fault
from .ground import Ground
from .notebook import Notebook
from .notes import FaultNote, Note
from .plan import Plan
from .shortcuts import Shortcuts
from .writes import Write

if TYPE_CHECKING:
    from .nodes.node import Node


class Context:
    """Compiled expressions read its attributes by name.

    `visited` lists the nodes ticked or interrupted in this tick, children first. There is a
    `notebook` only when there is a trace.
    """

    def __init__(
        self, clock: Clock, rng: Random, ground: Ground, on_fault: Callable[[Fault], None]
    ) -> None:
        self.clock = clock
        self.rng = rng
        self.name: str | None = None
        self.index: int | None = None
        self.facts: Any = None
        self.ground = ground
        # A query's candidate, and what it has worked out that is the same for all.
        self.it: Any = None
        self.likeness: Any = {}  # what its judges say: by name and place, or `of_all(name)`
        self.once: dict[int, Any] = {}
        self.work = 0
        # The party's: for each node with `at_most`, the copies of it that are running.
        self.seats: dict[object, list[Node]] = {}
        self.variables: dict[str, Any] = {}
        self.shared: dict[str, Any] = {}
        self.places: Mapping[str, Place] = {}
        self.routes: Mapping[str, Sequence[Place]] = {}
        self.event: Mapping[str, Any] = {}
        # The nodes that `hear` events, and `age` them as each tick ends.
        self.listeners: list[Any] = []
        self.order: Any = None
        self.plan: Plan | None = None
        self.visited: list[Node] = []
        self.mark_visited = self.visited.append
        self.shortcuts = Shortcuts()
        # Whether every node is known to be as it was on the tick before.
        self.is_unchanged = False
        # What belongs to one use of a subtree, by the node's path and a name.
        self.locals: dict[str, Any] = {}
        self.written: list[Write] = []
        self.notebook: Notebook | None = None
        self._on_fault = on_fault
        self._last_faulted: dict[object, int] = {}

    @property
    def time(self) -> float:
        return self.clock.time

    def note(self, note: Note, node: Node | None = None) -> None:
        if self.notebook is not None:
            index = None if node is None else node.spec.index
            self.notebook.notes.append(note.record(self.clock.tick, self.name, index))

    def fault(self, fault: Fault, node: Node | None = None) -> None:
        """Record a fault; one that comes on every tick is noted only as it begins."""
        if self._last_faulted.get(fault.spot, -2) < self.clock.tick - 1:
            self.note(FaultNote(fault.message, fault.spot.source.name, fault.spot.line), node)
            self._on_fault(fault)
        self._last_faulted[fault.spot] = self.clock.tick

    def retake(self, plan: Plan, was_claimed: bool) -> Plan:
        """The plan of a sequence that resumes. Raises `Absent` if it can't be taken up again."""
        return plan

    def wake(self, cause: str) -> None:
        """Something has happened that can't wait for its next turn to think."""

    def pre_empted(self, branch: Node, by: Node) -> None:
        """A selector has dropped a running branch for another."""

    def tick_from_outside(self, node: Node) -> Iterator[Node]:
        """py_trees is ticking `node`, and wants each node that this ticks."""
        node.drop_shortcuts(and_above=True)
        start = len(self.visited)
        node.step()
        return iter(self.visited[start:])

    def stop_from_outside(self, node: Node) -> None:
        node.interrupt(None)
