"""What the trace is told of the party as a whole: who is in it, its orders and its events."""

from __future__ import annotations

from typing import Any

from ...engine.contract import Place
from ...engine.notes import Note
from ...engine.wording import at, listed


class JoinNote(Note, kind="join", mark=None):
    """`think_every` is in ticks."""

    says = "{agent} joins"
    tree: int
    index: int
    think_every: int = 1


class ReloadNote(JoinNote, kind="reload", mark="bar"):
    says = "{agent}'s tree is reloaded"


class LeaveNote(Note, kind="leave", mark=None):
    says = "{agent} leaves"


class DroppedNote(Note, kind="dropped", mark=None):
    """What a load or a reload could not keep."""

    what: list[str]

    def sentence(self) -> str:
        return f"Not carried over: {'; '.join(self.what)}"


class WokeNote(Note, kind="woke", group="Events", mark=None):
    says = "{agent} is woken: {cause}"
    cause: str


class CutShortNote(Note, kind="cut_short", lane="Faults", mark="sign"):
    """Something was raised in the middle of this companion's tick."""

    says = "{agent}'s tick is cut short: {cause}"
    cause: str


class CutShort(BaseException):
    """Ends a companion's tick. No leaf takes it for a fault of its own."""


class VariablesNote(Note, kind="variables"):
    """The variables that have changed. With no agent, they are the shared ones."""

    values: dict[str, Any]


class EventNote(Note, kind="event", group="Events", mark=None):
    """The game reports an event."""

    name: str
    fields: dict[str, Any]

    def sentence(self) -> str:
        return f"{self.name}: {listed(self.fields)}" if self.fields else self.name


class OrderNote(Note, kind="order", group="Orders", mark="flag"):
    """A companion is given an order."""

    name: str
    place: Place | None
    resumed: bool = False

    def sentence(self) -> str:
        verb = "goes on with" if self.resumed else "is given"
        return f"{self.agent} {verb} the order {self.name}{at(self.place)}"


class OrderDoneNote(Note, kind="order_done", group="Orders", mark="post"):
    """An order ends. With no node, it was called off."""

    name: str

    def sentence(self) -> str:
        verb = "is let off" if self.node is None else "is done with"
        return f"{self.agent} {verb} the order {self.name}"
