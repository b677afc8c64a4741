"""What the companion is worth in Lord of Caves, beside the script and beside itself unlearned.

A match is dear, so each seed is played on one level with one bot, and by every tree.
"""

import functools
import math
import statistics
from typing import Any, cast

from joblib import Parallel, delayed
from scipy import stats
from tables import Options, Rows, mean, table

from pardner import load
from pardner.games.caves.rules.step import Caves
from pardner.games.kit.match import Match, Setup
from pardner.studio.study.closeness import Closeness
from pardner.studio.study.effort import Effort

FIRST_SEED = 1000
# Ten levels against three bots, so that the pairs differ from one round to the next.
LEVELS = ("den", "cave", "cave", "cave", "den", "cave", "cave", "cave", "den", "deep")
BOTS = ("explorer", "builder", "fighter")
TREES = {
    "Script": ("script", ()),
    "Companion": ("companion", ()),
    "Without learning": ("companion", ("learning",)),
}
Record = dict[str, Any]


@functools.cache
def shipped(tree: str) -> Any:
    return load(f"caves/{tree}")


def play(tree: str, without: tuple[str, ...], level: str, bot: str, seed: int) -> Record:
    setup = Setup(shipped(tree), level=level, player=bot, seed=seed, without=without)
    with Match(setup, headless=True) as match:
        closeness, effort, gaps = Closeness(match), Effort(match), []
        party = cast(Caves, match.world).expedition
        while not match.over:
            match.step()
            effort.look()
            closeness.look()
            if party.player.alive:
                gaps += [math.dist(each.at, party.player.at) for each in party.companions]
        result = match.result()
        done = [each["actions"] for each in result["companions"]]
        loads = sum(each.get("mine_gold", 0) + each.get("chop_wood", 0) for each in done)
        gap = statistics.median(gaps or [math.nan])
        return result | result["metrics"] | effort.measures(closeness) | {"got": loads, "gap": gap}


@functools.cache
def played(given: Options) -> dict[str, list[Any]]:
    cases = [
        (LEVELS[seed % len(LEVELS)], BOTS[seed % len(BOTS)], seed)
        for seed in given.seeds(first=FIRST_SEED)
    ]
    return {
        name: list(Parallel(given.jobs)(delayed(play)(*tree, *case) for case in cases))
        for name, tree in TREES.items()
    }


def interval(values: list[float]) -> str:
    if len(values) < 3:
        return f"{mean(values):+.0f}"
    return f"{mean(values):+.0f} ± {stats.t.ppf(0.975, len(values) - 1) * stats.sem(values):.0f}"


@table
def scores(given: Options) -> Rows:
    yield ("Level or bot", "Seeds", *TREES, "Companion less script")
    for group in ("All", *dict.fromkeys(LEVELS), *BOTS):
        columns = [
            [each for each in records if group in ("All", each["level"], each["player"])]
            for records in played(given).values()
        ]
        if columns[0]:
            cells = (
                f"{mean(each['score'] for each in column):.0f}"
                f" ({sum(each['won'] for each in column)} won)"
                for column in columns
            )
            pairs = zip(columns[0], columns[1], strict=True)
            gain = interval([ours["score"] - theirs["score"] for theirs, ours in pairs])
            yield (group if group == "All" else f"`{group}`", len(columns[0]), *cells, gain)


@table
def work(given: Options) -> Rows:
    yield ("Bot", "Tree", "Idle", "Loads gathered", "Buildings", "Tiles from the player")
    for bot in BOTS:
        for name, records in played(given).items():
            if own := [each for each in records if each["player"] == bot]:
                idle = mean(each["idle_share"] or 0 for each in own)
                means = (mean(each[key] for each in own) for key in ("got", "buildings", "gap"))
                yield (f"`{bot}`", name, f"{idle:.0%}", *(f"{each:.1f}" for each in means))


@table
def mimic(given: Options) -> Rows:
    level = given.size("cave", "den")
    seeds = given.seeds(first=FIRST_SEED)
    records = list(
        Parallel(given.jobs)(delayed(play)("mimic", (), level, BOTS[0], n) for n in seeds)
    )
    yield ("Won", "Score", "Player died", "Idle")
    yield (
        f"{sum(each['won'] for each in records)} of {len(records)}",
        f"{mean(each['score'] for each in records):.0f}",
        sum(not each["player_alive"] for each in records),
        f"{mean(each['idle_share'] or 0 for each in records):.0%}",
    )
