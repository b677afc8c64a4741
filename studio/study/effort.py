"""What companions get done, and how long they stand about, by what their game declares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from typing import Any

from ...behaviours.party.agent import Agent
from ...engine.contract import Job
from ...games.kit.match import Match
from .closeness import Closeness, Deed, Tally, overlap


class Effort:
    """Call `look` after each step of the match."""

    def __init__(self, match: Match) -> None:
        self._match, playable = match, match.playable
        self._work = (*playable.working, *playable.repairing, *playable.building)
        self._has_company = False
        self._ticks: Counter[str] = Counter()
        # For each idle companion: when it last looked for work, and whether there was any.
        self._looked: dict[Agent, tuple[int, bool]] = {}

    def look(self) -> None:
        idling = self._match.playable.idling
        for agent in self._match.runtime.agents if self._work else ():
            self._has_company = True
            orders = agent.channels.holders.values()
            if any(isinstance(o.outcome, Job) and o.intent.action not in idling for o in orders):
                self._ticks["busy"] += 1
                self._looked.pop(agent, None)
            elif self._has_work(agent):
                self._ticks["idle"] += 1

    def measures(self, closeness: Closeness) -> dict[str, float | None]:
        """Each is None if the game does not declare what it needs."""
        playable, time = self._match.playable, self._ticks.total()
        built = Tally(self._match, _only(playable.building, closeness.finished))
        by_player = Tally(self._match, _only(playable.building, closeness.shown))
        repairs = _only(playable.repairing, closeness.finished)
        return {
            "building_overlap": self._following(by_player.every, built.every),
            "building_place_overlap": self._following(by_player.squares, built.squares),
            "buildings": built.every.total() if playable.building else None,
            "repairs": len(repairs) if playable.repairing else None,
            "idle_share": self._ticks["idle"] / time if time else None,
        }

    def _following(self, players: Counter[Any], companions: Counter[Any]) -> float | None:
        """To build nothing is 0: leaving such a match out would flatter the companions."""
        return (overlap(players, companions) or 0.0) if players and self._has_company else None

    def _has_work(self, agent: Agent) -> bool:
        """Asking the game is dear, so an answer stands for a second."""
        now, last = self._match.ticks, self._looked.get(agent)
        if last is None or now - last[0] >= self._match.game.ticks_per_second:
            last = self._looked[agent] = (
                now,
                any(self._can_do(agent, each) for each in self._work),
            )
        return last[1]

    def _can_do(self, agent: Agent, action: str) -> bool:
        if self._match.runtime.requests.bans.reason(action, self._match.ticks):
            return False
        if not self._match.game.actions[action].place:
            return True
        return next(iter(agent.body.places(action, None)), None) is not None


def _only(actions: Container[str], deeds: Sequence[Deed]) -> list[Deed]:
    return [deed for deed in deeds if deed[0] in actions]
