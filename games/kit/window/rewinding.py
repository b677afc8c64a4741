"""Takes a match back to an earlier tick, from the nearest snapshot and the inputs since."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ....engine.contract import Input
from ....engine.saving import SaveError
from ....engine.trace.format import CHUNK_TICKS
from ..match import Match

# Whole chunks, so that the trace can keep all that comes before a snapshot.
SNAPSHOT_TICKS = 3 * CHUNK_TICKS
_MOST_SNAPSHOTS = 100


class Past:
    """A snapshot is good only for the trees that it was taken with, so a reload drops them all."""

    def __init__(self, match: Match) -> None:
        self._match, self._start = match, match.ticks
        self._trees = dict(match.runtime.trees)
        self._snapshots: dict[int, Mapping[str, Any]] = {}
        self._half_made: dict[int, Callable[[], Mapping[str, Any]]] = {}
        self._can_save = match.playable.saving is not None
        self.inputs: dict[int, list[Input]] = {}
        match.runtime.profile.allow_rewinding()

    def keep_up(self) -> None:
        """Call it before each tick."""
        while self.get_ahead():
            pass

    def get_ahead(self) -> bool:
        """Do half of the snapshot that is due, as the whole can take a frame. False if none is."""
        match, tick = self._match, self._match.ticks
        if self._trees != match.runtime.trees:
            self._trees, self._snapshots = dict(match.runtime.trees), {}
        if (tick - self._start) % SNAPSHOT_TICKS or tick in self._snapshots or not self._can_save:
            return False
        try:
            if finish := self._half_made.pop(tick, None):
                self._snapshots[tick] = finish()
            else:
                self._half_made = {tick: match.begin_save(is_whole=True)}
        except SaveError:
            self._can_save = False
        if len(self._snapshots) > _MOST_SNAPSHOTS:
            for old in list(self._snapshots)[1 : _MOST_SNAPSHOTS // 2 : 2]:
                del self._snapshots[old]
        return True

    def go_to_snapshot(self, ticks: int) -> bool:
        """The latest that is no later than `ticks`, or else the start. False if there is none."""
        self.keep_up()
        ticks = max(ticks, self._start)
        self._snapshots = {tick: each for tick, each in self._snapshots.items() if tick <= ticks}
        if self._snapshots:
            self._match.rewind_to(self._snapshots[max(self._snapshots)])
        return bool(self._snapshots)

    def play(self, inputs: Mapping[int, list[Input]], ticks: int) -> None:
        match, self.inputs = self._match, {k: each for k, each in inputs.items() if k < ticks}
        while match.ticks < ticks and not match.over:
            self.keep_up()
            match.step(self.inputs.get(match.ticks, []))
