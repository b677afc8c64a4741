"""How closely companions follow the player, in what they do and where."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...engine.contract import Job
from ...games.kit.level import bounds_of
from ...games.kit.match import Match

# Places are compared in squares, this many to the map's longest side.
SQUARES_ACROSS = 8
# An action, and its place.
Deed = tuple[str, Sequence[float] | None]


def overlap(these: Mapping[Any, int], those: Mapping[Any, int]) -> float | None:
    """The share that two tallies have in common: 1 minus their total variation distance."""
    ours, theirs = sum(these.values()), sum(those.values())
    if not ours or not theirs:
        return None
    return sum(min(count / ours, those.get(key, 0) / theirs) for key, count in these.items())


class Tally:
    """What one side has started. Work is any action whose place is learned.

    Another action, such as waiting, counts once for each unbroken stretch: how often it starts
    again says more about the length of its job than about the actor.
    """

    def __init__(self, match: Match, deeds: Iterable[Deed] = ()) -> None:
        self._actions = match.game.actions
        self._side = max(bounds_of(match.level).size) / SQUARES_ACROSS
        self._last: dict[str, str] = {}
        self.every: Counter[str] = Counter()
        self.actions: Counter[str] = Counter()
        self.work: Counter[str] = Counter()
        self.squares: Counter[tuple[float, ...]] = Counter()
        for deed in deeds:
            self.add("", *deed)

    def add(self, actor: str, action: str, place: Sequence[float] | None) -> None:
        declared = self._actions[action]
        is_work = declared.place and declared.learn_place
        if is_work or self._last.get(actor) != action:
            self.actions[action] += 1
        self._last[actor] = action
        self.every[action] += 1
        if is_work:
            self.work[action] += 1
            if place is not None:
                self.squares[tuple(each // self._side for each in place)] += 1


class Closeness:
    """Call `look` after each step of the match."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._current: list[object] = []
        self._started: list[tuple[Job, Deed]] = []
        self.companions = Tally(match)

    def look(self) -> None:
        current = []
        for agent in self._match.runtime.agents:
            for order in agent.channels.holders.values():
                current.append(order)
                if isinstance(order.outcome, Job) and order not in self._current:
                    deed = (order.intent.action, order.intent.place)
                    self.companions.add(agent.name or "", *deed)
                    self._started.append((order.outcome, deed))
        self._current = current

    @property
    def finished(self) -> list[Deed]:
        """What the companions have seen through."""
        return [deed for job, deed in self._started if job.status == "success"]

    @property
    def shown(self) -> list[Deed]:
        """What the player has done."""
        return [(each.action, each.place) for each in self._match.party.history]

    def measures(self) -> dict[str, float | None]:
        """Each is from 0 to 1, or None if either side did nothing of that kind."""
        player, companions = Tally(self._match, self.shown), self.companions
        return {
            "action_overlap": overlap(player.actions, companions.actions),
            "work_overlap": overlap(player.work, companions.work),
            "place_overlap": overlap(player.squares, companions.squares),
        }
