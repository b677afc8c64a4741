"""Plays recorded inputs again, and stops where the run parts from its record."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...behaviours.plugins.errors import users_frames
from ...engine.contract import Input
from ...engine.saving import SaveError
from ...engine.trace import Trace, TraceError
from ...engine.tree import Tree, Vocabulary
from ...games.kit.match import Match
from .differences import (
    Difference,
    compare,
    decisions,
    decisions_by_tick,
    first_difference,
    phrases,
)
from .playback import Playback
from .recorded import Recorded, read_recorded
from .sittings import Sitting
from .swapping import swap_tree

OTHERWISE = "The game would have gone otherwise from there, so the recording can show no more."


@dataclass(frozen=True)
class Replayed:
    """`result` is the new match's, as far as it went. `unrecorded` says what a tree asked that its
    game never was."""

    result: dict[str, Any]
    difference: Difference | None
    unrecorded: str | None = None


def run_again(trace: Trace, words: Vocabulary, edited: Tree | None, new_trace: Path) -> Replayed:
    """Stops after the first tick on which a companion decides otherwise."""
    if not trace.about("setup"):
        return play_back(Playback(Sitting(trace, words, edited), new_trace), trace)
    recorded = read_recorded(trace, words, edited)
    if edited is None:
        return _check_world(run_match(recorded, trace, new_trace), trace, new_trace)
    return run_match(swap_tree(recorded, trace, edited), trace, new_trace)


def run_match(recorded: Recorded, trace: Trace, new_trace: Path) -> Replayed:
    decided = decisions_by_tick(trace)
    try:
        match = Match(recorded.setup, new_trace, headless=True)
    except SaveError as error:
        cause = f"this trace begins at a load, and {error.cause}"
        raise TraceError(trace.path, cause, error.hint) from None
    with match:
        difference = None
        while difference is None and not match.over:
            tick = match.ticks
            _step(match, recorded.inputs.get(tick, ()), trace)
            difference = compare(tick, decided.get(tick, {}), decisions(match.runtime.last_notes))
    return Replayed(match.result(), difference or first_difference(trace.path, new_trace))


def play_back(playback: Playback, trace: Trace) -> Replayed:
    """For a game with its own loop. It closes `playback`, which must have a trace."""
    decided, difference, unrecorded = decisions_by_tick(trace), None, None
    new_trace = playback.runtime.writer.path  # pyright: ignore[reportOptionalMemberAccess]
    with playback:
        while difference is None and not playback.over:
            was = decided.get(tick := playback.ticks, {})
            playback.step()
            difference = compare(tick, was, decisions(playback.runtime.last_notes))
            if playback.unanswered:
                agent, question = playback.unanswered
                difference = Difference(
                    tick, agent, phrases(was.get(agent or "", [])), f"asks {question}"
                )
                unrecorded = (
                    f"The game was not asked {question} on this tick, so that was not recorded."
                    " To record it, play the game once with this tree."
                )
    result = {"ticks": playback.ticks, "outcome": None, "score": None, "digest": None}
    return Replayed(result, difference or first_difference(trace.path, new_trace), unrecorded)


def _step(match: Match, inputs: Sequence[Input], trace: Trace) -> None:
    try:
        match.step(inputs)
    except Exception as error:
        # An input that one of Pardner's own games can't read was not written by that game.
        if not inputs or users_frames(error):
            raise
        with trace.reading():
            raise


def _check_world(replayed: Replayed, trace: Trace, new_trace: Path) -> Replayed:
    """With the same trees the world must be the same too, and may have parted earlier."""
    result, difference = replayed.result, replayed.difference
    with Trace(new_trace) as new, trace.reading():
        tick = _first_different_scene(trace, new)
        recorded = trace.about("result")
        if tick is not None and (difference is None or tick < difference.tick):
            difference = Difference(tick, None, "looks as recorded", "looks different")
        elif difference is None and recorded and recorded["digest"] != result["digest"]:
            last = max(result["ticks"] - 1, 0)
            difference = Difference(last, None, _ending(recorded), _ending(result))
    return replace(replayed, difference=difference)


def _first_different_scene(old: Trace, new: Trace) -> int | None:
    ticks = min(old.ticks, new.ticks)
    changes = [
        (entry for _, entries in trace.chunks("scenes") for entry in entries if entry[0] < ticks)
        for trace in (old, new)
    ]
    for pair in itertools.zip_longest(*changes):
        if pair[0] != pair[1]:
            return min(entry[0] for entry in pair if entry)
    return None


def _ending(result: dict[str, Any]) -> str:
    return f"ends {result['outcome']} with score {result['score']}, digest {result['digest']}"
