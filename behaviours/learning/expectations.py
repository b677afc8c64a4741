"""What the player has done lately, and is likely to do next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from ...engine.clock import Clock
from ...learners import Bans, Trainer
from .learner_pool import LearnerPool

RECENT = 20


class Expectations:
    running_state = ("_done_at",)

    def __init__(self, clock: Clock, pool: LearnerPool, bans: Bans) -> None:
        self._clock, self._pool, self._bans = clock, pool, bans
        self.start_again()

    def start_again(self) -> None:
        self._done_at: dict[str, int] = {}
        self._counted: object = None
        self._shares: dict[str, float] = {}
        self._chances: dict[Trainer, Mapping[str, float]] = {}

    def saw(self, action: str, tick: int) -> None:
        self._done_at[action] = max(tick, self._done_at.get(action, tick))

    def look(self) -> None:
        """The player's facts may have changed."""
        if self._chances:
            self._chances = {}

    def since(self, action: str) -> float | None:
        tick, clock = self._done_at.get(action), self._clock
        return None if tick is None else (clock.tick - tick) / clock.ticks_per_second

    def share(self, action: str) -> float:
        history = self._pool.history
        if self._counted != history.revision:
            recent = Counter(row.action for row in list(history)[-RECENT:])
            self._counted = history.revision
            self._shares = {name: count / recent.total() for name, count in recent.items()}
        return self._shares.get(action, 0.0)

    def chances(
        self, trainer: Trainer, state: Callable[[], Mapping[str, Any]]
    ) -> Mapping[str, float]:
        """Of each action being the player's next; empty until something is learned. The model is
        asked once a tick, however many guards and companions want to know."""
        if trainer not in self._chances:
            ranked = trainer.rank(state(), self._pool.player_recent.actions).choices
            # What companions may never do is left out of the model, but the player still does it.
            banned = {each: self.share(each) for each in self._bans.permanent}
            rest = 1 - sum(banned.values())
            chances = {action: share * rest for action, share in ranked}
            self._chances[trainer] = chances | {a: share for a, share in banned.items() if share}
        return self._chances[trainer]
