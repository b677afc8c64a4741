"""What the companions of one party share, and their leaves can reach."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ...engine.contract import Body, Game, Place
from ...engine.contract.places import place_of
from ...engine.ground import Ground
from ...engine.nodes import Node
from ...engine.plan import Claim
from ...engine.tree import Tree
from ...learners import Bans, Box, Correction, History
from ..journal.journal import Journal
from ..learning.corrections import Corrections
from ..learning.expectations import Expectations
from ..learning.features import own_place
from ..learning.hindsight import Hindsight
from ..learning.learner_pool import LearnerPool
from ..learning.opinions import Opinions
from .language import Language
from .requests import NOT_NOW_SECONDS, Requests
from .setbacks import Setbacks
from .speech import Floor
from .whereabouts import Whereabouts


@dataclass(frozen=True)
class Start:
    """What a party knows before its first tick."""

    history: History = field(default_factory=History)
    bans: tuple[str, ...] = ()
    saved_opinions: Mapping[str, Any] = field(default_factory=dict)
    opinions: Mapping[str, float] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    routes: Mapping[str, Sequence[Place]] = field(default_factory=dict)
    without: tuple[str, ...] = ()
    corrections: Sequence[Correction] = ()
    level: str = ""


class Services:
    running_state = ("seed", "chosen")

    def __init__(
        self, game: Game, bounds: Box, seed: int, start: Start, journal: Journal, background: bool
    ) -> None:
        self.game, self.bounds, self.seed, self.start = game, bounds, seed, start
        self.journal, self.clock = journal, journal.clock
        self.shared: dict[str, Any] = {}
        self.player: Any = None
        self.player_ground: Ground | None = None
        self.language = Language()
        # What records a classifier's view of the game, or plays it back.
        self.witness: Any = None
        self.seats: dict[object, list[Node]] = {}
        self.floor = Floor(self.clock, Random(f"{seed}/speech"))
        self.trees: dict[str, Tree] = {}
        # By companion, in the order of joining.
        self.claims: dict[str | None, list[Claim]] = {}
        # Values that replace the starting ones of variables, in whichever tree declares them.
        self.overrides: Mapping[str, Any] = {}
        # The same, as the player has set them since.
        self.chosen: dict[str, Any] = {}
        bans = Bans(NOT_NOW_SECONDS * game.ticks_per_second, start.bans)
        self.learning = LearnerPool(
            journal,
            game,
            bounds,
            seed,
            start.history,
            bans,
            background,
            "learning" in start.without,
        )
        self.corrections = Corrections(journal, game, self.learning, start.corrections, start.level)
        self.setbacks = Setbacks(self.clock)
        self.requests = Requests(journal, bans, self.corrections, self.learning.retrain)
        self.expected = Expectations(self.clock, self.learning, bans)
        self.hindsight = Hindsight(self.clock, self.learning.paths)
        self.whereabouts = Whereabouts(self.clock)
        self.opinions = Opinions(
            journal, self.trees, start.saved_opinions, start.opinions, "opinions" in start.without
        )
        self.ground(None)  # which lists the map's tiles now, and not in the middle of the game

    def declare(self, tree: Tree) -> None:
        """Take on a tree's shared variables and opinions, or those of its next version."""
        old, self.trees[tree.name] = self.trees.get(tree.name), tree
        for name, variable in tree.shared.items():
            has_changed = old is not None and not variable.is_like(old.shared.get(name))
            if name not in self.shared or has_changed:
                self.shared[name] = self.overrides.get(f"shared.{name}", variable.start)
        self.opinions.declare(tree)
        self.learning.start_with(self.trees.values())

    def look_at_player(self) -> None:
        """Called as each tick begins."""
        self.expected.look()
        self.hindsight.look(self.player)
        self.whereabouts.look(self.player)

    def ground(self, body: Body | None) -> Ground:
        return Ground(self.game, self.bounds.low, self.bounds.high, body)

    @property
    def player_place(self) -> Place | None:
        return own_place(self.player)

    def shunned(self, action: str) -> dict[tuple[float, ...], str]:
        """The places that a search for this action passes over, each with the reason."""
        failed = self.setbacks.places(action).items()
        barred = [*self.requests.bans.refused_places(action), *self.corrections.barred(action)]
        return {
            **{at: f"a job has failed there, until tick {until}" for at, until in failed},
            **dict.fromkeys(barred, "the player does not want it there"),
        }

    def allows(self, action: str, target: Any = None) -> bool:
        place = place_of(target)
        return not self.requests.ban(action, place) and place not in self.setbacks.places(action)

    def claimant(self, action: str, target: Any, asker: str | None) -> str | None:
        """The name of another companion who has claimed this."""
        for name, claims in self.claims.items():
            for claim in claims if name != asker else ():
                if claim.action == action and claim.target == target:
                    return name
        return None
