"""One companion's part in a trace, and putting its explanations together for a tick."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from . import accounts
from .blockers import blocker
from .outcomes import outcome
from .pattern import RUNNING, Pattern
from .pieces import Blocker, Line, Outcome, Piece, Series, Slot
from .slots import Slots


class Biography:
    """`patterns` holds None while the companion is not in the party."""

    def __init__(self, name: str, index: int, slots: Slots, ticks: int) -> None:
        self.name, self.index, self.slots = name, index, slots
        self.patterns: Series[Pattern | None] = Series()
        self._ticks = ticks

    def spans(self) -> Iterator[tuple[range, Pattern]]:
        starts = pairwise([*self.patterns.ticks, self._ticks])
        for (first, end), pattern in zip(starts, self.patterns.values, strict=False):
            if pattern is not None:
                yield range(first, end), pattern

    def coverage(self) -> dict[str, Counter[str]]:
        """On how many ticks each node had each status. By path, which outlasts a reload."""
        lengths: Counter[Pattern] = Counter()
        for ticks, pattern in self.spans():
            lengths[pattern] += len(ticks)
        counts: dict[str, Counter[str]] = {}
        for pattern, length in lengths.items():
            for node, status in pattern.statuses.items():
                counts.setdefault(pattern.outline.nodes[node]["path"], Counter())[status] += length
        return counts

    def stop(self, node: int, tick: int) -> int:
        """The first tick after the run that a node has under way on `tick`."""
        ticks, patterns = self.patterns.ticks, self.patterns.values
        for position in range(max(self.patterns.position(tick), 0), len(ticks)):
            pattern = patterns[position]
            if pattern is None or pattern.statuses.get(node) != RUNNING:
                return max(ticks[position], tick) + 1
        return self._ticks

    def absence(self, tick: int) -> tuple[Line, ...]:
        """What is said of a tick on which it is not in the party."""
        starts = [ticks.start for ticks, _ in self.spans()]
        joins = next((start for start in starts if start > tick), None)
        return accounts.of_absence(self.name, any(start <= tick for start in starts), joins)

    def lines(self, tick: int, node: int | None = None) -> list[Line]:
        """The viewer's explain.js mirrors this and `_expand`; a browser test holds them equal."""
        pattern = self.patterns.at(tick)
        if pattern is None:
            return list(self.absence(tick))
        if node is None:
            piece = accounts.of_tick(pattern, self.name)
        else:
            status = pattern.statuses.get(node, accounts.NOT_REACHED)
            piece = accounts.of_node(pattern.outline, node, status)
        lines = [*self._expand(piece, pattern, tick, 0, None), Line("heading")]
        return [line for line, below in pairwise(lines) if not line.kind == below.kind == "heading"]

    def _expand(
        self, piece: Piece, pattern: Pattern, tick: int, depth: int, recalled: int | None
    ) -> Iterator[Line]:
        for item in piece:
            deeper = depth + item.depth
            match item:
                case Line():
                    yield item._replace(
                        depth=deeper, tick=recalled if item.tick is None else item.tick
                    )
                case Slot():
                    yield from self._expand(self.slots.at(item, tick), pattern, tick, deeper, None)
                case Blocker(node):
                    lineage = pattern.outline.lineage(node)
                    top = next(each for each in lineage if each not in pattern.statuses)
                    reason = blocker(pattern, top, for_descendant=top != node)
                    yield from self._expand(reason, pattern, tick, deeper, None)
                case Outcome(node) if last := self._last_reached(node, pattern, tick):
                    then, when = last
                    since = recalled if when == tick else when
                    yield from self._expand(outcome(then, node), then, when, deeper, since)

    def _last_reached(self, node: int, now: Pattern, tick: int) -> tuple[Pattern, int] | None:
        for position in range(self.patterns.position(tick), -1, -1):
            pattern = self.patterns.values[position]
            if pattern is None or pattern.outline is not now.outline:
                break
            if node in pattern.statuses:
                return pattern, tick
            tick = self.patterns.ticks[position] - 1
        return None
