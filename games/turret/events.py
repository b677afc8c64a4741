"""What happens that a tree or an opinion may want to know of."""

from ...engine.contract import Event, Place
from .kinds import EnemyKind, FirstMove, Ring

EVENTS = (
    Event(
        "player_recovers",
        "The player has stopped fighting, and starts to heal from this share of full health.",
        fields={"health": float},
    ),
    Event(
        "player_fights_on",
        "The player is still firing a moment after a hit that left this share of full health.",
        fields={"health": float},
    ),
    Event(
        "player_acts_first",
        "The player sets off at once, or enters the yard or opens fire ahead of the companions.",
        fields={"move": FirstMove},
    ),
    Event("player_waits", "The player has hung back for two more seconds as a round begins."),
    Event("player_follows", "The player reaches a tile that a companion marked."),
    Event(
        "player_spends_time",
        "Each second that the player is under way and not recovering, with the ring it is in.",
        fields={"ring": Ring},
    ),
    Event("player_closes_in", "In a fight, the player goes over to where a companion stood."),
    Event(
        "player_keeps_away", "In a fight, the player goes well away from where a companion stood."
    ),
    Event("player_hits", "One of the player's bullets hits.", fields={"enemy": EnemyKind}),
    Event("player_misses", "One of the player's bullets hits nothing."),
    Event(
        "hurt",
        "An enemy does `damage`, a share of full health. `who` is a companion's name, or `player`.",
        fields={"who": str, "enemy": EnemyKind, "damage": float},
    ),
    Event(
        "knocked_out",
        "Somebody's health runs out. `who` is a companion's name, or `player`.",
        fields={"who": str, "enemy": EnemyKind},
    ),
    Event("healed", "Somebody is back at full health.", fields={"who": str}),
    Event(
        "enemy_killed",
        "`by` is a companion's name, or `player`. `harm` is all the damage that the enemy did.",
        fields={"enemy": EnemyKind, "by": str, "harm": float, "place": Place},
    ),
    Event("round_starts", "A new turret stands asleep, and all are back at the yard's edge."),
    Event("alarm", "The turret wakes.", fields={"by": str}),
)
