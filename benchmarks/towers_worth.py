"""Is the Towers companion as useful as the script, and does its work follow the player's?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from joblib import Parallel, delayed
from tables import Options, Rows, mean, table

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.towers.playable import STUDY_LEVELS
from pardner.games.towers.world.world import World
from pardner.studio.study import figures
from pardner.studio.study.closeness import Closeness
from pardner.studio.study.effort import Effort
from pardner.studio.study.results import Estimate

# A level, and its bot; "" is the level's own.
Arena = tuple[str, str]
Measures = dict[str, float]

ENTRIES = {
    "`script`": ("towers/script", ()),
    "`companion`": ("towers/companion", ()),
    "The same, without learning": ("towers/companion", ("learning",)),
}
SHOWN = ("building_overlap", "building_place_overlap", "idle_share", "slack")


def _has_real_work(world: World) -> bool:
    """A study counts the gold for one trench as work that could be done. This does not."""
    total, quarry = world.board.counts.total, world.board.quarry
    is_mined = any(each.task and each.task.tile == quarry for each in world.people)
    return world.gold >= world.price("build_tower") or total.weak_towers > 0 or not is_mined


def play(entry: str, arena: Arena, seed: int) -> Measures:
    (tree, without), is_idle = ENTRIES[entry], Counter[bool]()
    with Match(Setup(load(tree), *arena, seed, without=without), headless=True) as match:
        world, closeness, effort = match.world, Closeness(match), Effort(match)
        while not match.over:
            match.step()
            closeness.look()
            effort.look()
            for worker in (each for each in world.companions if each.up):
                is_busy = worker.task and worker.task.action not in match.playable.idling
                if is_busy or _has_real_work(world):
                    is_idle[not is_busy] += 1
        measures = {name: value or 0.0 for name, value in effort.measures(closeness).items()}
        return measures | {"score": world.score, "slack": is_idle[True] / (is_idle.total() or 1)}


def dealt(given: Options, arenas: Sequence[Arena], entry: str) -> dict[Arena, list[Measures]]:
    """A match is long, so the seeds are dealt among the arenas in turn."""
    cells = [(arenas[at % len(arenas)], seed) for at, seed in enumerate(given.seeds(first=1000))]
    played = Parallel(given.jobs)(delayed(play)(entry, *cell) for cell in cells)
    found: dict[Arena, list[Measures]] = {}
    for (arena, _), measures in zip(cells, played, strict=True):
        assert measures
        found.setdefault(arena, []).append(measures)
    return found


def against(these: Sequence[Measures], those: Sequence[Measures]) -> str:
    gaps = [a["score"] - b["score"] for a, b in zip(these, those, strict=True)]
    return figures.estimate(Estimate.of(gaps))


@table
def players(given: Options) -> Rows:
    arenas = [("quick", "waller"), ("quick", "gunner")]
    results = {entry: dealt(given, arenas, entry) for entry in ENTRIES}
    yield "Beside", "Tree", "Survival", "Against `script`", "Kinds", "Places", "Idle", "Slack"
    for arena, script in results["`script`"].items():
        for entry in ENTRIES:
            own = results[entry][arena]
            yield (
                f"`{arena[1]}`",
                entry,
                f"{mean(each['score'] for each in own):.0f}",
                "" if own is script else against(own, script),
                *(f"{mean(each[name] for each in own):.2f}" for name in SHOWN),
            )


@table
def levels(given: Options) -> Rows:
    arenas = [(level, "") for level in ("quick", "classic", *STUDY_LEVELS)]
    script, companion = (dealt(given, arenas, entry) for entry in list(ENTRIES)[:2])
    rows = {f"`{arena[0]}`": (script[arena], companion[arena]) for arena in script}
    rows["All"] = ([*chain(*script.values())], [*chain(*companion.values())])
    yield "Level", "Seeds", "`script`", "`companion`", "Difference", "Its idle", "Its slack"
    for name, (theirs, own) in rows.items():
        scores = [mean(each["score"] for each in side) for side in (theirs, own)]
        yield (
            name,
            len(own),
            *(f"{score:.0f}" for score in scores),
            against(own, theirs) if name == "All" else f"{scores[1] - scores[0]:+.0f}",
            *(f"{mean(each[measure] for each in own):.2f}" for measure in SHOWN[2:]),
        )
