"""Turns a trace into the data that the page shows."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ...engine.contract import Game
from ...engine.trace import Trace, TraceError
from ..why import Story
from ..why.outline import Outline
from ..why.written import Written
from .explanations import Pieces, cards, life
from .habits import habits
from .happenings import Happenings
from .packing import packed
from .scenery import scenery


def export(
    trace: Trace,
    games: Mapping[str, Game],
    with_habits: bool = True,
    between: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    """The run, and its scenes apart. `games` is where the art is looked for.

    `between` is called between the steps, and may raise to stop the work."""
    if trace.ticks == trace.first_tick:
        raise TraceError(trace.path, "this trace has no ticks", "record a longer run")
    with trace.reading():
        story, pieces = Story(trace), Pieces()
        happenings = Happenings(story.notes)
        reached: dict[int, set[tuple[int, str]]] = {number: set() for number in story.outlines}
        agents = []
        for name, biography in story.agents.items():
            between()
            for pattern in set(filter(None, biography.patterns.values)):
                reached[pattern.outline.number].update(pattern.statuses.items())
            extras = {"coverage": biography.coverage(), "variables": happenings.variables(name)}
            agents.append(life(biography, pieces) | extras)
        trees = {
            number: {
                "name": trace.trees[number]["name"],
                "nodes": outline.nodes,
                "cards": cards(outline, reached[number], pieces),
                "files": _files(story.written[number], outline),
            }
            for number, outline in story.outlines.items()
        }
        run = {**_about(trace), "trees": trees, "agents": agents}
        between()
        run["habits"] = habits(trace, [note for note, _ in story.notes]) if with_habits else None
        run |= happenings.to_json() | pieces.to_json()
        between()
        indexes = {name: biography.index for name, biography in story.agents.items()}
        return {"run": packed(run), **scenery(trace, games.get(trace.about("game")), indexes)}


def _about(trace: Trace) -> dict[str, Any]:
    setup, result = trace.about("setup") or {}, trace.about("result") or {}
    return {
        "title": setup.get("tree") or trace.trees[0]["name"],
        "about": {
            "level": setup.get("level"),
            "player": setup.get("player"),
            "seed": str(trace.about("seed")),
            "without": " and ".join(trace.about("without") or ()) or None,
            "outcome": result.get("outcome"),
            "score": result.get("score"),
        },
        "firstTick": trace.first_tick,
        "ticks": trace.ticks,
        "ticksPerSecond": trace.ticks_per_second,
        "bounds": trace.about("bounds"),
    }


def _files(written: Written, outline: Outline) -> list[dict[str, Any]]:
    return [
        {
            "name": source.name,
            "lines": source.lines,
            "unused": written.unused_subtrees(source.name, outline.nodes),
        }
        for source in written.sources
    ]
