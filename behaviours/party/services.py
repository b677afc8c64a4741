"""All that the companions of one party have in common."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...engine.context import Clock
from ...engine.contract import Game, Place
from ...engine.expressions import Fault
from ...engine.reading import Problem, Spot, printable
from ...engine.tree import Tree
from ...learners import Box, History
from ..learning.features import Unknown, own_place
from ..learning.learner_pool import Learning
from ..learning.opinions import Opinions
from .agent import Mind
from .requests import Feedback
from .run_warnings import Tally, review

_log = logging.getLogger("pardner")


@dataclass(frozen=True)
class Start:
    """What a party knows before its first tick."""

    history: History = field(default_factory=History)
    bans: tuple[str, ...] = ()
    saved_opinions: Mapping[str, Any] = field(default_factory=dict)
    opinions: Mapping[str, float] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    routes: Mapping[str, Sequence[Place]] = field(default_factory=dict)


class Commons:
    """`notes` gathers this tick's entries for the trace, and is None if there is no trace."""

    def __init__(
        self, game: Game, bounds: Box, seed: int, start: Start, *, traced: bool, background: bool
    ) -> None:
        self.game, self.bounds, self.seed, self.start = game, bounds, seed, start
        self.clock = Clock(game.ticks_per_second)
        self.notes: list[dict[str, Any]] | None = [] if traced else None
        self.minds: list[Mind] = []
        self.shared: dict[str, Any] = {}
        self.player: Any = None
        self.faults: dict[Spot, Problem] = {}
        self.tally = Tally()
        self.actions_hash = hashlib.sha256()
        self.feedback = Feedback(self, start.bans)
        self.learning = Learning(self, start.history, background)
        self.opinions = Opinions(self, start.saved_opinions, start.opinions)
        self.trees: dict[str, Tree] = {}
        # Values that replace the starting ones of variables, in whichever tree declares them.
        self.overrides: Mapping[str, Any] = {}
        self._observers: dict[Tree, Mind] = {}
        self._warned: set[str] = set()

    def declare(self, tree: Tree) -> None:
        """Take on a tree's shared variables and opinions, or those of its next version."""
        old, self.trees[tree.name] = self.trees.get(tree.name), tree
        for name, variable in tree.shared.items():
            has_changed = old is not None and not variable.is_like(old.shared.get(name))
            if name not in self.shared or has_changed:
                self.shared[name] = self.overrides.get(f"shared.{name}", variable.start)
        self.opinions.declare(tree)

    def observer(self, tree: Tree) -> Mind:
        """The view in which a rule for the whole party is read: the player's facts, and the
        variables of the first companion that runs `tree`."""
        if tree not in self._observers:
            self._observers[tree] = Mind(self, tree)
        observer = self._observers[tree]
        first = next((mind for mind in self.minds if mind.tree is tree), None)
        observer.variables = first.variables if first else observer.variables
        observer.facts = self.player if self.player is not None else Unknown()
        return observer

    @property
    def player_place(self) -> Place | None:
        return own_place(self.player)

    def claimant(self, action: str, target: Any, asker: Mind) -> str | None:
        """The name of another companion who has claimed this."""
        for mind in self.minds:
            for claim in mind.claims if mind is not asker else ():
                if claim.action == action and claim.target == target:
                    return mind.name
        return None

    def witness(self, actor: str | None, action: Mapping[str, Any]) -> None:
        """Fold an action into the run's digest."""
        self.actions_hash.update(ascii((self.clock.tick, actor, action)).encode())

    def note(self, kind: str, agent: str | None = None, **details: Any) -> None:
        if self.notes is not None:
            self.notes.append({"tick": self.clock.tick, "kind": kind, "agent": agent, **details})

    def review(self) -> list[Problem]:
        """Warnings about how the trees have behaved so far."""
        return review(self.tally, list(self.trees.values()), len(self.learning.history))

    def report(self, fault: Fault) -> None:
        """Tell the designer of a fault, once for each place in a file."""
        if fault.spot not in self.faults:
            message = f"{fault.message}, on tick {self.clock.tick}"
            hint = "the node fails whenever this happens, and the game goes on"
            self.faults[fault.spot] = problem = fault.spot.problem("fault", message, hint)
            _log.warning("%s", problem)

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            _log.warning("warning: %s", printable(message))
