"""A companion's tree on stock py_trees: its composites and decorators do all the ticking.

The leaves and the compiled expressions are Pardner's on both sides, so only the ticking differs. A
subtree is put in place, as one would by hand. It has just what the shipped companions need.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

from py_trees import composites, decorators
from py_trees.behaviour import Behaviour

from pardner.behaviours.party.agent import Agent
from pardner.engine.nodes import FAILURE, RUNNING, SUCCESS, Node, Status
from pardner.engine.nodes.node import Absent

_RESULTS = {
    "invert": decorators.Inverter,
    "success": decorators.FailureIsSuccess,
    "failure": decorators.SuccessIsFailure,
}


class Leaf(Behaviour):
    def __init__(self, node: Node) -> None:
        super().__init__(node.name)
        self.node = node

    def update(self) -> Status:
        return self.node.step()

    def terminate(self, new_status: Status) -> None:
        self.node.interrupt(None)


class Gate(decorators.Decorator):
    """`before` may end it without ticking the child. `after` hears how it has ended."""

    def __init__(
        self,
        child: Behaviour,
        before: Callable[[bool], Status | None],
        after: Callable[[Status], object] | None = None,
    ) -> None:
        super().__init__("gate", child)
        self._before, self._after = before, after

    def tick(self) -> Iterator[Behaviour]:
        if (verdict := self._before(self.status is not RUNNING)) is None:
            yield from super().tick()
        else:
            self.stop(verdict)
            yield self

    def update(self) -> Status:
        return self.decorated.status

    def terminate(self, new_status: Status) -> None:
        if self._after:
            self._after(new_status)


class Planning(composites.Sequence):
    """Hands a plan along, and keeps Pardner's sequence up to date for claims and `on_event`."""

    def __init__(self, node: Any, children: list[Behaviour]) -> None:
        self.node = node
        super().__init__(node.name, node.memory, children)

    @property
    def current_child(self) -> Behaviour | None:
        return self._current

    @current_child.setter
    def current_child(self, child: Behaviour | None) -> None:
        node, self._current = self.node, child
        if child is not None:
            node.plan = node.context.plan
            node.current_child = node.children[self.children.index(child)]

    def tick(self) -> Iterator[Behaviour]:
        node = self.node
        self._incoming = node.context.plan
        if self.status is RUNNING and self.memory:
            node.context.plan = node.plan
        node.status = RUNNING
        node.mark_visited(node)
        yield from super().tick()

    def terminate(self, new_status: Status) -> None:
        self.node.status = new_status
        if new_status is FAILURE:
            self.node.context.plan = self._incoming


class Shuffled(composites.Selector):
    def __init__(self, node: Any, children: list[Behaviour]) -> None:
        super().__init__(node.name, True, children)
        self._node, self._all = node, children

    def initialise(self) -> None:
        self._node.initialise()
        self.children = [self._all[each.position] for each in self._node._order]
        self.current_child = self.children[0]


def _starting(node: Node) -> Callable[[bool], Status | None]:
    def before(is_starting: bool) -> Status | None:
        try:
            return node.initialise() if is_starting else None
        except Absent:
            return FAILURE

    return before


def _cooling(node: Any, child: Behaviour) -> Behaviour:
    clock, ready_at, length = node.context.clock, 0.0, 0.0

    def before(is_starting: bool) -> Status | None:
        nonlocal length
        if clock.tick < ready_at:
            return FAILURE
        if is_starting:
            length = node._length() if node.argument != math.inf else math.inf
        return None

    def after(status: Status) -> None:
        nonlocal ready_at
        if status is SUCCESS:
            ready_at = clock.tick + length

    return Gate(child, before, after)


def _modified(node: Any, child: Behaviour) -> Behaviour:
    context, clock = node.context, node.context.clock
    test, start = getattr(node.argument, "evaluate", None), _starting(node)
    match node.key:
        case "result":
            return _RESULTS[node.argument](node.name, child)
        case "if":
            return Gate(child, lambda starts: FAILURE if starts and not test(context) else None)
        case "while":
            return decorators.EternalGuard(node.name, child, lambda: bool(test(context)))
        case "until":
            return Gate(child, lambda _: SUCCESS if test(context) else None)
        case "cooldown":
            return _cooling(node, child)
        case "at_most":
            return Gate(child, start, node.terminate)
        case "timeout":
            late = lambda: FAILURE if clock.tick >= node._deadline else None  # noqa: E731
            return Gate(child, lambda starts: start(starts) or late())
        case "repeat" if node.spec.written["repeat"] == "forever":
            return decorators.Repeat(node.name, child, -1)
    raise NotImplementedError(node.name)


def _patient(child: Behaviour, position: int) -> Behaviour:
    def before(_: bool) -> Status | None:
        selector: Any = gate.parent
        is_busy = selector.status is RUNNING
        return FAILURE if is_busy and selector.current_child.position > position else None

    gate = Gate(child, before)
    return gate


def _selector(node: Any, children: list[Any]) -> Behaviour:
    for at, each in enumerate(node.children):
        if not (each.spec.role.interrupts or node.memory):
            children[at] = _patient(children[at], at)
        children[at].position = at
    return composites.Selector(node.name, node.memory, children)


def _subtree(node: Any, child: Behaviour) -> Behaviour:
    def hand_back(status: Status) -> None:
        for assignment in node.spec.closing if status is SUCCESS else ():
            assignment.apply(node.context, node.spec.index)

    is_plain = not (node.spec.opening or node.spec.closing)
    return child if is_plain else Gate(child, _starting(node), hand_back)


def on_stock(node: Any) -> Behaviour:
    children = [on_stock(child) for child in node.children]
    kinds = [spec.type for spec in node.spec.walk()]
    plans = any(each.makes_plan or each.needs_plan or each.key == "on_event" for each in kinds)
    match node.key:
        # py_trees has nothing like these, so each is ticked whole, as a leaf.
        case key if not children or key in ("states", "pursue", "for_each", "resume"):
            return Leaf(node)
        case "sequence" if plans:
            return Planning(node, children)
        case "sequence":
            return composites.Sequence(node.name, node.memory, children)
        case "selector":
            return _selector(node, children)
        case "random":
            return Shuffled(node, children)
        case "subtree":
            return _subtree(node, *children)
    return _modified(node, *children)


def move_to_stock(agent: Agent) -> None:
    """From now on, stock py_trees ticks this companion, and its places come one at a time."""
    places = agent.body.places
    agent.body.places = lambda action, region: iter(places(action, region))
    roots = [(root, on_stock(root)) for root in agent.roots]

    def think() -> bool:
        agent.open_tick()
        for ours, theirs in roots:
            agent.plan = None
            theirs.tick_once()
            ours.status = theirs.status
        for listener in agent.listeners:
            listener.age()
        agent.hold_claims(agent.visited)
        return True

    agent.think = think
