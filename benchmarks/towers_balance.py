"""Is the game balanced? How long the town stands in `quick` and `classic`, with the typical bot."""

from __future__ import annotations

import statistics

from towers_matches import Record, heading, options, over_seeds, row

BRANCHES = ("self-preservation", "leader", "aggression", "tactics", "accuracy")


def branches_at_work(record: Record) -> bool:
    return {deed.branch for deed in record.party} >= set(BRANCHES)


def main() -> None:
    given = options(__doc__)
    heading("Level", "Tree", "Least", "Median", "Most", "Two joined", "All five branches acted")
    for level in ("quick", "classic"):
        for tree in ("idle", "companion"):
            records = over_seeds(given, tree, level)
            minutes = [record.score / 60 for record in records]
            acted = f"{sum(map(branches_at_work, records))} of {given.seeds}"
            row(
                f"`{level}`",
                f"`{tree}`",
                *(f"{pick(minutes):.1f}" for pick in (min, statistics.median, max)),
                f"{sum(record.companions >= 2 for record in records)} of {given.seeds}",
                acted if tree == "companion" else "",
            )


if __name__ == "__main__":
    main()
