"""Do the companions copy the player? `mimic`, `companion` and `random` beside two unlike bots."""

from __future__ import annotations

from collections import Counter

from tables import Options, Rows, mean, table
from towers_matches import Record, over_seeds

from pardner.games.towers.actions import BUILDS
from pardner.studio.study.closeness import overlap

REPAIRED_WITHIN = 15
SQUARE = 3
SHOWN = ("action_overlap", "place_overlap")


def new_building_overlap(record: Record) -> float:
    """Repairs and upgrades can only go where a building is; a new one shows a choice of place."""
    player, party = (
        Counter((d.tile[0] // SQUARE, d.tile[1] // SQUARE) for d in deeds if d.action in BUILDS)
        for deeds in (record.player, record.party)
    )
    return overlap(player, party) or 0


def repaired_share(records: list[Record]) -> str:
    """Of the buildings that companions put up, how many their builder soon went on to repair."""
    repaired = []
    for record in records:
        for built in record.party:
            if built.action in BUILDS and built.time + REPAIRED_WITHIN < record.seconds:
                wanted = (built.who, f"repair_{BUILDS[built.action]}", built.tile)
                soon = (d for d in record.party if 0 < d.time - built.time <= REPAIRED_WITHIN)
                repaired.append(any(deed[:3] == wanted for deed in soon))
    return f"{mean(repaired):.0%}" if repaired else "none built"


@table
def overlaps(given: Options) -> Rows:
    yield ("Player", "Tree", "Actions", "Places", "New buildings", "Repaired", "Crowded")
    for player in ("waller", "gunner"):
        for tree in ("mimic", "companion", "random"):
            records = over_seeds(given, tree, "quick", player=player)
            crowded = sum(each.crowded for each in records) / sum(each.busy for each in records)
            yield (
                f"`{player}`",
                f"`{tree}`",
                *(f"{mean(each.closeness[name] or 0 for each in records):.2f}" for name in SHOWN),
                f"{mean(map(new_building_overlap, records)):.2f}",
                repaired_share(records),
                f"{crowded:.1%}",
            )
