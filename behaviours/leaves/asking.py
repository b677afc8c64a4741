"""What the leaves that ask a classifier or a placer share: they keep to `asks_per_tick`."""

from __future__ import annotations

from ...engine.nodes import RUNNING, Node, Status
from ...engine.notes import Note
from .leaf import Leaf


class QueuedNote(Note, kind="queued"):
    """A leaf waits to ask its learner, because of `asks_per_tick`."""

    until: int

    def aside(self) -> str:
        return f"it waits to ask until tick {self.until}, because of 'asks_per_tick'"


class _Queued(Exception):
    pass


class Asking(Leaf):
    """A subclass overrides `ask`, and calls `queue` before each question. If that has to wait,
    `ask` is called again when the time has come."""

    running_state = ("_booked", "_patient_until")
    _booked: int | None = None
    _patient_until = 0

    @property
    def is_queued(self) -> bool:
        return self._booked is not None

    def ask(self) -> Status:
        raise NotImplementedError

    def initialise(self) -> None:
        self._booked, self._patient_until = None, self.context.clock.after(1)

    def update(self) -> Status:
        now, asks = self.context.clock.tick, self.context.services.learning.placing.asks
        if self._booked is not None and now < self._booked:
            return RUNNING
        try:
            # It gives its tick up to a placer that is learning, but not for ever.
            if self.is_queued and asks.is_held_off and now < self._patient_until:
                self._book()
            return self.ask()
        except _Queued:
            return RUNNING

    def queue(self) -> None:
        is_due, self._booked = self.is_queued, None
        if not is_due:
            self._book()

    def _book(self) -> None:
        agent, most = self.context, self.context.tree.asks_per_tick
        tick = agent.services.learning.placing.asks.book(most, _is_alone(self)) if most else 0
        if tick > agent.clock.tick:
            self._booked = tick
            agent.note(QueuedNote(tick), self)
            raise _Queued


def _is_alone(node: Node) -> bool:
    """Whether it could run without interrupting anything."""
    parent = node.parent
    if not isinstance(parent, Node):
        return parent is None
    others = (each for each in parent.children if each is not node)
    return all(each.status is not RUNNING for each in others) and _is_alone(parent)
