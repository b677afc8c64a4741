"""Changes to all the nodes of a selection, and their way to and from the clipboard as YAML."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from typing import Any

from ..assist.sheet import Sheet
from ..splicing import Address, Layout, Refused, check_anchors, lift
from ..splicing.fragments import without_anchors
from ..splicing.splices import find
from . import operations
from .operations import Changed, Where, move_all


def apply(
    operation: Callable[..., Changed], sheet: Sheet, others: list[Address], **given: Any
) -> Changed:
    """As `operation`, with the `others` that are selected beside its `address`."""
    first, *rest = _outermost(sheet, [given["address"], *others]) if others else [given["address"]]
    given["address"] = first
    if not rest:
        return operation(sheet, **given)
    if operation is operations.move:
        return move_all(sheet, [first, *rest], given["to"], given["where"])
    if operation is operations.wrap:
        wrapped = sheet.holding(operation(sheet, **given)[0])
        return move_all(wrapped, rest, first, "inside")[0], first
    if operation is operations.duplicate:
        return paste(sheet, rest[-1], "after", copied(sheet, [first, *rest]))
    if operation not in (operations.delete, operations.switch):
        raise Refused("that is for one node at a time")
    for address in reversed(rest):
        sheet = sheet.holding(operation(sheet, address)[0])
    return operation(sheet, first)


def _outermost(sheet: Sheet, addresses: list[Address]) -> list[Address]:
    """In the file's order, without those that are inside another."""
    pieces = {find(sheet.layout, each) for each in addresses}
    tops = (each for each in pieces if pieces.isdisjoint(each.lineage()[:-1]))
    return [each.address for each in sorted(tops, key=lambda each: each.start)]


def copied(sheet: Sheet, addresses: list[Address]) -> str:
    """As the items of a list, with their comments."""
    nodes = (lift(sheet.layout, find(sheet.layout, each)) for each in _outermost(sheet, addresses))
    return "".join(f"{each.comments_at(0)}- {each.at(2)}\n" for each in nodes)


def paste(sheet: Sheet, address: Address, where: Where, text: str) -> Changed:
    layout = _nodes_in(sheet, text)
    nodes = layout.root.items
    changed = operations.place(sheet, address, where, [lift(layout, each) for each in nodes])
    try:
        check_anchors(changed[0])
    except Refused:
        return operations.place(sheet, address, where, [without_anchors(layout, n) for n in nodes])
    return changed


def _nodes_in(sheet: Sheet, text: str) -> Layout:
    """What is copied in a code editor keeps its indentation, but often not on its first line."""
    first, _, rest = "\n".join(text.splitlines()).strip("\n").partition("\n")
    lines = [line for line in rest.split("\n") if line.strip()]
    least = min((len(line) - len(line.lstrip(" ")) for line in lines), default=0)
    has_siblings = any(line.startswith("- ", least) for line in lines) and not first.endswith(":")
    indents = [0] if first.startswith(" ") else [least] * has_siblings + [0, least - 2, least]
    for indent in indents:
        layout = Layout(textwrap.dedent(f"{' ' * indent}{first}\n{rest}").rstrip() + "\n")
        nodes = layout.root.items
        if not layout.error and nodes and all(map(sheet.grammar.type_of, nodes)):
            return layout
    raise Refused("the clipboard does not hold a node, or a list of nodes, as YAML")
