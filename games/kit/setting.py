"""The part of a world that everything in it may use: the level, the party and the time."""

from collections.abc import Sequence
from typing import Generic

from ...engine.contract import Effect
from .clock import Clock
from .level import LevelType
from .playable import Stage


class Setting(Clock, Generic[LevelType]):
    """`effects` are this tick's, for the scene."""

    def __init__(self, stage: Stage[LevelType], ticks_per_second: int) -> None:
        super().__init__(ticks_per_second)
        self.level, self.party = stage.level, stage.party
        self.effects: list[Effect] = []
        self._last_id = 0

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def show(
        self, kind: str, at: Sequence[float], to: Sequence[float] | None = None, text: str = ""
    ) -> None:
        to_x, to_y = to or (None, None)
        self.effects.append(Effect(kind, at[0], at[1], to_x, to_y, text))
