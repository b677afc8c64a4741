"""Runs a game several times over, and gathers what is wrong with it."""

from __future__ import annotations

import contextlib
import itertools
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ....behaviours import Party
from ....behaviours.plugins.registry import vocabulary
from ....behaviours.shipped import LIBRARY
from ....engine.contract import Game
from ....engine.reading import Source, did_you_mean
from ....engine.tree import Tree, read_tree
from ..match import Match, Setup
from ..setup import playable_of
from .explorer import Tally
from .observer import Enough, Entry, Observer
from .saves import load_differs

_IDLE = Source("the conformance check", b"tree: {wait: 1}")
_SEEDS = range(6)
_LEAST_SECONDS = 30
_FEWEST_DEMONSTRATIONS = 6


def check_game(
    game: Game,
    play: Callable[[Party, int], Any] | None = None,
    bounds: Sequence[float] | Sequence[Sequence[float]] | None = None,
    *,
    tree: Tree | None = None,
    level: str | None = None,
    seconds: float = 300,
    skip: Iterable[str] = (),
) -> None:
    """Raise `AssertionError`, listing every problem, unless twin runs agree, facts keep their
    types and every action can be carried out.

    A game with its own loop gives its `bounds`, and a `play(party, seed)` that runs it with no
    window; the check ends that loop when it has seen enough, or after `seconds` of game time. A
    playable game is played by its usual bot, on `level`. If it has `saving`, a match that is
    saved and loaded must go on the same.

    The check drives the companions itself, by trial and error. For actions that only a
    well-planned companion reaches, give a `tree` too. Those in `skip` need never succeed.

    It warns of what only may be wrong: an unreachable place, or an idle companion in the way.
    """
    if (play is None) != (bounds is None) or (play is None and game.playable is None):
        raise TypeError(f"give both play and bounds, or neither if {game.name} has a 'playable'")
    for name in (skipped := set(skip)) - game.actions.keys():
        raise ValueError(f"{name!r} is not a known action; {did_you_mean(name, game.actions)}")
    idle = read_tree(_IDLE, vocabulary(), LIBRARY, game)
    trial = _Trial(idle, play, bounds, level, seconds, set(game.actions) - skipped)
    problems = trial.problems([idle] if tree is None else [idle, tree])
    for doubt in trial.doubts.values():
        warnings.warn(f"{game.name}: {doubt}", stacklevel=2)
    if problems:
        lines = "".join(f"\n- {problem}" for problem in problems)
        raise AssertionError(f"{game.name} does not keep the contract:{lines}")


@dataclass
class _Trial:
    idle: Tree
    play: Callable[[Party, int], Any] | None
    bounds: Any
    level: str | None
    seconds: float
    undone: set[str]
    doubts: dict[str, str] = field(default_factory=dict)

    def problems(self, trees: Sequence[Tree]) -> list[str]:
        found: dict[str, str] = {}
        obstacles: dict[str, str] = {}
        for seed, tree in itertools.product(_SEEDS, trees):
            is_first = seed == _SEEDS[0]
            if not is_first and not self.undone:
                break
            run = self._run(tree, seed, self._is_enough)
            if not run.has_company:
                return ["no companion was in the party on any tick; call party.join and party.tick"]
            self.undone -= run.tally.done
            obstacles |= run.tally.obstacles
            found = run.problems | found
            if is_first and (difference := self._twins_differ(run, tree, seed)):
                found.setdefault("twins", difference)
            elif is_first and (difference := self._load_differs(tree, seed)):
                found.setdefault("saves", difference)
            if is_first and tree is self.idle:
                self._doubt_idling(run, seed)
            for action, place in run.tally.unreached.items():
                self.doubts[f"place {action}"] = (
                    f"places({action!r}) offered {place}, but the companion stood still, away from"
                    " it, with the job running; leave out what it can't reach, or fail the job"
                )
        for action in sorted(self.undone):
            why = obstacles.get(action, "it was never tried")
            found[f"action {action}"] = f"the action '{action}' was never carried out: {why}"
        return list(found.values())

    def _is_enough(self, ticks: int, tally: Tally) -> bool:
        seconds = ticks / self.idle.game.ticks_per_second
        return seconds >= self.seconds or (seconds >= _LEAST_SECONDS and self.undone <= tally.done)

    def _doubt_idling(self, busy: Observer, seed: int) -> None:
        """Plays again with the companions standing still, to see if the player comes to a stop."""
        usual = len(busy.tally.demonstrations)
        if usual < _FEWEST_DEMONSTRATIONS:
            return

        def is_enough(ticks: int, tally: Tally) -> bool:
            return ticks >= busy.ticks or len(tally.demonstrations) >= usual / 2

        run = self._run(self.idle, seed, is_enough, rests=True)
        seen = run.tally.demonstrations
        last = max(seen, default=0)
        if len(seen) < usual / 2 and last < run.ticks / 2:
            self.doubts["idle"] = (
                f"with its companions idle, the player did nothing after tick {last}"
                f" of {run.ticks}; if one stands in the way, have it step aside when it has no job"
            )

    def _twins_differ(self, first: Observer, tree: Tree, seed: int) -> str | None:
        def twin(nosy: bool) -> str | None:
            run = self._run(tree, seed, lambda ticks, _: ticks >= first.ticks, nosy)
            return _first_difference(first.log, run.log)

        if (when_nosy := twin(nosy=True)) is None:
            return None
        if difference := twin(nosy=False):
            cause = "look for unseeded chance, the wall clock, or state kept between runs"
            return f"two runs with one seed differ {difference}; {cause}"
        return f"reading the facts, places() or the scene changes the game: it differs {when_nosy}"

    def _load_differs(self, tree: Tree, seed: int) -> str | None:
        if self.play is not None or playable_of(tree.game).saving is None:
            return None
        return load_differs(Setup(tree, self.level, seed=seed))

    def _run(
        self,
        tree: Tree,
        seed: int,
        is_enough: Callable[[int, Tally], bool],
        nosy: bool = False,
        rests: bool = False,
    ) -> Observer:
        observer = Observer(self.idle, is_enough, nosy, rests)
        with contextlib.suppress(Enough):
            if self.play is not None:
                with Party(tree, self.bounds, seed=seed, background_training=False) as party:
                    observer.attach(party)
                    self.play(party, seed)
            else:
                with Match(Setup(tree, self.level, seed=seed), headless=True) as match:
                    observer.attach(match.party, match.world.scene)
                    match.run().result()
        return observer


def _first_difference(one: Sequence[Entry], other: Sequence[Entry]) -> str | None:
    for pair in itertools.zip_longest(one, other):
        if pair[0] != pair[1]:
            tick = min(entry.tick for entry in pair if entry)
            first, second = (
                f"{entry.subject} was {entry.value}" if entry and entry.tick == tick else "nothing"
                for entry in pair
            )
            return f"on tick {tick} (in one, {first}; in the other, {second})"
    return None
