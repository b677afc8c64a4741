"""A trace as text: each tick on which a companion's tree did something new, and what happened."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping
from typing import Any

from ..behaviours.party.notes import EventNote, ReloadNote
from ..engine.nodes.guard import GuardNote
from ..engine.trace import Step, Trace
from .output import MARKS, columns, counted, listed
from .why.outline import Outline
from .why.telling import noted, told


def transcript(
    trace: Trace, first: int, last: int | None, agent: str | None, full: bool
) -> Iterator[str]:
    yield from _heading(trace)
    seen: dict[tuple[str, int], dict[str, GuardNote]] = {}
    before: dict[str, list[dict[str, Any]]] = {}
    outlines = {key: Outline(key, tree["nodes"]) for key, tree in trace.trees.items()}
    # Notes are read from the start, as a guard's values may have been recorded before `first`.
    notes = ((note.tick, 0, note, text) for note, _, text in told(noted(trace, last, outlines)))
    steps = ((step.tick, 1, step, "") for step in trace.steps(first, last))
    for tick, _, item, text in heapq.merge(notes, steps, key=lambda entry: entry[:2]):
        when = f"tick {tick} ({tick / trace.ticks_per_second:.1f} s)"
        if isinstance(item, Step):
            if agent in (None, item.agent) and item.nodes != before.get(item.agent):
                before[item.agent] = item.nodes
                yield f"{when}  {item.agent}: {item.status or 'not ticked'}"
                yield from _tree(item, trace.trees[item.tree], seen, full)
            continue
        if isinstance(item, GuardNote):
            seen.setdefault((item.agent, item.node), {})[item.guard] = item
        elif isinstance(item, ReloadNote):
            seen = {key: values for key, values in seen.items() if key[0] != item.agent}
        is_wanted = tick >= first and (not agent or item.agent in (None, agent))
        # A game's events would crowd out all else.
        if is_wanted and text and not isinstance(item, EventNote):
            yield f"{when}  {text}"


def _heading(trace: Trace) -> Iterator[str]:
    setup, result = trace.about("setup") or {}, trace.about("result")
    parts = [trace.trees[0]["name"]] if trace.trees else []
    parts += [f"{key} {setup[key]}" for key in ("level", "player") if setup.get(key)]
    parts += [f"without {ability}" for ability in trace.about("without") or ()]
    parts += [f"seed {trace.about('seed')}", counted(trace.ticks, "tick")]
    parts += [f"loaded on tick {trace.first_tick}"] if trace.first_tick else []
    parts += [result["outcome"]] if result else []
    yield ", ".join(parts)
    legend = "  ".join(f"{mark} {status}" for status, mark in MARKS.items())
    yield f"{legend}   A tick that repeats a companion's last is left out."
    yield ""


def _tree(
    step: Step,
    tree: Mapping[str, Any],
    seen: Mapping[tuple[str, int], Mapping[str, GuardNote]],
    full: bool,
) -> list[str]:
    """Parents first. Unless `full`, a failed branch is one line, with the failure that ended it."""
    ticked = {node["index"]: node for node in step.nodes}
    names = {node["path"]: node["name"] for node in step.nodes}
    outline, rows = tree["nodes"], []

    def children(index: int, status: str | None = None) -> list[int]:
        own = (child for child in outline[index]["children"] if child in ticked)
        return [child for child in own if status in (None, ticked[child]["status"])]

    def add(index: int, depth: int) -> None:
        node, cause = ticked[index], ticked[index]
        is_folded = not full and depth > 0 and node["status"] == "failure"
        while is_folded and (failed := children(cause["index"], "failure")):
            cause = ticked[failed[-1]]
        why = cause.get("reason") or (f"by {names[node['by']]}" if node.get("by") in names else "")
        if cause is not node:
            why = f"{cause['name']}: {why}"
        values = _values(
            outline[cause["index"]], cause, seen.get((step.agent, cause["index"]), {}), step.tick
        )
        title = f"{'  ' * depth}{MARKS[node['status']]} {node['name']}"
        file = outline[cause["index"]]["file"]
        where = f"line {cause['line']}" if file == tree["name"] else f"{file}:{cause['line']}"
        rows.append((where, "  ".join(filter(None, [title, why, values]))))
        for child in () if is_folded else children(index):
            add(child, depth + 1)

    below = {child for index in ticked for child in outline[index]["children"]}
    for root in sorted(ticked.keys() - below):
        add(root, 0)
    return columns(rows, "    ")


def _values(
    outlined: Mapping[str, Any],
    node: Mapping[str, Any],
    guards: Mapping[str, GuardNote],
    tick: int,
) -> str:
    """What the guard that failed a node saw; or what a leaf that is itself a guard saw."""
    reason = node.get("reason", "")
    key = next((key for key in guards if reason.startswith(f"'{key}: ")), outlined["type"])
    if key not in guards or not guards[key].values:
        return ""
    values, since = listed(guards[key].values), guards[key].tick
    return f"({values})" if since == tick else f"({values}, since tick {since})"
