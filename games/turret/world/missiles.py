"""Bullets and shells in flight."""

import math
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..kinds import TICK
from .board import Point
from .enemies import Enemy
from .people import Person
from .walking import SLACK, Walker

Owner = TypeVar("Owner", bound=Walker)
# A shell's blast is given this much room by anybody who is getting out of its way.
_SHELL_BERTH = 0.4


@dataclass(slots=True)
class Bullet(Generic[Owner]):
    """`reach` is how far it can fly before a wall or its range ends it."""

    id: int
    owner: Owner
    start: Point
    angle: float
    speed: float
    reach: float
    flown: float = 0
    heading: Point = field(init=False)

    def __post_init__(self) -> None:
        self.heading = math.cos(self.angle), math.sin(self.angle)

    @property
    def at(self) -> Point:
        (x, y), (across, down) = self.start, self.heading
        return x + across * self.flown, y + down * self.flown

    def will_touch(self, walker: Walker, radius: float) -> bool:
        """Whether this tick's stretch of its flight comes within `radius` of `walker`."""
        x, y, (across, down) = walker.x - self.start[0], walker.y - self.start[1], self.heading
        if abs(x * down - y * across) > radius + SLACK:  # most pass well to one side
            return False
        along = min(
            max(x * across + y * down, self.flown), self.flown + self.speed * TICK, self.reach
        )
        return math.hypot(x - across * along, y - down * along) <= radius

    def fly(self) -> bool:
        """Whether it is still in the air after this tick."""
        self.flown = min(self.flown + self.speed * TICK, self.reach)
        return self.flown < self.reach


@dataclass(frozen=True, slots=True)
class Shell:
    id: int
    owner: Enemy
    start: Point
    end: Point
    lands_at: float


class Missiles:
    def __init__(self, shell_radius: float) -> None:
        self._reach = shell_radius + _SHELL_BERTH
        self.clear()

    def clear(self) -> None:
        self.ours: list[Bullet[Person]] = []
        self.theirs: list[Bullet[Enemy]] = []
        self.shells: list[Shell] = []

    def will_shell(self, point: Point) -> bool:
        return any(math.dist(shell.end, point) < self._reach for shell in self.shells)
