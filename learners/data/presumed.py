"""Habits that stand in for a player's until there are enough of those."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .history import Demonstration, History, Snapshot

# Each of the player's demonstrations retires some, and after so many none is left.
_KEPT_SHARE = 0.7
_ALL_RETIRED = 40


class Lessons(History):
    """What learners are shown of `history`: first the presumed habits that are left, and then its
    own. Those have negative ids, and are never part of `history` itself."""

    def __init__(self, history: History) -> None:
        super().__init__(None)
        self._history = history
        self._presumed: list[Demonstration] = []
        self.presumptions = 0

    def presume(self, habits: Iterable[Demonstration]) -> None:
        rows, pack = list(habits), self._history._layout.pack
        self._presumed = [
            replace(
                row,
                id=at - len(rows) - 1,
                state=pack(row.state.unpack()),
                episode=f"presumed {row.episode}",
            )
            for at, row in enumerate(rows)
        ]
        self.presumptions += 1

    @property
    def presumed(self) -> list[Demonstration]:
        """Those that are left, spread evenly over all."""
        count, seen = len(self._presumed), len(self._history)
        if seen >= _ALL_RETIRED:
            return []
        kept = min(count, math.ceil(max(count * _KEPT_SHARE**seen, (_ALL_RETIRED - seen) / 2)))
        return [self._presumed[at * count // kept] for at in range(kept)]

    def snapshot(self) -> Snapshot:
        own = self._history.snapshot()
        return replace(own, demonstrations=(*self.presumed, *own.demonstrations))

    @property
    def revision(self) -> tuple[int, int]:
        added, held = self._history.revision
        return added + self.presumptions, held

    @property
    def last(self) -> Demonstration | None:
        return self._history.last

    def __len__(self) -> int:
        return len(self.presumed) + len(self._history)

    def __iter__(self) -> Iterator[Demonstration]:
        return iter((*self.presumed, *self._history))
