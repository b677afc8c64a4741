"""Finds the first thing that a companion does in one run and not in another.

A decision is starting an action, giving one up, asking the player or saying something. Which node
made it does not count, so rearranging a tree is no difference until it changes what is done.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...behaviours.party.channels import IntentNote, JobNote
from ...behaviours.party.requests import RequestNote
from ...behaviours.party.speech import SayNote
from ...engine.expressions import plain
from ...engine.notes import Note
from ...engine.trace import Trace
from ..output import at, listed

_DECIDING = {each.kind for each in (IntentNote, JobNote, RequestNote, SayNote)}
_NOTHING = "starts nothing new"


@dataclass(frozen=True)
class Difference:
    """`was` and `now` are phrases, such as "starts mine". `agent` is None for the world's own."""

    tick: int
    agent: str | None
    was: str
    now: str


@dataclass(frozen=True)
class Decision:
    """Two are compared by their `details`, since a phrase rounds its numbers."""

    details: tuple[Any, ...]
    phrase: str = field(compare=False)


Decisions = dict[str, list[Decision]]


def first_difference(old_trace: str | Path, new_trace: str | Path) -> Difference | None:
    """None if the companions decide alike for as long as both runs last."""
    with Trace(old_trace) as old, Trace(new_trace) as new, old.reading():
        last = min(old.ticks, new.ticks) - 1
        was, now = decisions_by_tick(old, last), decisions_by_tick(new, last)
        for tick in sorted(was.keys() | now.keys()):
            if difference := compare(tick, was.get(tick, {}), now.get(tick, {})):
                return difference
    return first_different_leaf(old_trace, new_trace)


def decisions_by_tick(trace: Trace, last: int | None = None) -> dict[int, Decisions]:
    with trace.reading():
        ticks = itertools.groupby(trace.notes(0, last), key=lambda note: note["tick"])
        return {tick: made for tick, notes in ticks if (made := decisions(notes))}


def decisions(notes: Iterable[Mapping[str, Any]]) -> Decisions:
    """What each companion decided, from the notes of one tick."""
    made: Decisions = {}
    for note in notes:
        if note["kind"] in _DECIDING and (decision := _decision(Note.read(note))):
            made.setdefault(note["agent"], []).append(decision)
    return made


def compare(tick: int, was: Decisions, now: Decisions) -> Difference | None:
    for agent in {**was, **now}:
        old, new = was.get(agent, []), now.get(agent, [])
        only_old = [each for each in old if each not in new]
        only_new = [each for each in new if each not in old]
        if only_old or only_new:
            return Difference(tick, agent, phrases(only_old or old), phrases(only_new or new))
    return None


def _decision(note: Note) -> Decision | None:
    match note:
        case IntentNote(action, place, params, resumed=False):
            given = f" with {listed(params, ' ')}" if params else ""
            return Decision(("start", action, place, params), f"starts {action}{at(place)}{given}")
        case JobNote(action, "cancelled"):
            return Decision(("stop", action), f"stops {action}")
        case RequestNote(_, action, place, resumed=False):
            return Decision(("ask", action, plain(place)), f"asks to {action}{at(place)}")
        case SayNote(text):
            return Decision(("say", text), f"says '{text}'")
    return None


def phrases(made: list[Decision]) -> str:
    return " and ".join(each.phrase for each in made) or _NOTHING


def first_different_leaf(old_trace: str | Path, new_trace: str | Path) -> Difference | None:
    """For a sketch made of stubs and waits, which never acts: the leaf that it is on."""
    with Trace(old_trace) as old, Trace(new_trace) as new, old.reading():
        last = min(old.ticks, new.ticks) - 1
        if any(note["kind"] == IntentNote.kind for note in old.notes(0, last)):
            return None
        for was, now in zip(_leaves(old, last), _leaves(new, last), strict=False):
            if was != now:
                return Difference(was[0], was[1], was[2], now[2])
    return None


def _leaves(trace: Trace, last: int) -> Iterator[tuple[int, str, str]]:
    for step in trace.steps(0, last):
        outline = trace.trees[step.tree]["nodes"]
        phrase = "fails"
        for node in step.nodes:
            declared = outline[node["index"]]
            is_leaf = not declared["children"] and not declared["background"]
            if is_leaf and step.status != "failure" and node["status"] == step.status:
                verb = "is running" if step.status == "running" else "succeeds at"
                phrase = f"{verb} '{declared['label']}'"
        yield step.tick, step.agent, phrase
