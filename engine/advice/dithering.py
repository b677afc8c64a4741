"""Notices, as a tree runs, one branch cutting another short again and again."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..nodes import Node

# So many interruptions, each this soon after the last, look like indecision to a player.
TIMES = 5
SECONDS_APART = 0.5


class DitherWatch:
    def __init__(self) -> None:
        self._branches: set[Node] = set()
        self._times = 0
        self._expires = -1

    def interrupted(self, branch: Node, by: Node) -> None:
        context, pair = branch.context, {branch, by}
        is_again = pair == self._branches and context.clock.tick <= self._expires
        self._times = self._times + 1 if is_again else 1
        self._branches, self._expires = pair, context.clock.after(SECONDS_APART)
        if self._times == TIMES:
            higher, lower = sorted((branch.spec, by.spec), key=lambda spec: spec.index)
            context.dithered.setdefault((higher, lower), (context.name, context.clock.tick))
