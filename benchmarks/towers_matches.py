"""What the Lord of Towers benchmarks share: playing a match and noting who did what, where."""

from __future__ import annotations

import argparse
import functools
import statistics
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from joblib import Parallel, delayed

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.towers import GAME
from pardner.games.towers.actions import BUILDS, WORKS

# Places are compared in squares of this many tiles a side: 32 of them on the usual map.
SQUARE = 3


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

    def mix_overlap(self, among: Container[str] = GAME.actions) -> float:
        actions = [[d.action for d in deeds if d.action in among] for deeds in self._sides()]
        return overlap(*actions)

    def place_overlap(self) -> float:
        squares = [
            [(d.tile[0] // SQUARE, d.tile[1] // SQUARE) for d in deeds if d.action in BUILDS]
            for deeds in self._sides()
        ]
        return overlap(*squares)

    def _sides(self) -> tuple[list[Deed], list[Deed]]:
        return self.player, self.party


def overlap(these: Sequence[Hashable], those: Sequence[Hashable]) -> float:
    """One minus the total variation distance: 1 for equal shares, 0 for nothing in common."""
    if not these or not those:
        return 0.0
    ours, theirs = Counter(these), Counter(those)
    return sum(min(ours[key] / len(these), theirs[key] / len(those)) for key in ours)


@functools.cache
def tree_named(name: str) -> Any:
    return load(name if name.endswith(".yaml") else f"towers/{name}")


def play(tree: str, level: str, seed: int, **settings: Any) -> Record:
    record, doing = Record(), {}
    with Match(Setup(tree_named(tree), level, seed=seed, **settings), headless=True) as match:
        world = match.world
        while not match.over:
            match.step([])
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
        record.companions = len(world.companions)
    return record


def options(description: str | None, seeds: int = 20) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seeds", type=int, default=seeds, help="how many seeds")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    return parser.parse_args()


def over_seeds(given: argparse.Namespace, tree: str, level: str, **settings: Any) -> list[Record]:
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    matches = (delayed(play)(tree, level, seed, **settings) for seed in seeds)
    return list(Parallel(given.jobs)(matches))


def mean(values: Iterable[float]) -> float:
    return statistics.fmean(list(values) or [float("nan")])


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|" + "---|" * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
