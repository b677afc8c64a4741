"""Types for values that several leaves and sections share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import PlainValidator

from ...engine.expressions import Scope, reads
from ...engine.expressions.parse import quantity
from ...engine.reading import Document, Items, Mistake, Scalar
from ...engine.reading.declaration import describe
from ...engine.reading.mistakes import read_each

Item = TypeVar("Item")


def each_of(
    written: Document, scope: Scope, read: Callable[[Document, Scope], Item]
) -> tuple[Item, ...]:
    """A list, or one item, or items with commas between them; perhaps a subtree's parameter."""
    written, scope = scope.follow(written)
    if isinstance(written, Items):
        items = list(written)
    elif isinstance(written, Scalar) and not written.quoted:
        parts = [] if written.blank else written.split(",")
        items = [Scalar.at(written.spot, part.strip()) for part in parts]
    else:
        items = [written]
    return tuple(read_each(items, lambda item: read(item, scope)))


def several(read: Callable[[Document, Scope], object]) -> PlainValidator:
    """Annotates a field that is read by `each_of`."""
    return reads(lambda written, scope: each_of(written, scope, read))


def action_name(written: Document, scope: Scope) -> str:
    return str(scope.pick(written, "action", scope.game.actions))


def _fixed_share(written: Document, scope: Scope) -> float:
    number = quantity(written) if isinstance(written, Scalar) else None
    if number is None or number[1] not in ("", "%"):
        raise Mistake(f"expected a share, not {describe(written)}", "write it as 0.9 or 90%")
    if not 0 <= number[0] <= 1:
        hint = f"for {number[0]:g} per cent, write {number[0]:g}%" if 1 < number[0] <= 100 else ""
        raise Mistake("a share is from 0 to 1", hint or "write it as 0.9 or 90%", code="range")
    return number[0]


ActionName = Annotated[str, reads(action_name)]
ActionNames = Annotated[tuple[str, ...], several(action_name)]
FixedShare = Annotated[float, reads(_fixed_share)]
