"""What companions are worth in Lord of Caves, and how they differ from one player to the next.

    python benchmarks/caves_companions.py [--seeds N] [--first-seed N] [--jobs N]

Every row is the default level over the same seeds. Speed is game time over CPU time, with
training and this script's own notes included.
"""

from collections import Counter

from caves_matches import Record, over_seeds
from tables import heading, mean, options, row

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

Results = dict[tuple[str, str], list[Record]]


def outcomes(results: Results) -> None:
    heading(
        "Player",
        "Tree",
        "Won",
        "Mean seconds to win",
        "Spawners destroyed",
        "Player died",
        "Won after that",
        "Speed",
    )
    for (player, tree), records in results.items():
        wins = [each for each in records if each.metric("won")]
        seconds = sum(each.result["seconds"] for each in records)
        row(
            f"`{player}`",
            f"`{tree}`",
            f"{len(wins)} of {len(records)}",
            f"{mean(each.result['seconds'] for each in wins):.0f}" if wins else "",
            f"{mean(each.metric('spawners_destroyed') for each in records):.1f}",
            sum(not each.metric("player_alive") for each in records),
            sum(not each.metric("player_alive") for each in wins),
            f"{seconds / sum(each.cpu_seconds for each in records):.0f}×",
        )


def work(results: Results) -> None:
    heading("Player", "Tree", *KINDS_OF_WORK)
    for (player, tree), records in results.items():
        if tree in ("companion", "mimic"):
            total = sum(each.jobs.total() for each in records)
            counts = [sum(each.count(*kind) for each in records) for kind in KINDS_OF_WORK.values()]
            row(f"`{player}`", f"`{tree}`", *(f"{n / total:.0%}" for n in counts))


def opinions(results: Results) -> None:
    """As they stand when the match ends: the mean, and the range over the seeds."""
    names = list(results[CASES[0]][0].result["companions"][0]["opinions"])
    heading("Player", *(f"`{name}`" for name in names))
    for (player, tree), records in results.items():
        if tree == "companion":
            held = [each.result["companions"][0]["opinions"] for each in records]
            columns = ([each[name] for each in held] for name in names)
            row(f"`{player}`", *(f"{mean(v):.2f} ({min(v):.1f}–{max(v):.1f})" for v in columns))


def branches(records: list[Record]) -> None:
    heading("Branch, or source of the plan", "Jobs finished in a match", "Matches with any")
    for word in (*BRANCHES, *SOURCES):
        counts = [each.count(word) for each in records]
        row(f"`{word}`", f"{mean(counts):.1f}", f"{sum(map(bool, counts))} of {len(counts)}")


def main() -> None:
    given = options(__doc__)
    preload()
    results = {(player, tree): over_seeds(given, tree, player=player) for player, tree in CASES}
    outcomes(results)
    work(results)
    opinions(results)
    branches(results[CASES[0]])
    everything = [each.result for records in results.values() for each in records]
    print("\nOutcomes:", dict(Counter(each["outcome"] for each in everything)))
    print("Faults in trees:", sum(len(each["faults"]) for each in everything))
    for case, records in results.items():
        print("Warnings for", *case, [warning for each in records for warning in each.warnings])


if __name__ == "__main__":
    main()
