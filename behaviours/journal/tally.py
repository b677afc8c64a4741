"""Counts what the warnings about a run rest on."""

from __future__ import annotations

from collections import Counter

from ...engine.clock import Clock
from ...engine.nodes import Node, NodeSpec

# So many interruptions, each this soon after the last, look like indecision to a player.
_DITHERS = 5
_DITHER_SECONDS = 0.5
_SPIN_SECONDS = 20
# Who it first happened to, and on which tick.
Occasion = tuple[str | None, int]


class Tally:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # For each learned leaf: how often it was asked, had too little to go on, and was obeyed.
        self.asked: Counter[NodeSpec] = Counter()
        self.short: Counter[NodeSpec] = Counter()
        self.performed: Counter[NodeSpec] = Counter()
        # For each acting leaf: how often it was refused and why, and whether it was ever let start.
        self.refused: dict[NodeSpec, Counter[str]] = {}
        self.started: set[NodeSpec] = set()
        self.dithered: dict[tuple[NodeSpec, NodeSpec], Occasion] = {}
        # The leaf whose refusals set a pair of branches dithering, and the game's reason.
        self.dithered_for: dict[NodeSpec, tuple[NodeSpec, str]] = {}
        self.spun: dict[NodeSpec, Occasion] = {}
        self._swaps: dict[object, tuple[set[Node], int, int]] = {}
        self._last_refused: dict[str | None, tuple[NodeSpec, str, int]] = {}
        self._successes: dict[str | None, range] = {}

    def count_start(self, agent: str | None, leaf: NodeSpec, refusal: str | None) -> None:
        if refusal is None:
            self.started.add(leaf)
        else:
            self.refused.setdefault(leaf, Counter())[refusal] += 1
            self._last_refused[agent] = (leaf, refusal, self._clock.tick)

    def count_swap(self, branch: Node, by: Node) -> None:
        """Notices one branch cutting another short again and again."""
        clock, pair = self._clock, {branch, by}
        before, times, expires = self._swaps.get(by.parent, (None, 0, -1))
        times = times + 1 if pair == before and clock.tick <= expires else 1
        self._swaps[by.parent] = (pair, times, clock.after(_DITHER_SECONDS))
        if times == _DITHERS:
            higher, lower = sorted((branch.spec, by.spec), key=lambda spec: spec.index)
            self.dithered.setdefault((higher, lower), (by.context.name, clock.tick))
            leaf, reason, tick = self._last_refused.get(by.context.name, (None, "", 0))
            if leaf and clock.tick - tick <= clock.after(_DITHER_SECONDS) - clock.tick:
                self.dithered_for.setdefault(higher, (leaf, reason))

    def count_success(self, root: Node) -> None:
        """A root that succeeds on tick after tick never gets to an action."""
        name, tick = root.context.name, self._clock.tick
        run = self._successes.get(name, range(0))
        self._successes[name] = run = range(run.start if run.stop == tick else tick, tick + 1)
        if len(run) == _SPIN_SECONDS * self._clock.ticks_per_second:
            branch = getattr(root, "current_child", None)
            if branch is not None and branch is not root.children[-1]:
                self.spun.setdefault(branch.spec, (name, tick))
