"""A party's clock, and all that is written down about its run. None of it steers a companion."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from typing import Any

from ...engine.clock import Clock
from ...engine.expressions import Fault
from ...engine.notes import Note
from ...engine.reading import Problem, Spot, printable
from .action_log import ActionLog
from .tally import Tally

_log = logging.getLogger("pardner")


class Journal:
    """`notes` gathers this tick's entries for the trace, and is None if there is no trace."""

    def __init__(self, clock: Clock, traced: bool) -> None:
        self.clock = clock
        self.notes: list[dict[str, Any]] | None = [] if traced else None
        self.faults: dict[Spot, Problem] = {}
        self.tally = Tally(clock)
        # Only a match has a digest.
        self.actions: ActionLog | None = None
        self._warned: set[str] = set()

    def witness(self, actor: str | None, action: Mapping[str, Any]) -> None:
        """Fold an action into the run's digest."""
        if self.actions is not None:
            self.actions.add(ascii((self.clock.tick, actor, action)).encode())

    def note(self, note: Note, agent: str | None = None) -> None:
        if self.notes is not None:
            self.notes.append(note.record(self.clock.tick, agent))

    def report(self, fault: Fault) -> None:
        """Tell the designer of a fault, once for each place in a file."""
        if fault.spot not in self.faults:
            message = f"{fault.message}, on tick {self.clock.tick}"
            hint = "the node fails whenever this happens, and the game goes on"
            self.faults[fault.spot] = problem = fault.spot.problem("fault", message, hint)
            _log.warning("%s", problem)

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            _log.warning("warning: %s", printable(message))
