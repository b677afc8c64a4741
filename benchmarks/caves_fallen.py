"""Whether companions finish Lord of Caves without the player.

Bots seldom die before their companions, so this script strikes the `explorer` bot down itself,
as the third of the five spawners falls.
"""

from collections import Counter

from caves_matches import shipped
from tables import Options, Rows, table

from pardner.games.kit.match import Match, Setup

LEFT_TO_DO = 2


def play(seed: int) -> tuple[int, bool]:
    """How many companions outlive the player, and whether they win."""
    with Match(Setup(shipped("companion"), seed=seed), headless=True) as match:
        expedition = match.world.expedition
        while not match.over and expedition.player.alive and expedition.spawners_left > LEFT_TO_DO:
            match.step()
        if expedition.player.alive:
            expedition.player.health = 0
            match.world.bury(expedition.player)
        return len(expedition.companions), match.run().world.outcome == "won"


@table
def wins(given: Options) -> Rows:
    results = Counter(map(play, given.seeds()))
    yield ("Companions alive as the player dies", "Won")
    for alive in sorted({alive for alive, _ in results}):
        won, lost = results[alive, True], results[alive, False]
        yield (alive, f"{won} of {won + lost}")
