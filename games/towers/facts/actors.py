"""Facts about the workers and the enemies."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ....engine.contract import Place
from ..kinds import ActionName, EnemyKind, SectorName, Speciality

if TYPE_CHECKING:
    from ..world.enemies import Enemy
    from ..world.people import Person
    from ..world.world import World


class EnemyFacts:
    def __init__(self, enemy: Enemy) -> None:
        self._enemy = enemy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EnemyFacts) and other._enemy is self._enemy

    def __hash__(self) -> int:
        return self._enemy.id

    def __repr__(self) -> str:
        return f"{self._enemy.kind} {self._enemy.id}"

    @property
    def place(self) -> Place | None:
        """Where it is; absent once it is dead or in the town."""
        return Place(self._enemy.x, self._enemy.y) if self._enemy.alive else None

    @property
    def kind(self) -> EnemyKind:
        """Which of the seven kinds it is."""
        return self._enemy.kind

    @property
    def health(self) -> float:
        """Its share of full health, from 0 to 1."""
        return self._enemy.share


class PersonFacts:
    def __init__(self, world: World, person: Person) -> None:
        self._world, self._person = world, person

    def __repr__(self) -> str:
        return self._person.name

    @property
    def place(self) -> Place | None:
        """Where they stand; absent once they are gone for good."""
        return None if self._person.gone else Place(self._person.x, self._person.y)

    @property
    def health(self) -> float:
        """Their share of full health, from 0 to 1."""
        return self._person.share

    @property
    def down(self) -> bool:
        """Knocked out, and unable to act until they wake at the spring."""
        return self._person.down_for > 0

    @property
    def last_action(self) -> ActionName | None:
        """The last action that they finished."""
        return self._person.last_action

    @property
    def last_site(self) -> Place | None:
        """The last building that they worked on."""
        tile = self._person.last_site
        return tile and Place(*tile)

    @property
    def idle_for(self) -> float:
        """Seconds since they last had a job on a building; 0 while they have one."""
        return self._world.time - self._person.worked_at


class PlayerFacts(PersonFacts):
    @property
    def gone(self) -> bool:
        """The player has died for good."""
        return self._person.gone

    @property
    def obstacles(self) -> int:
        """How many of the player's walls and trenches stand."""
        standing = self._world.buildings.values()
        return sum(each.builder == self._person.name and not each.gun for each in standing)

    @property
    def savings(self) -> int:
        """The gold that the player has mined, less what they have spent since."""
        return min(self._world.purse.player_savings, self._world.gold)

    @property
    def spending(self) -> float:
        """The player's share of about the last thousand gold that was spent."""
        return self._world.purse.player_spending

    @property
    def action(self) -> ActionName | None:
        """What the player is doing now."""
        return self._person.task and self._person.task.action


class MyFacts(PersonFacts):
    @property
    def x(self) -> int:
        """My column, from 0 on the left."""
        return self._person.tile[0]

    @property
    def y(self) -> int:
        """My row, from 0 at the top."""
        return self._person.tile[1]

    @property
    def sector(self) -> SectorName:
        """The sector that I am in."""
        return self._world.board.counts.sector_of(self._person.tile)

    @property
    def action_before_last(self) -> ActionName | None:
        """The action that I finished before the last one."""
        return self._person.action_before_last

    @property
    def last_site_health(self) -> float | None:
        """The share of full health of the last building that I worked on, if it stands."""
        tile = self._person.last_site
        building = tile and self._world.buildings.get(tile)
        return building and building.share

    @property
    def last_site_speciality(self) -> Speciality | None:
        """The speciality of the last building that I worked on, if it is a tower."""
        tile = self._person.last_site
        building = tile and self._world.buildings.get(tile)
        return building.speciality if building and building.gun else None

    @property
    def enemy_distance(self) -> float | None:
        """Tiles to the nearest enemy, as the crow flies; absent if there is none."""
        here = (self._person.x, self._person.y)
        distances = (math.dist(here, (enemy.x, enemy.y)) for enemy in self._world.enemies)
        return min(distances, default=None)

    @property
    def hurt_ago(self) -> float | None:
        """Seconds since an enemy last hit me."""
        hurt_at = self._person.hurt_at
        return None if hurt_at is None else self._world.time - hurt_at
