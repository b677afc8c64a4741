from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import py_trees

from ..context import Context
from ..expressions import Fault, Scope
from ..notes import Note
from ..reading import Declaration, Mistake
from ..reading.mistakes import read_each
from ..shortcuts import Provisos
from ..wording import listed
from .node import RUNNING, Node, Status
from .outlook import Outlook
from .spec import NodeSpec
from .transitions import Transition, Transitions, with_states


class StateNote(Note, kind="state", group="States", mark=None):
    """The state that it has entered. One that it `left` for it had this `transition`, which saw
    these `values`."""

    topic = "state"
    state: str
    left: str | None = None
    transition: str = ""
    values: dict[str, Any] | None = None

    def sentence(self) -> str:
        if self.left is None:
            return f"{self.agent} is in the state {self.state}"
        why = f", by '{self.transition}'" * bool(self.transition)
        saw = f", with {listed(self.values)}" if self.values else ""
        return f"{self.agent} goes from {self.left} to {self.state}{why}{saw}"

    def news(self) -> tuple[object, object]:
        return None, self.state if self.left is None else self.tick


class WaysOutNote(Note, kind="ways_out"):
    """For each transition of the state that it stays in: its state, its text, the values that it
    sees, and the tick since which it has held, if it waits for its `for`."""

    topic = "ways out"
    ways: list[Any]

    def aside(self) -> str:
        return "\n".join(
            f"not to {state}: '{text}' "
            + ("does not hold" if since is None else f"has held only since tick {since}")
            + f", with {listed(values)}" * bool(values)
            for state, text, values, since in self.ways
        )


class States(Node, py_trees.composites.Composite):  # pyright: ignore[reportIncompatibleVariableOverride]
    """A state machine. Each child is a state, with a `name`. It starts in the first, and keeps
    running.

    Before its state is ticked, it takes the first of that state's transitions that holds, at most
    one a tick. A state whose node ends starts again. Inside, `state.name` and `state.age` can be
    read.

    ```yaml
    states:
      - name: awake
        wait: 1
        to: [{state: asleep, if: time > 5, for: 2s}]
      - name: asleep
        wait: 3
        to: [{state: awake, ends: success}]
    ```
    """

    key = "states"
    can_resume = True
    outlook = Outlook(succeeds=False, fails=False, always_runs=True)
    running_state = ("current_child", "_ended", "_since")
    # How the state's node ended on the tick before, if it did.
    _ended: str | None = None

    class ChildParams(Declaration):  # pyright: ignore[reportIncompatibleVariableOverride]
        to: Transitions = []  # noqa: RUF012
        """The ways out of this state, in the order that they are tried."""

    @classmethod
    def scope_inside(cls, spec: NodeSpec, names: Sequence[str], scope: Scope) -> Scope:
        return with_states(scope, spec.path, [name for name in names if name])

    @classmethod
    def vet(cls, spec: NodeSpec) -> None:
        names: set[str] = set()

        def check(state: NodeSpec) -> None:
            if not state.name and state.role is not None:
                hint = "add 'name: ...' here"
                raise Mistake("a state needs a name", hint, state.spot, "missing-key")
            if state.name and state.name in names:
                message = f"there is a state called '{state.name}' already"
                raise Mistake(message, "rename one", state.spot, "repeated-key")
            names.add(state.name)

        read_each(spec.listed, check)

    def __init__(self, spec: NodeSpec, context: Context, children: Sequence[Node]) -> None:
        super().__init__(spec, context, children)
        self.current_child: Node = children[0]  # pyright: ignore[reportIncompatibleVariableOverride]
        self._states = {child.spec.name: child for child in children}
        # A state that is switched off is not there, and nor is a way to it.
        self._ways: list[dict[str, Transition]] = [
            {f"{way.state}: {way}": way for way in child.spec.role.to if way.state in self._states}
            for child in children
        ]
        # By a transition's text, so that it outlasts an edit to the others: when it began to hold.
        self._since: dict[str, int] = {}
        self._heard: list[tuple[str, Mapping[str, Any]]] = []
        if any(way.event for ways in self._ways for way in ways.values()):
            context.listeners.append(self)

    def hear(self, event: str, fields: Mapping[str, Any]) -> None:
        self._heard.append((event, fields))
        ways = self._ways[self.current_child.position].values()
        if self.status is RUNNING and any(way.event == event for way in ways):
            self.context.wake(event)

    def age(self) -> None:
        self._heard.clear()

    def initialise(self) -> None:
        mark = self.resumer.bookmark if self.resumer else None
        self._enter(mark.child if mark and mark.child.parent is self else self.children[0])
        self.recap()

    def update(self) -> Status:
        context, left = self.context, self.current_child
        if way := self._way_out():
            values = way.if_.sample(context) if way.if_ and context.notebook else None
            context.note(StateNote(way.state, left.spec.name, str(way), values or None), self)
            left.interrupt(self)
            self._enter(self._states[way.state])
        if self._has_news():
            self._note_ways_out()
        status = self.current_child.step()
        self._ended = None if status is RUNNING else status.name.lower()
        return RUNNING

    def repeats_if(self) -> Provisos:
        ways = self._ways[self.current_child.position].values()
        parts = (part for way in ways for part in (way.if_, way.for_) if part)
        return None if any(part.is_random for part in parts) else [(self._stays, True)]

    def go_on(self) -> bool:
        has_its_state = self.current_child is not None
        self.current_child = self.current_child or self.children[0]
        return has_its_state

    def recap(self) -> None:
        self.context.note(StateNote(self.current_child.spec.name), self)

    def _enter(self, state: Node) -> None:
        path, values, tick = self.spec.path, self.context.locals, self.context.clock.tick
        ways = self._ways[state.position].items()
        self._since = {key: tick for key, way in ways if not (way.if_ or way.event or way.ends)}
        self.current_child, self._ended = state, None  # pyright: ignore[reportIncompatibleVariableOverride]
        values[f"{path}#state.name"] = state.spec.name
        values[f"{path}#state.since"] = tick

    def _stays(self) -> bool:
        ways = self._ways[self.current_child.position].items()
        return not any(self._holds(key, way) for key, way in ways) and not self._has_news()

    def _way_out(self) -> Transition | None:
        for key, way in self._ways[self.current_child.position].items():
            try:
                if self._holds(key, way):
                    return way
            except Fault as fault:
                # One bad transition must not stop the whole machine.
                self.context.fault(fault, self.current_child)
                self._since.pop(key, None)
        return None

    def _holds(self, key: str, way: Transition) -> bool:
        clock = self.context.clock
        is_waiting = key in self._since and (way.event or way.ends)
        if not (is_waiting or self._is_met(way)):
            self._since.pop(key, None)
            return False
        if way.for_ is None:
            return True
        since = self._since.setdefault(key, clock.tick)
        seconds = way.for_.evaluate(self.context)
        return seconds is not None and (clock.tick - since) / clock.ticks_per_second >= seconds

    def _is_met(self, way: Transition) -> bool:
        context = self.context
        if way.ends and way.ends != self._ended:
            return False
        if way.event is None:
            return way.if_ is None or bool(way.if_.evaluate(context))
        for event, context.event in self._heard:
            if event == way.event and (way.if_ is None or way.if_.evaluate(context)):
                return True
        return False

    def _has_news(self) -> bool:
        notebook = self.context.notebook
        return notebook is not None and notebook.is_due(self, self._gist())

    def _gist(self) -> object:
        return self.current_child, *self._since.items()

    def _note_ways_out(self) -> None:
        """The values are looked at once a second, and noted if they have changed."""
        context, ways = self.context, []
        assert context.notebook is not None
        context.notebook.is_news(self, self._gist(), for_seconds=1)
        for key, way in self._ways[self.current_child.position].items():
            values = way.if_.sample(context) if way.if_ and not way.event else {}
            ways.append([way.state, str(way), values, self._since.get(key)])
        if context.notebook.is_news((self, "ways"), ways):
            context.note(WaysOutNote(ways), self)
