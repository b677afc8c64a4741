"""The people, the zombies and the things that stand in the cave."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ....engine.contract import Intent, Job
from ...kit.grid import Tile, tile_of
from ..balance import ZombieStats
from ..kinds import ThingKind, ZombieKind

Point = tuple[float, float]
BUILDINGS = ("tower", "wall")


@dataclass(eq=False, slots=True)
class Thing:
    """`ready_at` is the tick of a tower's next shot. `dweller` has yet to come out of a house."""

    kind: ThingKind
    tile: Tile
    health: float
    full_health: float
    ready_at: int = 0
    dweller: str = ""


@dataclass(eq=False, slots=True)
class Zombie:
    """It has `tile` to itself, and stands there or is on its way. `lands_at` times its blow."""

    id: int
    kind: ZombieKind
    stats: ZombieStats
    at: Point
    tile: Tile
    home: Tile
    health: float
    full_health: float
    raiding: bool = False
    hunting: bool = False
    in_sight: bool = False
    facing: float = 0.0
    ready_at: int = 0
    dozes_until: int = 0
    lands_at: int | None = None
    victim: Person | Thing | None = None


class Task(Job):
    """A job on `tile`, or after a `quarry` that moves. `goes_on` is set if it ends with more of
    the same to do."""

    def __init__(self, intent: Intent, tile: Tile, quarry: Any, tick: int) -> None:
        super().__init__(intent)
        self.action, self.tile, self.quarry = intent.action, tile, quarry
        self.started_at = tick
        self.progress = 0.0
        self.goes_on = False


@dataclass(eq=False, slots=True)
class Person:
    """The player is number 0. `route` is the way to `bound_for`, with the next point last."""

    name: str
    number: int
    at: Point
    health: float
    full_health: float
    facing: float = 0.0
    task: Task | None = None
    last_action: Any = None
    hurt_at: int | None = None
    struck_at: int | None = None
    moved_at: int = 0
    route: list[Point] = field(default_factory=list)
    bound_for: Tile | None = None
    replans_at: int = 0

    @property
    def is_player(self) -> bool:
        return self.number == 0

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def share(self) -> float:
        return self.health / self.full_health

    @property
    def tile(self) -> Tile:
        return tile_of(self.at)

    @property
    def action(self) -> Any:
        return self.task.action if self.task and self.task.running else None
