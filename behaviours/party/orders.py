"""The order that a companion is under."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.clock import Clock
from ...engine.contract import Place
from ...engine.nodes import Guard, Node, Sequence
from ...engine.saving import record


@record
@dataclass(frozen=True)
class Given:
    name: str
    place: Place | None
    tick: int
    clock: Clock

    @property
    def age(self) -> float:
        return (self.clock.tick - self.tick) / self.clock.ticks_per_second


def drop_obeying(node: Node) -> None:
    """Interrupt what an order has let through, so that it starts afresh on the next one."""
    steps = node.children if isinstance(node, Sequence) else ()
    if _reads_order(node, "if", "while") or any(_reads_order(each, "check") for each in steps):
        node.interrupt(None)
        node.start_afresh()
    else:
        for child in node.children:
            drop_obeying(child)


def _reads_order(node: Node, *keys: str) -> bool:
    if not isinstance(node, Guard) or node.key not in keys:
        return False
    return any(name.startswith("order.") for name in node.condition.reads)
