"""All that the party has and knows. Facts, bots and the scene get this, never the world."""

import math
from collections import Counter
from collections.abc import Sequence

from ...kit.clock import Clock
from ...kit.grid import Tile, tile_of
from ...kit.paths import DistanceMap
from ..balance import Balance
from ..kinds import TICKS_PER_SECOND, BuildingKind, ticks
from ..level import CavesLevel
from .chart import Chart
from .people import Person, Zombie
from .sight import Sight
from .survey import Survey


class Expedition(Clock):
    """The party is told how many spawners and houses there are, and when the raids come."""

    def __init__(
        self, level: CavesLevel, balance: Balance, entrance: Tile, spawners: int, houses: int
    ) -> None:
        super().__init__(TICKS_PER_SECOND)
        self.balance, self.entrance = balance, entrance
        self.spawners, self.houses_left = spawners, houses
        self.gold, self.wood = level.gold, level.wood
        self.chart = Chart(*map(int, level.size))
        self.survey = Survey(self.chart)
        self.sight = Sight(self.chart)
        self._chased: tuple[object, DistanceMap | None] = None, None
        self.discovered_at = self.raids = 0
        self.next_raid_at = ticks(level.raids.first)
        self.counts: Counter[str] = Counter()
        health = balance.people.health
        self.player = Person("player", 0, entrance, health, health)
        self.everyone = [self.player]
        self.living = [self.player]

    @property
    def next_raid_in(self) -> float:
        return -self.since(self.next_raid_at)

    @property
    def spawners_destroyed(self) -> int:
        return self.counts["spawners_destroyed"]

    @property
    def spawners_left(self) -> int:
        return self.spawners - self.spawners_destroyed

    @property
    def companions(self) -> list[Person]:
        return [person for person in self.living if not person.is_player]

    @property
    def centre(self) -> Person:
        """Whom the party gathers round: the player, or else the companion who joined first."""
        return self.living[0] if self.living else self.player

    def lacks(self, kind: BuildingKind) -> str | None:
        """What more it would take to pay for a building."""
        price = self.balance.things[kind]
        short = {"gold": price.gold - self.gold, "wood": price.wood - self.wood}
        missing = [f"{amount} more {name}" for name, amount in short.items() if amount > 0]
        return " and ".join(missing) or None

    def zombies_within(self, reach: float, point: Sequence[float]) -> list[Zombie]:
        return [each for each in self.chart.zombies if math.dist(each.at, point) <= reach]

    def nearest_zombie(self, point: Sequence[float]) -> Zombie | None:
        return min(self.chart.zombies, key=lambda each: math.dist(each.at, point), default=None)

    def chases(self) -> DistanceMap | None:
        """The ways from the zombies in sight, if there are any."""
        chart = self.chart
        moment = self.tick, chart.grid.version, len(chart.zombies)
        if moment != self._chased[0]:
            tiles = sorted({tile_of(zombie.at) for zombie in chart.zombies})
            self._chased = moment, chart.paths.to(*tiles) if tiles else None
        return self._chased[1]
