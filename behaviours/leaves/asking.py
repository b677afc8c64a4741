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

    def ask(self) -> Status:
        raise NotImplementedError

    def initialise(self) -> None:
        self._booked, self._patient_until = None, self.context.clock.after(1)

    def update(self) -> Status:
        if self._booked is not None and self.context.clock.tick < self._booked:
            return RUNNING
        try:
            return self.ask()
        except _Queued:
            return RUNNING

    def queue(self) -> None:
        agent, is_due, self._booked = self.context, self._booked is not None, None
        asks, now = agent.services.asks, agent.clock.tick
        # It gives its tick up to a new demonstration, but not for ever.
        is_due = is_due and not (asks.is_learning and now < self._patient_until)
        most = agent.tree.asks_per_tick
        if most and not is_due and (tick := asks.book(most, _is_alone(self))) > now:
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
