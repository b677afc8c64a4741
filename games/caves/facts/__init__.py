"""One actor's view of the cave. Every fact is read from the expedition, which holds only what
the party has seen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from .actors import MyFacts, PersonFacts, PlayerFacts, SpawnerFacts, ZombieFacts
from .places import Sites
from .prices import Found, Prices

if TYPE_CHECKING:
    from ..world.expedition import Expedition
    from ..world.people import Person

# Searches, constants, what lasts but a moment, and facts that mean something else when the
# actor is the player.
NOT_FEATURES = (
    "player",
    "price",
    "spawner",
    "threat",
    "me.action",
    "me.blow_coming",
    "me.centre_distance",
    "nearest_zombie.blow_in",
)


class Facts:
    me: Annotated[MyFacts, "Whoever is acting: a companion, or the player in a demonstration."]
    player: Annotated[PlayerFacts, "The player's avatar."]
    found: Annotated[Found, "How much the party has come across."]
    price: Annotated[Prices, "What buildings cost."]
    sites: Annotated[Sites, "Useful places."]

    def __init__(self, expedition: Expedition, person: Person) -> None:
        self._expedition, self._person = expedition, person
        self.me, self.sites = MyFacts(expedition, person), Sites(expedition)
        self.player = PlayerFacts(expedition, expedition.player)
        self.found, self.price = Found(expedition.chart), Prices(expedition.balance)

    @property
    def gold(self) -> int:
        """The party's gold."""
        return self._expedition.gold

    @property
    def wood(self) -> int:
        """The party's wood."""
        return self._expedition.wood

    @property
    def can_afford_tower(self) -> bool:
        """There is gold and wood enough for a tower."""
        return not self._expedition.lacks("tower")

    @property
    def can_afford_wall(self) -> bool:
        """There is gold and wood enough for a wall."""
        return not self._expedition.lacks("wall")

    @property
    def companions(self) -> int:
        """How many companions have joined and are still alive."""
        return len(self._expedition.companions)

    @property
    def party_health(self) -> float:
        """The mean share of full health among the living."""
        living = self._expedition.living
        return sum(person.share for person in living) / max(1, len(living))

    @property
    def spawners_left(self) -> int:
        """How many still stand. The party is told at the start how many the cave has."""
        return self._expedition.spawners_left

    @property
    def houses_left(self) -> int:
        """How many companions have yet to be freed. The party is told this too."""
        return self._expedition.houses_left

    @property
    def raids(self) -> int:
        """How many raids have begun."""
        return self._expedition.raids

    @property
    def next_raid_in(self) -> float:
        """Seconds until the next raid, as the top bar shows."""
        return self._expedition.next_raid_in

    @property
    def discovered_ago(self) -> float:
        """Seconds since anyone last saw new ground."""
        return self._expedition.since(self._expedition.discovered_at)

    @property
    def zombies_in_sight(self) -> int:
        """How many zombies the party and its buildings can see now."""
        return len(self._expedition.chart.zombies)

    @property
    def zombies(self) -> list[ZombieFacts]:
        """Every zombie that the party and its buildings can see now."""
        return [ZombieFacts(self._expedition, each) for each in self._expedition.chart.zombies]

    @property
    def allies(self) -> list[PersonFacts]:
        """The rest of the living party, the player first."""
        others = (each for each in self._expedition.living if each is not self._person)
        return [PersonFacts(self._expedition, each) for each in others]

    @property
    def nearest_zombie(self) -> ZombieFacts | None:
        """The zombie in sight that is nearest to me, as the crow flies."""
        zombie = self._expedition.nearest_zombie(self._person.at)
        return zombie and ZombieFacts(self._expedition, zombie)

    @property
    def threat(self) -> ZombieFacts | None:
        """The zombie in sight that is nearest to the party's centre."""
        zombie = self._expedition.nearest_zombie(self._expedition.centre.at)
        return zombie and ZombieFacts(self._expedition, zombie)

    @property
    def spawner(self) -> SpawnerFacts | None:
        """The known spawner that is the shortest walk from the party's centre."""
        tile = self._expedition.survey.nearest(self._expedition.centre, "spawner")
        return tile and SpawnerFacts(self._expedition.chart, tile)
