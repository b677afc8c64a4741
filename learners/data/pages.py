"""Demonstrations as bytes, exactly as they are held, for a game's save."""

import json
from collections import deque
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from .history import Demonstration, History, Rival
from .states import Column, Layout, PackedState


def as_page(rows: Sequence[Demonstration]) -> tuple[bytes, tuple[Layout, ...]]:
    """A line of JSON and then the states' cells; and the layouts that those follow."""
    layouts: dict[Layout, int] = {}
    cells: list[bytes] = []

    def noted(state: PackedState) -> tuple[int, int]:
        cells.append(state.packed)
        return layouts.setdefault(state._layout, len(layouts)), len(state.packed)

    lines = [
        (
            (row.id, row.action, row.time, row.episode, row.place, row.origin, row.previous),
            noted(row.state),
            None if row.site is None else noted(row.site),
            [(place, noted(facts)) for place, facts in row.rivals],
        )
        for row in rows
    ]
    return b"".join([json.dumps(lines).encode(), b"\n", *cells]), tuple(layouts)


def from_page(page: bytes, layouts: Sequence[Layout]) -> list[Demonstration]:
    stream, rows = BytesIO(page), []

    def read(layout: int, size: int) -> PackedState:
        return PackedState(layouts[layout], stream.read(size))

    for did, state, site, rivals in json.loads(stream.readline()):
        number, action, time, episode, place, origin, previous = did
        place, origin = place and tuple(place), origin and tuple(origin)
        row = (number, action, read(*state), place, time, episode, origin, tuple(previous))
        site = site and read(*site)
        rivals = tuple(Rival(tuple(at), read(*facts)) for at, facts in rivals)
        rows.append(Demonstration(*row, site, rivals))
    return rows


def columns_of(layout: Layout) -> tuple[Any, ...]:
    return tuple((each.name, each.kind, tuple(each.categories)) for each in layout.columns)


def layout_of(columns: Sequence[Any]) -> Layout:
    layout = Layout()
    for index, (name, kind, categories) in enumerate(columns):
        codes = {category: code for code, category in enumerate(categories)}
        layout.columns.append(column := Column(name, kind, index, list(categories), codes))
        layout.named.setdefault(name, {})[kind] = column
    return layout


def outline_of(history: History) -> tuple[Any, ...]:
    """All that it holds beside its demonstrations."""
    layouts = (history._layout, history._place_layout)
    return layouts, history._next_id, history._episodes, history._last, tuple(history._by_action)


def refill(history: History, outline: Sequence[Any], rows: Sequence[Demonstration]) -> None:
    layouts, history._next_id, history._episodes, history._last, actions = outline
    history._layout, history._place_layout = layouts
    history._by_id = {row.id: row for row in rows}
    history._by_action = {action: deque() for action in actions}
    for row in rows:
        history._by_action[row.action].append(row)
