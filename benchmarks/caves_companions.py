"""What companions are worth in Lord of Caves, and how they differ from one player to the next.

Every row is the default level over the same seeds. Speed is game time over CPU time, with
training and this script's own notes included.
"""

import functools

from caves_matches import Record, over_seeds
from tables import Options, Rows, mean, table

from pardner.learners import preload

CASES = (
    ("explorer", "companion"),
    ("explorer", "mimic"),
    ("explorer", "random"),
    ("explorer", "idle"),
    ("builder", "companion"),
    ("fighter", "companion"),
)
KINDS_OF_WORK = {
    "Fights": ("attack",),
    "Storms spawners": ("destroy_spawner",),
    "Gathers": ("mine_gold", "chop_wood"),
    "Builds": ("build_tower", "build_wall", "repair"),
    "Explores": ("explore",),
    "Moves, rests, waits": ("move", "rest", "wait"),
}
BRANCHES = ("self-preservation", "leader", "aggression", "tactics", "accuracy", "default")
SOURCES = ("classifier", "ngram")


@functools.cache
def played(given: Options) -> dict[tuple[str, str], list[Record]]:
    preload()
    seeds = given.seeds()
    return {(player, tree): over_seeds(given, seeds, tree, player=player) for player, tree in CASES}


@table
def outcomes(given: Options) -> Rows:
    yield (
        "Player",
        "Tree",
        "Won",
        "Mean seconds to win",
        "Spawners destroyed",
        "Player died",
        "Won after that",
        "Speed",
        "Faults and warnings",
    )
    for (player, tree), records in played(given).items():
        wins = [each for each in records if each.metric("won")]
        seconds = sum(each.result["seconds"] for each in records)
        yield (
            f"`{player}`",
            f"`{tree}`",
            f"{len(wins)} of {len(records)}",
            f"{mean(each.result['seconds'] for each in wins):.0f}" if wins else "",
            f"{mean(each.metric('spawners_destroyed') for each in records):.1f}",
            sum(not each.metric("player_alive") for each in records),
            sum(not each.metric("player_alive") for each in wins),
            f"{seconds / sum(each.cpu_seconds for each in records):.0f}×",
            sum(len(each.result["faults"]) + len(each.warnings) for each in records),
        )


@table
def work(given: Options) -> Rows:
    yield ("Player", "Tree", *KINDS_OF_WORK)
    for (player, tree), records in played(given).items():
        if tree in ("companion", "mimic"):
            total = sum(each.jobs.total() for each in records)
            counts = [sum(each.count(*kind) for each in records) for kind in KINDS_OF_WORK.values()]
            yield (f"`{player}`", f"`{tree}`", *(f"{n / total:.0%}" for n in counts))


@table
def opinions(given: Options) -> Rows:
    """As they stand when the match ends: the mean, and the range over the seeds."""
    names = list(played(given)[CASES[0]][0].result["companions"][0]["opinions"])
    yield ("Player", *(f"`{name}`" for name in names))
    for (player, tree), records in played(given).items():
        if tree == "companion":
            held = [each.result["companions"][0]["opinions"] for each in records]
            columns = ([each[name] for each in held] for name in names)
            yield (f"`{player}`", *(f"{mean(v):.2f} ({min(v):.1f}–{max(v):.1f})" for v in columns))


@table
def branches(given: Options) -> Rows:
    records = played(given)[CASES[0]]
    yield ("Branch, or source of the plan", "Jobs finished in a match", "Matches with any")
    for word in (*BRANCHES, *SOURCES):
        counts = [each.count(word) for each in records]
        yield (f"`{word}`", f"{mean(counts):.1f}", f"{sum(map(bool, counts))} of {len(counts)}")
