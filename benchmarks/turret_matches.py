"""What the Turret Yard benchmarks share: playing a match and noting what the companion did."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import math
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tables import mean

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.turret.bots.shooter import Shooter
from pardner.games.turret.bots.styles import STYLES

SECOND = 30
FAULTS = ("gave the player away", "stuck", "flipped", "faults in the tree")
# A branch that has the tree for no more ticks than this has only flickered.
FLICKER = 3
# Stuck is getting less than this far in a second of walking.
STUCK = 0.3
# The width of a body.
OVERLAP = 0.6


@dataclass
class Record:
    """`opinions` has the values at each second. `faults` counts what must never happen."""

    metrics: Mapping[str, float] = field(default_factory=dict)
    score: float = 0
    ticks: int = 0
    cpu: float = 0
    opinions: list[dict[str, float]] = field(default_factory=list)
    first_moves: Counter[str] = field(default_factory=Counter)
    rings: Counter[str] = field(default_factory=Counter)
    branches: Counter[str] = field(default_factory=Counter)
    same_ring: int = 0
    crouched_steps: int = 0
    steps: int = 0
    distances: list[float] = field(default_factory=list)
    retreats: list[float] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    longest_overlap: int = 0


class Watcher:
    """Judges the first companion from outside its tree, by where it is and what it fires."""

    def __init__(self, match: Match) -> None:
        self.match, self.world, self.record = match, match.world, Record()
        self.companion = match.party.companions[0]
        self._branches: list[str] = []
        self._walk: list[tuple[Any, tuple[float, float]]] = []
        self._overlap, self._judged_turret, self._was_recovering = 0, None, False

    def step(self, inputs: Any) -> None:
        world, record = self.world, self.record
        me, player = world.companions[0], world.player
        was_ambush = world.turret.state == "asleep" and player.hidden
        started = time.process_time()
        self.match.step(inputs)
        record.cpu += time.process_time() - started
        record.faults["gave the player away"] += was_ambush and me.fired_at == world.time
        self._branches.append(self.companion.branch)
        self._watch_legs(me, player)
        if world.turret is not self._judged_turret and (me.moving or player.moving):
            self._judged_turret = world.turret
            record.first_moves["companion" if not player.moving else "player"] += 1
        is_recovering = self.companion.variables.get("recovering", False)
        if is_recovering and not self._was_recovering:
            record.retreats.append(me.share)
        self._was_recovering = is_recovering
        if world.enemies and me.has_moved and not is_recovering:
            ring = world.rings.of[me.tile]
            record.rings[ring] += 1
            record.same_ring += ring == world.rings.of[player.tile]
            record.distances.append(me.distance_to(player))
        if world.tick % SECOND == 0:
            record.opinions.append(self.companion.opinions)

    def _watch_legs(self, me: Any, player: Any) -> None:
        record = self.record
        if me.goal:
            record.steps += 1
            record.crouched_steps += me.crouched
        if not me.goal or (self._walk and self._walk[-1][0] != me.goal):
            self._walk.clear()
        self._walk.append((me.goal, me.at))
        if len(self._walk) > SECOND:
            record.faults["stuck"] += math.dist(self._walk[-SECOND][1], me.at) < STUCK
        self._overlap = self._overlap + 1 if me.up and me.distance_to(player) < OVERLAP else 0
        record.longest_overlap = max(record.longest_overlap, self._overlap)

    def finish(self) -> Record:
        record = self.record
        record.metrics, record.ticks = self.world.metrics(), self.match.ticks
        record.score = self.world.score
        record.branches.update(self._branches)
        stints = [(name, len(list(run))) for name, run in itertools.groupby(self._branches)]
        for (first, _), (_, middle), (last, back) in zip(
            stints, stints[1:], stints[2:], strict=False
        ):
            record.faults["flipped"] += first == last and max(middle, back) <= FLICKER
        record.faults["faults in the tree"] += len(self.match.party.faults)
        record.distances = [mean(record.distances)] if record.distances else []
        return record


@functools.cache
def tree_named(name: str, frozen: bool = False) -> Any:
    """A frozen tree is the same but that its opinions observe nothing."""
    tree = load(f"turret/{name}")
    if frozen:
        opinions = tree.sections["opinions"]
        for key, declared in opinions.items():
            opinions[key] = dataclasses.replace(declared, rules=())
    return tree


def play(
    seed: int,
    bot: str,
    *,
    tree: str = "companion",
    frozen: bool = False,
    then: tuple[float, str] | None = None,
    **settings: Any,
) -> Record:
    """`then` is a time, and the bot whose style the player takes up from then on."""
    setup = Setup(tree_named(tree, frozen), player=None, seed=seed, **settings)
    with Match(setup, headless=True) as match:
        player = Shooter(STYLES[bot], match.world, match.party, Random(f"{seed}/player"))
        watcher = Watcher(match)
        while not match.over:
            if then and match.ticks == then[0] * SECOND:
                player.style = STYLES[then[1]]
            watcher.step(player.inputs())
        return watcher.finish()


def total(records: Iterable[Record], metric: str) -> float:
    return sum(record.metrics[metric] for record in records)


def share(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "-"
