"""Which round it is, and how it stands."""

from ..kinds import RaiderKind
from ..level import Round
from .yard import Yard


class Rounds:
    def __init__(self, world: Yard) -> None:
        self._world, self.count = world, len(world.level.rounds)
        self.number, self.cleared = 1, 0
        self.began = self.spare_seconds = 0.0
        self.coming: list[RaiderKind] = []
        self.cleared_at: float | None = None

    @property
    def settings(self) -> Round:
        return self._world.level.rounds[self.number - 1]

    @property
    def is_cleared(self) -> bool:
        return self.cleared_at is not None

    @property
    def time_left(self) -> float | None:
        if (seconds := self.settings.seconds) is None or self._world.level.script:
            return None
        now = self._world.time if self.cleared_at is None else self.cleared_at
        return max(self.began + seconds - now, 0)
