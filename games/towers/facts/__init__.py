"""One actor's view of the game: what trees read, and what the classifiers learn from."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated

from ....engine.contract import Place
from ..world.tally import Sectors, Tally
from .actors import EnemyFacts, MyFacts, PlayerFacts
from .places import Landmarks, Sites, Weakest
from .prices import Affordable, Prices
from .tiles import NOT_TASTES

if TYPE_CHECKING:
    from ..world.people import Person
    from ..world.world import World

# Searches, constants, and facts that mean something else when the actor is the player.
NOT_FEATURES = ("player", "price", "weakest", "nearest_enemy", "leading_enemy", *NOT_TASTES)


class Facts:
    me: Annotated[MyFacts, "Whoever is acting: a companion, or the player in a demonstration."]
    player: Annotated[PlayerFacts, "The player's avatar."]
    price: Annotated[Prices, "What things cost."]
    can_afford: Annotated[Affordable, "What the party's gold would buy."]
    landmarks: Annotated[Landmarks, "Places to find one's way by."]
    sites: Annotated[Sites, "Good places to build or upgrade, where nobody is working."]
    weakest: Annotated[Weakest, "What most needs repair, where nobody is working."]
    total: Annotated[Tally, "Counts for the whole map."]
    sectors: Annotated[Sectors, "Counts for each sixth of the map, three across and two down."]

    def __init__(self, world: World, person: Person) -> None:
        self._world, self._person = world, person
        self.me, self.player = MyFacts(world, person), PlayerFacts(world, world.player)
        self.price, self.can_afford = Prices(world), Affordable(world)
        self.landmarks = Landmarks(world)
        self.sites, self.weakest = Sites(world, person), Weakest(world, person)
        self.total, self.sectors = world.board.counts.total, world.board.counts.sectors

    @property
    def gold(self) -> int:
        """The party's gold, less what is set aside for jobs under way."""
        return self._world.gold

    @property
    def lives(self) -> int:
        """How many more enemies the town can take before it falls."""
        return self._world.lives

    @property
    def wave(self) -> int:
        """The number of the latest wave; 0 before the first."""
        return self._world.waves.number

    @property
    def next_wave_in(self) -> float:
        """Seconds until the next wave."""
        return self._world.waves.next_in

    @property
    def survived(self) -> float:
        """Seconds since the first wave: the score."""
        return self._world.score

    @property
    def companions(self) -> int:
        """How many companions have joined."""
        return len(self._world.companions)

    @property
    def quarry_free(self) -> bool:
        """Nobody else is mining, or on the way to."""
        return self._world.legality.occupant(self._person, self._world.board.quarry) is None

    @property
    def way_open(self) -> bool:
        """Enemies can reach the town without breaking a building."""
        return self.way_length is not None

    @property
    def way_length(self) -> float | None:
        """Tiles on the shortest open way from a gate to the town."""
        return self._world.board.way_length()

    @property
    def main_way(self) -> list[Place]:
        """The tiles that a quarter or more of the enemies cross. A building there diverts them."""
        return [Place(*tile) for tile in self._world.survey.busy_tiles()]

    @property
    def towers(self) -> list[Place]:
        """Where the towers stand, oldest first."""
        return [Place(*tower.tile) for tower in self._world.board.towers]

    @property
    def threat_distance(self) -> float | None:
        """Tiles that the leading enemy has still to walk."""
        return min((enemy.to_go for enemy in self._world.enemies), default=None)

    @property
    def life_lost_ago(self) -> float | None:
        """Seconds since an enemy last entered the town."""
        lost_at = self._world.life_lost_at
        return None if lost_at is None else self._world.time - lost_at

    @property
    def leading_enemy(self) -> EnemyFacts | None:
        """The enemy with the least way to go."""
        enemy = min(self._world.enemies, key=lambda enemy: enemy.to_go, default=None)
        return enemy and EnemyFacts(enemy)

    @property
    def nearest_enemy(self) -> EnemyFacts | None:
        """The enemy nearest to me, as the crow flies."""
        here = (self._person.x, self._person.y)
        enemy = min(
            self._world.enemies, key=lambda enemy: math.dist(here, (enemy.x, enemy.y)), default=None
        )
        return enemy and EnemyFacts(enemy)
