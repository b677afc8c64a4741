"""The order that a companion is under."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.clock import Clock
from ...engine.contract import Place
from ...engine.modifiers.resume import Resume
from ...engine.nodes import RUNNING, Node, Sequence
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


def drop_obeying(node: Node, is_under_one: bool) -> None:
    """An order is being given or called off. What depends on orders stops, and what it began under
    an earlier one will not resume."""
    if not _obeys(node):
        for child in node.children:
            drop_obeying(child, is_under_one)
        return
    if is_under_one:
        node.interrupt(None)
    for each in node.iterate():
        if isinstance(each, Resume) and each.bookmark and each.bookmark.under_order:
            each.start_afresh()


def _obeys(node: Node) -> bool:
    """One step of a sequence may rest on the order that another has read, or is to end."""
    steps = node.children if isinstance(node, Sequence) else ()
    others = (step.spec for step in steps if step.status is not RUNNING)
    specs = (each for step in others for each in step.enabled())
    return any(
        "order" in each.uses or each.type.key == "order_done" for each in (node.spec, *specs)
    )
