"""What each opinion changes in Lord of Caves.

One opinion is held low and then high, while the other four are held at 1. The `explorer` bot
plays the first three minutes of the default level with the `companion` tree.
"""

from collections.abc import Callable

from caves_matches import Record, over_seeds
from tables import Options, Rows, mean, table

LOW, HIGH = 0.4, 1.6
TICKS = 1800
CHORES = ("mine_gold", "chop_wood", "build_tower", "build_wall", "repair")


def share_of_kills(record: Record) -> float:
    theirs = record.metric("companion_kills")
    return theirs / max(1, theirs + record.metric("player_kills"))


MEASURES: dict[str, dict[str, Callable[[Record], float | None]]] = {
    "self_preservation": {
        "Health on sitting down to rest": lambda record: (
            mean(record.rests) if record.rests else None
        ),
        "Rests begun": lambda record: len(record.rests),
    },
    "leader": {
        "Explorations": lambda record: record.count("explore"),
        "Tiles from the player": lambda record: mean(record.gaps),
    },
    "aggression": {
        "Loads gathered, and building jobs": lambda record: record.count(*CHORES),
        "Spells of storming a spawner": lambda record: record.count("destroy_spawner"),
    },
    "tactics": {
        "Tiles from the player, on taking up its place": lambda record: mean(record.stations),
        "Tiles from the player": lambda record: mean(record.gaps),
    },
    "accuracy": {
        "Fights that the `accuracy` branch picked": lambda record: record.count("accuracy"),
        "Their share of the party's kills": share_of_kills,
    },
}


@table
def effects(given: Options) -> Rows:
    seeds = given.seeds(4)
    yield ("Opinion", "Measure", f"At {LOW}", f"At {HIGH}", f"Seeds where higher at {HIGH}")
    for opinion, measures in MEASURES.items():
        helds = (dict.fromkeys(MEASURES, 1.0) | {opinion: value} for value in (LOW, HIGH))
        low, high = (over_seeds(given, seeds, "companion", held, ticks=TICKS) for held in helds)
        for name, measure in measures.items():
            both = zip(map(measure, low), map(measure, high), strict=True)
            pairs = [(a, b) for a, b in both if a is not None and b is not None]
            means = (f"{mean(side):.2f}" for side in zip(*pairs, strict=True))
            yield (f"`{opinion}`", name, *means, f"{sum(b > a for a, b in pairs)} of {len(pairs)}")
