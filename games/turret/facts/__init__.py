"""One actor's view of the game: what trees read, and what the classifiers learn from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ....engine.contract import Place
from .actors import EnemyFacts, PersonFacts, Targets, TurretFacts

if TYPE_CHECKING:
    from ..world.people import Person
    from ..world.world import World

# Searches, and facts that would say something else of the player than of a companion.
NOT_FEATURES = ("player", "targets", "threat", "round", "time_left", "me.has_moved")


class Spots:
    def __init__(self, world: World) -> None:
        self._world = world

    @property
    def anywhere(self) -> list[Place]:
        """Every tile that can be walked to."""
        return self._world.rings.places


class Facts:
    me: Annotated[PersonFacts, "Whoever is acting: a companion, or the player in a demonstration."]
    player: Annotated[PersonFacts, "The player."]
    turret: Annotated[TurretFacts, "The turret in the middle."]
    targets: Annotated[Targets, "The nearest enemy of each kind that I have a clear shot at."]
    spots: Annotated[Spots, "Places on the map."]

    def __init__(self, world: World, person: Person) -> None:
        self._world, self._person = world, person
        self.me, self.player = PersonFacts(world, person), PersonFacts(world, world.player)
        self.turret, self.targets = TurretFacts(world, person), Targets(world, person)
        self.spots = Spots(world)

    @property
    def threat(self) -> EnemyFacts | None:
        """The nearest enemy that moves, in sight or not."""
        raider = min(self._world.raiders, key=self._person.distance_to, default=None)
        return raider and EnemyFacts(raider, self._person)

    @property
    def raiders(self) -> list[EnemyFacts]:
        """Every enemy that moves, in sight or not, in the order that they came."""
        return [EnemyFacts(raider, self._person) for raider in self._world.raiders]

    @property
    def enemies(self) -> int:
        """How many enemies are in the yard, the turret among them. It is 0 between rounds."""
        return len(self._world.enemies)

    @property
    def round(self) -> int:
        """The number of this round, from 1."""
        return self._world.rounds.number

    @property
    def time_left(self) -> float | None:
        """Seconds until the round is lost; absent if it has no limit."""
        return self._world.rounds.time_left
