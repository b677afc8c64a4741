"""What happens that a tree or an opinion may want to know of."""

from ...engine.contract import Event, Place
from .kinds import ActionName, BuildingKind, EnemyKind

EVENTS = (
    Event(
        "player_heals",
        "The player sets off for the spring, with this share of full health.",
        fields={"health": float},
    ),
    Event(
        "player_works",
        "The player starts on a building. `forward` runs from 0 at the town to 1 at the gates.",
        fields={"action": ActionName, "place": Place, "forward": float},
    ),
    Event(
        "player_finishes",
        "The player has finished a job on a building.",
        fields={"action": ActionName, "place": Place},
    ),
    Event("player_acts_first", "The player starts to build or upgrade while no companion is."),
    Event(
        "player_waits",
        "The player has left the work to the companions for a while, with gold to spend.",
    ),
    Event("player_closes_in", "The player takes a job beside a companion, from further off."),
    Event("player_keeps_away", "The player takes a job that is far from every companion."),
    Event("player_dies", "The player is gone for good, and the companions are on their own."),
    Event(
        "hurt",
        "An enemy hits a worker. `who` is a companion's name, or `player`.",
        fields={"who": str, "enemy": EnemyKind, "place": Place},
    ),
    Event(
        "knocked_out",
        "A worker's health runs out. `who` is a companion's name, or `player`.",
        fields={"who": str, "enemy": EnemyKind, "place": Place},
    ),
    Event("wave_starts", "A wave begins to come through the gates.", fields={"wave": int}),
    Event(
        "enemy_killed",
        "A tower kills an enemy.",
        fields={"enemy": EnemyKind, "place": Place},
    ),
    Event(
        "enemy_slips_through",
        "An enemy comes within a few steps of the town.",
        fields={"enemy": EnemyKind, "place": Place},
    ),
    Event("enemy_enters_town", "An enemy costs the town a life.", fields={"enemy": EnemyKind}),
    Event(
        "building_lost",
        "Enemies destroy a building.",
        fields={"kind": BuildingKind, "place": Place},
    ),
)
