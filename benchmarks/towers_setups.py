"""Mean seconds survived on the seven study set-ups, and how like the player's the actions are."""

from __future__ import annotations

from towers_matches import Record, heading, mean, options, over_seeds, row

from pardner.games.towers import GAME
from pardner.games.towers.actions import WORKS
from pardner.games.towers.playable import STUDY_LEVELS

TREES = ("idle", "random", "mimic", "companion")


def survival(records: list[Record]) -> str:
    return f"{mean(record.score for record in records):.0f}"


def main() -> None:
    given = options(__doc__)
    heading("Level", *(f"`{tree}`" for tree in TREES))
    every: dict[str, list[Record]] = {tree: [] for tree in TREES}
    for level in STUDY_LEVELS:
        records = {tree: over_seeds(given, tree, level) for tree in TREES}
        row(f"`{level}`", *map(survival, records.values()))
        for tree in TREES:
            every[tree] += records[tree]
    row("Mean", *map(survival, every.values()))
    for name, among in (("all actions", GAME.actions), ("work on buildings", WORKS)):
        overlaps = (mean(each.mix_overlap(among) for each in every[tree]) for tree in TREES)
        row(f"Overlap, {name}", *(f"{overlap:.2f}" for overlap in overlaps))


if __name__ == "__main__":
    main()
