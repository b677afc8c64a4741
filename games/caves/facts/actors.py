"""Facts about people, and about the zombies and spawners that they have seen."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import TYPE_CHECKING, Any

from ....engine.contract import Place
from ..actions import KNOCK
from ..kinds import ActionName, ZombieKind
from ..world.escapes import blows_reaching

if TYPE_CHECKING:
    from ..world.expedition import Expedition
    from ..world.people import Person


@dataclass(frozen=True)
class ZombieFacts:
    _expedition: Any = field(compare=False)
    _zombie: Any

    def __repr__(self) -> str:
        return f"{self._zombie.kind} {self._zombie.id}"

    @property
    def place(self) -> Place | None:
        """Where it is; absent once it is dead or out of sight."""
        return Place(*self._zombie.at) if self._zombie.in_sight else None

    @property
    def kind(self) -> ZombieKind:
        """Shamblers are common, runners quick and frail, brutes slow and strong."""
        return self._zombie.kind

    @property
    def health(self) -> float | None:
        """Its share of full health, while it is in sight."""
        return self._zombie.health / self._zombie.full_health if self._zombie.in_sight else None

    @property
    def blow_in(self) -> float | None:
        """Seconds until its blow lands, while its arms are raised and it is in sight."""
        lands_at = self._zombie.lands_at if self._zombie.in_sight else None
        return None if lands_at is None else -self._expedition.since(lands_at)


@dataclass(frozen=True)
class SpawnerFacts:
    _chart: Any = field(compare=False)
    _tile: tuple[int, int]

    def __repr__(self) -> str:
        return f"spawner at {self._tile}"

    @property
    def place(self) -> Place | None:
        """Where it stands; absent once it is destroyed."""
        return Place(*self._tile) if self._tile in self._chart.by_kind["spawner"] else None

    @property
    def health(self) -> float | None:
        """Its share of full health when it was last seen."""
        return self._chart.things[self._tile].share if self.place else None


class PersonFacts:
    def __init__(self, expedition: Expedition, person: Person) -> None:
        self._expedition, self._person = expedition, person

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and other._person is self._person

    def __hash__(self) -> int:
        return self._person.number

    def __repr__(self) -> str:
        return self._person.name

    @property
    def place(self) -> Place | None:
        """Where they stand; absent once they are dead."""
        return Place(*self._person.at) if self._person.alive else None

    @property
    def health(self) -> float:
        """Their share of full health, from 0 to 1."""
        return self._person.share

    @property
    def action(self) -> ActionName | None:
        """The job that they are on, if any."""
        return "move" if self._person.action == KNOCK else self._person.action

    @property
    def zombies_near(self) -> int:
        """How many zombies are in sight within five tiles of them; 0 once they are dead."""
        near, person = self._expedition.balance.habits.near, self._person
        return len(self._expedition.zombies_within(near, person.at)) if person.alive else 0


class PlayerFacts(PersonFacts):
    @property
    def gone(self) -> bool:
        """The player is dead."""
        return not self._person.alive

    @property
    def still_for(self) -> float:
        """Seconds since the player last took a step."""
        return self._expedition.since(self._person.moved_at)


class MyFacts(PersonFacts):
    """Distances are as the crow flies, and absent when the party knows of no such thing."""

    @property
    def hurt_ago(self) -> float | None:
        """Seconds since a zombie last hit me."""
        hurt_at = self._person.hurt_at
        return None if hurt_at is None else self._expedition.since(hurt_at)

    @property
    def blow_coming(self) -> bool:
        """A zombie in sight has raised its arms, and I am within its reach."""
        return bool(blows_reaching(self._expedition, self._person.at))

    @property
    def last_action(self) -> ActionName | None:
        """The last action that I finished."""
        return self._person.last_action

    @property
    def centre_distance(self) -> float:
        """Tiles to the party's centre: the player, while the player lives."""
        return math.dist(self._person.at, self._expedition.centre.at)

    @property
    def zombie_distance(self) -> float | None:
        """Tiles to the nearest zombie in sight; absent if there is none."""
        return self._least([zombie.at for zombie in self._expedition.chart.zombies])

    @property
    def spawner_distance(self) -> float | None:
        """Tiles to the nearest known spawner; absent if there is none."""
        return self._least(self._expedition.chart.by_kind["spawner"])

    @property
    def tree_distance(self) -> float | None:
        """Tiles to the nearest known tree; absent if there is none."""
        return self._least(self._expedition.chart.by_kind["tree"])

    @property
    def mine_distance(self) -> float | None:
        """Tiles to the nearest known mine; absent if there is none."""
        return self._least(self._expedition.chart.by_kind["mine"])

    @property
    def tower_distance(self) -> float | None:
        """Tiles to the nearest tower; absent if there is none."""
        return self._least(self._expedition.chart.by_kind["tower"])

    @property
    def choke_distance(self) -> float | None:
        """Tiles to the nearest known choke point; absent if there is none."""
        return self._least(span[0] for span in self._expedition.chart.chokes)

    @property
    def frontier_distance(self) -> float | None:
        """Tiles to the nearest floor that borders on the unseen; absent if there is none."""
        return self._least(self._expedition.chart.frontier)

    def _least(self, points: Iterable[Sequence[float]]) -> float | None:
        return min(map(math.dist, repeat(self._person.at), points), default=None)
