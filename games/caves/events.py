"""What the party sees happen, for trees and opinions to act on."""

from ...engine.contract import Event, Place
from .kinds import ActionName, BuildingKind, Striker, ZombieKind

EVENTS = (
    Event(
        "player_rests",
        "The player sits down to recover, with this share of full health.",
        fields={"health": float},
    ),
    Event(
        "player_works",
        "The player starts to fight, gather, build or repair.",
        fields={"action": ActionName, "place": Place},
    ),
    Event("player_leads", "The player has just lit up a good stretch of new ground."),
    Event("player_waits", "For a while, the player has left new ground to the companions."),
    Event("player_closes_in", "The player starts work beside a companion."),
    Event("player_keeps_away", "The player starts work well away from every companion."),
    Event("player_misses", "The player strikes at a zombie that is just out of reach."),
    Event("player_dies", "The player is dead, and the companions go on.", fields={"place": Place}),
    Event("companion_joins", "A companion has come out of a house.", fields={"who": str}),
    Event("companion_dies", "A companion is dead.", fields={"who": str, "place": Place}),
    Event(
        "hurt",
        "A zombie hits someone. `who` is a companion's name, or `player`.",
        fields={"who": str, "zombie": ZombieKind},
    ),
    Event(
        "zombie_killed",
        "A zombie falls. `by` says what kind of striker gave the last blow.",
        fields={"zombie": ZombieKind, "by": Striker, "place": Place},
    ),
    Event(
        "spawner_found", "A spawner comes into sight for the first time.", fields={"place": Place}
    ),
    Event("spawner_destroyed", "A spawner is destroyed.", fields={"place": Place, "left": int}),
    Event("house_found", "A house comes into sight for the first time.", fields={"place": Place}),
    Event("raid_starts", "The spawners send zombies to hunt the party.", fields={"raid": int}),
    Event(
        "building_lost",
        "Zombies break a tower or a wall.",
        fields={"kind": BuildingKind, "place": Place},
    ),
)
