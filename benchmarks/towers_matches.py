"""What the Lord of Towers benchmarks share: playing a match and noting who did what, where."""

from __future__ import annotations

import functools
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from joblib import Parallel, delayed
from tables import Options

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.towers.actions import WORKS
from pardner.studio.study.closeness import Closeness


class Deed(NamedTuple):
    who: str
    action: str
    tile: tuple[int, int]
    time: float
    branch: str


@dataclass
class Record:
    """The finished jobs of one match. `crowded` counts the companions' `busy` ticks on a job
    that another companion had too."""

    score: float = 0
    seconds: float = 0
    companions: int = 0
    player: list[Deed] = field(default_factory=list)
    party: list[Deed] = field(default_factory=list)
    busy: int = 0
    crowded: int = 0
    closeness: dict[str, float | None] = field(default_factory=dict)


@functools.cache
def tree_named(name: str) -> Any:
    return load(name if name.endswith(".yaml") else f"towers/{name}")


def play(tree: str, level: str, seed: int, **settings: Any) -> Record:
    record, doing = Record(), {}
    with Match(Setup(tree_named(tree), level, seed=seed, **settings), headless=True) as match:
        world, closeness = match.world, Closeness(match)
        while not match.over:
            match.step()
            closeness.look()
            branches = {each.name: each.branch for each in match.party.companions}
            for worker in [world.player, *world.companions]:
                task, branch = doing.get(worker, (None, ""))
                if task is not worker.task:
                    doing[worker] = (worker.task, branches.get(worker.name, ""))
                    if task and task.status == "success":
                        deed = Deed(worker.name, task.action, task.tile, world.time, branch)
                        (record.player if worker.is_player else record.party).append(deed)
            tasks = [each.task for each in world.companions]
            sites = [task.tile for task in tasks if task and task.action in WORKS]
            record.busy += len(sites)
            record.crowded += sum(sites.count(site) > 1 for site in sites)
        record.score, record.seconds = world.score, world.time
        record.companions, record.closeness = len(world.companions), closeness.measures()
    return record


def over_seeds(given: Options, tree: str, level: str, **settings: Any) -> list[Record]:
    matches = (delayed(play)(tree, level, seed, **settings) for seed in given.seeds())
    return list(Parallel(given.jobs)(matches))
