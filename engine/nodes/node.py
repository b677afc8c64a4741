"""The base of every node: a py_trees behaviour that ticks by plain method calls."""

from __future__ import annotations

import uuid
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import py_trees
from py_trees.common import BlackBoxLevel, Status

from ..expressions import Expression, Fault, Scope
from ..plan import Plan
from ..reading import Declaration
from ..shortcuts import Provisos
from .outlook import Outlook
from .spec import NodeSpec

if TYPE_CHECKING:
    from ..context import Context

# Looking a member up on the enum costs as much as ticking a node.
SUCCESS, FAILURE, RUNNING, INVALID = Status.SUCCESS, Status.FAILURE, Status.RUNNING, Status.INVALID
_NO_CHILDREN: list[Any] = []
_ID_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "pardner")


class Absent(Exception):
    """A value that a node can't do without is absent, so the node fails."""


class Resumer(Protocol):
    """What the `resume` modifier is to the nodes that go on with it."""

    bookmark: Any

    def can_go_on(self) -> bool: ...

    def steps_left(self) -> list[Node]: ...

    def start_afresh(self) -> None: ...


class Node(py_trees.behaviour.Behaviour):
    """A subclass declares its `key`, its `Params` and a docstring with a YAML example, and
    overrides `initialise`, `update` and `terminate` as in py_trees. The parameter named like the
    key is its main argument.

    `terminate` is called exactly once for each `initialise`. A node that does not succeed leaves
    the context's plan as it found it.

    It lists the attributes that a save or a reload must carry over: in `running_state` those that
    matter while it runs, and in `lasting_state` those that matter from one run to the next.
    """

    key: ClassVar[str]
    # For a composite: the keys that each of its children may carry, such as `score`.
    ChildParams: ClassVar[type[Declaration] | None] = None
    makes_plan: ClassVar[bool] = False
    needs_plan: ClassVar[bool] = False
    # It only tests, and so can be asked again.
    is_test: ClassVar[bool] = False
    # It has a `current_child` to go on from, which its `resumer` gives back.
    can_resume: ClassVar[bool] = False
    outlook: ClassVar[Outlook] = Outlook()

    Params: ClassVar[type[Any]] = Declaration

    running_state: ClassVar[tuple[str, ...]] = ("plan",)
    lasting_state: ClassVar[tuple[str, ...]] = ()
    can_be_saved: ClassVar[bool] = True

    params: Any
    # Why it last failed.
    reason = ""
    # The node that last interrupted it.
    interrupter: Node | None = None
    # The plan that it holds while running, which keeps that plan's claim alive.
    plan: Plan | None = None
    # For a guard: what it found when it was last tested, unless that went wrong.
    held: bool | None = None
    # Whether a shortcut stands in for its `step`.
    has_shortcut = False
    # The `resume` that it goes on with, after an interruption.
    resumer: Resumer | None = None
    # Its place among its parent's children.
    position = 0
    # False for what lies inside a modifier: the trace shows what the parent saw.
    is_outermost = True
    blackbox_level = BlackBoxLevel.NOT_A_BLACKBOX

    def __init__(self, spec: NodeSpec, context: Context, children: Sequence[Node] = ()) -> None:
        # py_trees' own __init__ makes a uuid, a generator and a logger for every node.
        self.status = INVALID
        # What is first set later on would cost each node a dict of its own.
        self.reason, self.plan, self.interrupter = type(self).reason, None, None
        self.context = context
        self.mark_visited = context.mark_visited
        self.spec = spec
        self.params = spec.params
        self.name = spec.title
        self.parent = None
        self.children: list[Node] = list(children) or _NO_CHILDREN  # pyright: ignore[reportIncompatibleVariableOverride]
        for position, child in enumerate(children):
            child.parent, child.position = self, position

    @classmethod
    def vet(cls, spec: NodeSpec) -> None:
        """Raise a `Mistake` for what is wrong only between its parameters and its children."""

    @classmethod
    def foresee(cls, spec: NodeSpec) -> Outlook:
        """For a leaf: what `check` may assume of how it ends."""
        return cls.outlook

    @classmethod
    def scope_after(cls, spec: NodeSpec, scope: Scope) -> Scope:
        """What the rest of its sequence may name."""
        return scope

    @classmethod
    def scope_inside(cls, spec: NodeSpec, names: Sequence[str], scope: Scope) -> Scope:
        """What its children, which have these `names`, may name."""
        return scope

    def step(self) -> Status:
        """Tick once. py_trees' `tick` wraps this."""
        context = self.context
        incoming = context.plan
        try:
            if self.status is not RUNNING:
                self.initialise()
            status = self.update()
        except Absent as absent:
            status = self.fail(str(absent))
        except Fault as fault:
            status = self.faulted(fault)
        if status is not RUNNING:
            self.terminate(status)
        if status is not SUCCESS:
            context.plan = incoming
        self.status = status
        self.mark_visited(self)
        return status

    def update(self) -> Status:
        raise NotImplementedError(f"{type(self).__name__} must override update or step")

    def terminate(self, new_status: Status) -> None:
        for child in self.children:
            if child.status is RUNNING:
                child.interrupt(self)

    def repeats_if(self) -> Provisos:
        """It has just ended two ticks alike. If its children go on so too, on what conditions would
        another tick leave all as it is? None, if it can't say, is always safe."""
        return None

    def drop_shortcuts(self, and_above: bool = False) -> None:
        """A change from outside a tick spoils the shortcuts above it too."""
        if self.has_shortcut:
            del self.step, self.has_shortcut
        if and_above and isinstance(self.parent, Node):
            self.parent.drop_shortcuts(and_above)
        elif and_above:
            self.context.shortcuts.last.clear()

    def interrupt(self, by: Node | None) -> None:
        """End it, and all that runs below it, if it is running."""
        if self.status is not RUNNING:
            return
        self.drop_shortcuts(and_above=by is None)
        for child in self.children:
            child.interrupt(by)
        self.interrupter = by
        self.terminate(INVALID)
        self.status = INVALID
        self.mark_visited(self)

    def is_ended_by(self, by: Node | None) -> bool:
        """Any other interruption only pauses what resumes."""
        return by is not None and by.spec is self.spec and by.key in ("until", "timeout")

    def start_afresh(self) -> None:
        """Forget where any node here or below was cut short."""
        for child in self.children:
            child.start_afresh()

    def go_on(self) -> bool:
        """Its state has been put back, with None for any node that an edit has removed. False if
        it can't run on from there."""
        return True

    def recap(self) -> None:
        """It is running, and the trace has not heard how that began."""

    def fail(self, reason: str) -> Status:
        """For `return self.fail("why")`. A reason that stays the same keeps the trace small."""
        self.reason = reason
        return FAILURE

    def faulted(self, fault: Fault) -> Status:
        self.held = None
        self.context.fault(fault, self)
        return self.fail(f"fault: {fault.message}")

    def value(self, expression: Expression) -> Any:
        """The expression's value; if it is absent, this node fails."""
        value = expression.evaluate(self.context)
        if value is None:
            raise Absent(f"'{expression}' is absent")
        return value

    def seconds_from_now(self, seconds: Expression) -> int:
        value = self.value(seconds)
        if not abs(value) < 1e18:
            raise Fault(f"'{seconds}' is not a usable number of seconds", seconds.spot)
        return self.context.clock.after(value)

    # The rest is what py_trees' trees, visitors and displays ask of a behaviour.

    def tick(self) -> Iterator[py_trees.behaviour.Behaviour]:
        yield from self.context.tick_from_outside(self)

    def stop(self, new_status: Status = INVALID) -> None:
        self.context.stop_from_outside(self)
        self.drop_shortcuts(and_above=True)
        if new_status is INVALID:
            self.invalidate()
        self.status = new_status

    def invalidate(self) -> None:
        """py_trees' displays expect no status below a node that has been stopped."""
        self.status = INVALID
        self.drop_shortcuts()
        for child in self.children:
            child.invalidate()

    @cached_property
    def blackboards(self) -> list[py_trees.blackboard.Client]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return []

    @cached_property
    def id(self) -> uuid.UUID:  # pyright: ignore[reportIncompatibleVariableOverride]
        return uuid.uuid5(_ID_NAMESPACE, ascii((self.context.name, self.spec.path, self.key)))

    @cached_property
    def logger(self) -> py_trees.logging.Logger:  # pyright: ignore[reportIncompatibleVariableOverride]
        return py_trees.logging.Logger(self.name)

    @property
    def qualified_name(self) -> str:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self.spec.path

    @property
    def feedback_message(self) -> str:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self.reason if self.status is FAILURE else ""
