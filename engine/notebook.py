"""What one companion's nodes have told the trace. Nothing here changes how they run."""

from __future__ import annotations

import math
from typing import Any

from .clock import Clock


class Notebook:
    def __init__(self, notes: list[dict[str, Any]], clock: Clock) -> None:
        self.notes, self._clock = notes, clock
        # Each guard's result when it last recorded what it saw. One that is not here records again.
        self.witnessed: dict[Any, bool] = {}
        # Each node's last query, whole, with its tick and action: for a tool that is watching.
        self.queries: dict[int, tuple[int, str | None, Any]] = {}
        self._told: dict[object, tuple[object, float]] = {}

    def is_news(self, node: object, gist: object, for_seconds: float | None = None) -> bool:
        """Whether this is not what the node last told, or it told that `for_seconds` ago."""
        if not self.is_due(node, gist):
            return False
        self._told[node] = (gist, self._clock.after(for_seconds) if for_seconds else math.inf)
        return True

    def is_due(self, node: object, gist: object) -> bool:
        """The same, without counting as told."""
        told = self._told.get(node)
        return told is None or told[0] != gist or self._clock.tick >= told[1]
