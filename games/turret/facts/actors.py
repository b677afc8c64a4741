"""Facts about those who fight, on either side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....engine.contract import Place
from ..kinds import EnemyKind, Ring, TurretState

if TYPE_CHECKING:
    from ..world.enemies import Enemy
    from ..world.people import Person
    from ..world.world import World

# "Never" is counted as this many seconds ago, so that a learner has a number to split on.
LONG_AGO = 60.0


class PersonFacts:
    def __init__(self, world: World, person: Person) -> None:
        self._world, self._person = world, person

    @property
    def place(self) -> Place:
        return Place(self._person.x, self._person.y)

    @property
    def health(self) -> float:
        """A share of full health, from 0 to 1."""
        return self._person.share

    @property
    def down(self) -> bool:
        """Knocked out."""
        return not self._person.up

    @property
    def ring(self) -> Ring:
        """Which part of the map this is."""
        return self._world.rings.of[self._person.tile]

    @property
    def has_cover(self) -> bool:
        """On or beside cover."""
        return self._person.has_cover

    @property
    def crouched(self) -> bool:
        """Ducking or sneaking, with cover or without."""
        return self._person.crouched

    @property
    def hidden(self) -> bool:
        """Crouched with cover, and not given away by a shot."""
        return self._person.hidden

    @property
    def moving(self) -> bool:
        """On the move, or was a moment ago."""
        return self._person.moving

    @property
    def has_moved(self) -> bool:
        """Has taken a step, fired or marked a tile since the round began."""
        return self._person.has_moved

    @property
    def still_for(self) -> float:
        """Seconds since the last step, or since the round began."""
        return self._world.time - self._person.moved_at

    @property
    def fired_ago(self) -> float:
        """Seconds since the last shot, up to 60."""
        return min(LONG_AGO, self._world.time - self._person.fired_at)

    @property
    def hit_ago(self) -> float:
        """Seconds since the last wound, up to 60."""
        return min(LONG_AGO, self._world.time - self._person.hit_at)

    @property
    def aimed_at(self) -> bool:
        """The turret is aiming or firing this way."""
        return self._world.turret.threatens(self._person)

    @property
    def under_shell(self) -> bool:
        """A mortar's shell is about to land here."""
        return self._world.missiles.will_shell(self._person.at)

    @property
    def mark(self) -> Place | None:
        """The tile that it has pointed out to the others, while that lasts."""
        mark = self._person.mark
        return mark and Place(*mark)


class EnemyFacts:
    def __init__(self, enemy: Enemy, viewer: Person) -> None:
        self._enemy, self._viewer = enemy, viewer

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EnemyFacts) and other._enemy is self._enemy

    def __hash__(self) -> int:
        return self._enemy.id

    @property
    def place(self) -> Place | None:
        return Place(self._enemy.x, self._enemy.y) if self._enemy.health > 0 else None

    @property
    def kind(self) -> EnemyKind:
        return self._enemy.kind

    @property
    def health(self) -> float:
        """A share of full health, from 0 to 1."""
        return self._enemy.share

    @property
    def distance(self) -> float:
        """Tiles from me, in a straight line."""
        return self._viewer.distance_to(self._enemy)


class TurretBack:
    def __init__(self, world: World) -> None:
        self._world = world

    @property
    def place(self) -> Place | None:
        turret = self._world.turret
        return Place(*turret.back) if turret.health > 0 else None


class TurretFacts:
    def __init__(self, world: World, viewer: Person) -> None:
        self._world, self._viewer = world, viewer

    @property
    def place(self) -> Place:
        """Where it stands, whole or wrecked."""
        return Place(*self._world.board.turret)

    @property
    def state(self) -> TurretState:
        return self._world.turret.state

    @property
    def back(self) -> TurretBack:
        """The ground just behind it. It moves as the turret turns, and a walk to it follows."""
        return TurretBack(self._world)

    @property
    def faces_me(self) -> bool:
        """Its shield would take a shot from me."""
        return self._world.turret.faces(self._viewer.at)

    @property
    def asleep(self) -> bool:
        """Nobody has shot at it yet."""
        return self._world.turret.state == "asleep"

    @property
    def health(self) -> float:
        """A share of full health, from 0 to 1."""
        return self._world.turret.share

    @property
    def distance(self) -> float:
        """Tiles from me, in a straight line."""
        return self._viewer.distance_to(self._world.turret)


class Targets:
    def __init__(self, world: World, viewer: Person) -> None:
        self._world, self._viewer = world, viewer

    def _nearest(self, kind: EnemyKind | None) -> EnemyFacts | None:
        enemy = self._world.survey.target(self._viewer, kind)
        return enemy and EnemyFacts(enemy, self._viewer)

    @property
    def all(self) -> list[EnemyFacts]:
        """Every one of them, and not only the nearest of its kind; nearest first."""
        viewer = self._viewer
        return [EnemyFacts(enemy, viewer) for enemy in self._world.survey.targets(viewer)]

    @property
    def nearest(self) -> EnemyFacts | None:
        """Of any kind."""
        return self._nearest(None)

    @property
    def turret(self) -> EnemyFacts | None:
        return self._nearest("turret")

    @property
    def hound(self) -> EnemyFacts | None:
        return self._nearest("hound")

    @property
    def trooper(self) -> EnemyFacts | None:
        return self._nearest("trooper")

    @property
    def mortar(self) -> EnemyFacts | None:
        return self._nearest("mortar")
