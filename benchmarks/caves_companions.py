"""The companion of Lord of Caves beside each bot. Each seed is one level with one bot."""

import functools
import math
import statistics
from typing import Any, cast

from choosers import Choosers, learned_share
from joblib import Parallel, delayed
from tables import Options, Rows, mean, table

from pardner import load
from pardner.games.caves.rules.step import Caves
from pardner.games.kit.match import Match, Setup

FIRST_SEED = 1000
# Ten levels against three bots, so that the pairs differ from one round to the next.
LEVELS = ("den", "cave", "cave", "cave", "den", "cave", "cave", "cave", "den", "deep")
BOTS = ("explorer", "builder", "fighter")
MOVING_OR_FIGHTING = ("move", "explore", "attack", "destroy_spawner")
Record = dict[str, Any]


@functools.cache
def shipped(tree: str) -> Any:
    return load(f"caves/{tree}")


def play(tree: str, level: str, bot: str, seed: int) -> Record:
    with Match(Setup(shipped(tree), level=level, player=bot, seed=seed), headless=True) as match:
        choosers, gaps, seen = Choosers(match), [], []
        party = cast(Caves, match.world).expedition
        while not match.over:
            match.step()
            choosers.look()
            for each in party.companions if party.player.alive else ():
                gaps.append(math.dist(each.at, party.player.at))
                is_near = gaps[-1] <= party.balance.people.sight
                seen.append(is_near and party.sight.between(each.tile, party.player.tile))
        result = match.result()
        return result | result["metrics"] | {"begun": choosers.begun, "gaps": gaps, "seen": seen}


def played(given: Options, tree: str, cases: list[tuple[str, str, int]]) -> list[Any]:
    return list(Parallel(given.jobs)(delayed(play)(tree, *case) for case in cases))


def score(records: list[Record]) -> str:
    won = sum(each["won"] for each in records)
    return f"{mean(each['score'] for each in records):.0f} ({won} of {len(records)} won)"


@table
def partners(given: Options) -> Rows:
    yield ("Bot", "Script", "Companion", "Tiles from the player", "Chosen by learners")
    seeds = given.seeds(first=FIRST_SEED)
    for bot in BOTS:
        cases = [(LEVELS[n % len(LEVELS)], bot, n) for n in seeds if BOTS[n % len(BOTS)] == bot]
        if ours := played(given, "companion", cases):
            yield (
                f"`{bot}`",
                score(played(given, "script", cases)),
                score(ours),
                f"{statistics.median(gap for each in ours for gap in each['gaps']):.1f}",
                f"{learned_share((each['begun'] for each in ours), MOVING_OR_FIGHTING):.0%}",
            )


@table
def still(given: Options) -> Rows:
    yield ("Tree", "Time in the player's sight", "Spawners destroyed")
    cases = [("den", "still", seed) for seed in given.seeds(first=FIRST_SEED)]
    for tree in ("script", "companion"):
        records = played(given, tree, cases)
        seen = mean(each for record in records for each in record["seen"])
        yield (tree, f"{seen:.1%}", sum(each["spawners_destroyed"] for each in records))
