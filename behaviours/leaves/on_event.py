from __future__ import annotations

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field, PlainValidator, ValidationInfo

from ...engine.context import Context
from ...engine.contract.facts import BOOLEAN
from ...engine.expressions import (
    Expression,
    Fault,
    Scope,
    Seconds,
    compile_expression,
    plain,
    reads,
)
from ...engine.nodes import FAILURE, RUNNING, SUCCESS, Node, NodeSpec, Status
from ...engine.nodes import Sequence as SequenceNode
from ...engine.nodes.outlook import TEST
from ...engine.notes import Note
from ...engine.reading import Declaration, Document
from ...engine.saving import record
from ...engine.shortcuts import Provisos
from ...engine.tree.events import scope_of_event
from ...engine.wording import listed
from .leaf import Leaf

MAX_WAITING = 1000


def _filter(written: Document, info: ValidationInfo) -> Expression:
    scope: Any = info.context
    return compile_expression(written, BOOLEAN, scope_of_event(info.data.get("on_event"), scope))


@record
@dataclass
class _Waiting:
    fields: Mapping[str, Any]
    tick: int
    ticks_left: float


class OnEvent(Leaf):
    """Succeeds once for each such event, oldest first, and otherwise fails. The rest of its
    sequence can read `event.NAME`.

    An event waits until the node is reached, or for `within`. Time does not count while its
    sequence is busy with an earlier one.

    ```yaml
    game: turret
    tree:
      sequence:
        - on_event: hurt
          if: event.who == me.name
          within: 2s
        - say: That {event.enemy} hits hard!
    ```
    """

    key = "on_event"
    outlook = TEST
    lasting_state = ("_waiting",)

    class Params(Declaration):
        on_event: Annotated[
            str, reads(lambda written, scope: str(scope.pick(written, "event", scope.game.events)))
        ]
        if_: Annotated[Expression | None, PlainValidator(_filter)] = Field(None, alias="if")
        """Tested as the event happens. One that fails it is ignored."""
        within: Seconds | None = None
        """How long an event waits (for ever)."""

    @classmethod
    def scope_after(cls, spec: NodeSpec, scope: Scope) -> Scope:
        return replace(
            scope_of_event(spec.params and spec.params.on_event, scope), event_key=spec.path
        )

    def __init__(self, spec: NodeSpec, context: Context, children: Sequence[Node] = ()) -> None:
        super().__init__(spec, context, children)
        self._waiting: deque[_Waiting] = deque()
        self.context.locals[spec.path] = {}
        self.context.listeners.append(self)

    def hear(self, event: str, fields: Mapping[str, Any]) -> None:
        agent, params = self.context, self.params
        if event != params.on_event or (params.if_ and not params.if_.evaluate(agent)):
            return
        seconds = None if params.within is None else params.within.evaluate(agent)
        is_limited = seconds is not None and seconds < math.inf
        ticks = agent.clock.after(seconds or 0) - agent.clock.tick if is_limited else math.inf
        agent.wake(event)
        self._waiting.append(_Waiting(fields, agent.clock.tick, ticks))
        if len(self._waiting) > MAX_WAITING:
            self._waiting.popleft()
            raise Fault(
                f"over {MAX_WAITING:,} events are waiting here; add 'within'", self.spec.spot
            )

    def age(self) -> None:
        """Called as each tick ends."""
        if not self._waiting or self.params.within is None or self._is_being_handled:
            return
        for each in self._waiting:
            each.ticks_left -= 1
        for each in [each for each in self._waiting if each.ticks_left < 0]:
            self._waiting.remove(each)
            self.context.note(EventDroppedNote(self.params.on_event, each.tick), self)

    def update(self) -> Status:
        if self._is_being_handled:
            return SUCCESS  # a reactive sequence asks again on every tick
        if not self._waiting:
            return self.fail(f"no {self.params.on_event} is waiting")
        event = self._waiting.popleft()
        self.context.locals[self.spec.path] = event.fields
        fields = {name: plain(value) for name, value in event.fields.items()}
        self.context.note(EventTakenNote(self.params.on_event, fields, event.tick), self)
        return SUCCESS

    def repeats_if(self) -> Provisos:
        return [(self._has_one, False)] if self.status is FAILURE else None

    def _has_one(self) -> bool:
        return bool(self._waiting) or self._is_being_handled

    @property
    def _is_being_handled(self) -> bool:
        node = self
        while not node.is_outermost and isinstance(node.parent, Node):
            node = node.parent
        handler = node.parent
        if not isinstance(handler, SequenceNode) or handler.status is not RUNNING:
            return False
        return handler.current_child.position > node.position


class EventTakenNote(Note, kind="event_taken", group="Events", mark=None):
    """An `on_event` takes up an event that has waited `since` that tick."""

    topic = "gist"
    name: str
    fields: dict[str, Any]
    since: int

    def sentence(self) -> str:
        fields = f" ({listed(self.fields)})" if self.fields else ""
        waited = f", from tick {self.since}" if self.since < self.tick else ""
        return f"{self.agent} takes up the event {self.name}{fields}{waited}"


class EventDroppedNote(Note, kind="event_dropped", group="Events", mark="square"):
    says = "{agent} drops the event {name} of tick {since}, as it waited longer than 'within'"
    topic = "dropped"
    name: str
    since: int
