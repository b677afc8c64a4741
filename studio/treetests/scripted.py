"""Runs a test's steps with no game: the facts are what the script says, and every job succeeds."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from ...behaviours import Party
from ...behaviours.learning.features import own_place
from ...behaviours.party.simple_body import SimpleBody
from ...engine.contract import Intent, Job, Place, Refusal, Region
from ...engine.contract.places import sighted, target_of
from ...engine.expressions.events import event_fields
from ...engine.ground import Ground
from ...games.kit.level import Level, bounds_of
from ...games.kit.overrides import starting_variables
from ...learners import Box
from .facts import StandIn, apply
from .language import Step
from .loading import Prepared
from .tiles import Terrain
from .watching import Lookout, Miss, Run, Watch

# The map of a game that has no levels.
_SIDE = 100
# Companions join after these, so that their first model is trained on the demonstrations.
_BEFORE_JOINING = ("facts", "tiles", "player_does", "impossible", "event")


class _Body(SimpleBody):
    def __init__(self, script: _Script) -> None:
        super().__init__(script.facts)
        self._script = script
        self._ticks_left: dict[Job, int] = {}
        terrain = script.terrain
        self.tile, self.sees, self.walk = terrain.tile, terrain.sees, terrain.walk

    def can(self, action: str, place: Sequence[float]) -> bool:
        return action not in self._script.impossible and self._script.terrain.allows(action, place)

    def places(self, action: str, region: Region | None) -> Iterable[Any]:
        if listed := self._script.targets.get(action):
            seen = sighted(reduce(getattr, listed.split("."), self.facts) or ())
            inside = (each for each in seen if region is None or each in region)
            return [target_of(each) for each in inside if self.can(action, each)]
        if region is not None:
            offered = super().places(action, region)
        else:
            here = own_place(self.facts) or Place(*map(math.floor, self._script.bounds.centre))
            offered = [here, *self._script.terrain.named()]
        return [place for place in offered if self.can(action, place)]

    def start(self, intent: Intent) -> Job | Refusal:
        if intent.action in self._script.impossible:
            return Refusal(f"the test has made {intent.action} impossible", self._script.refusal)
        return super().start(intent)

    def work(self, ticks_needed: int) -> None:
        self._ticks_left = {job: self._ticks_left.get(job, ticks_needed) - 1 for job in self.jobs}
        for job, ticks_left in self._ticks_left.items():
            if job.intent.action in self._script.impossible:
                job.fail(f"the test has made {job.intent.action} impossible", self._script.refusal)
            elif ticks_left == 0:
                job.succeed()


class _Script:
    def __init__(self, test: Prepared, seed: int, trace: Path | None) -> None:
        setup, level = test.setup, test.level
        self._case, self._game = test.case, setup.tree.game
        self.bounds = bounds_of(level) if level else _around(test.case.steps)
        self.facts = apply(StandIn(self._game.schema), test.facts)
        ground = Ground(self._game, self.bounds.low, self.bounds.high)
        self.terrain = Terrain(self._game, ground, test.case.tiles)
        self.targets = test.case.targets
        self.refusal: str | None = None
        self.impossible: Sequence[str] = ()
        self.party = Party(
            setup.tree,
            (self.bounds.low, self.bounds.high),
            seed=seed,
            trace=trace,
            record=False,
            history=setup.history,
            opinions={name: value for (name, _), value in test.case.opinions.items()},
            variables=starting_variables(setup, [setup.tree]),
            places=level and level.places,
            routes=level and level.routes,
            background_training=False,
            without=setup.without,
        )
        self.party.player = self.facts
        self.party.hindsight = (
            max([0, *(step.ago for step in test.case.steps)]) / self._game.ticks_per_second
        )
        self.lookout = Lookout(self.party, setup.tree)
        self._bodies: list[_Body] = []
        self._has_news = False
        self._runtime = self.lookout.runtime
        # The player's last action and its place, and the tick on which the player is done with it.
        self._under_way: tuple[str, Place | None, int] = ("", None, 0)

    def take(self, step: Step) -> Miss | None:
        if step.kind not in _BEFORE_JOINING and not self._bodies:
            self._join()
        match step.kind:
            case "facts":
                apply(self.facts, step.facts)
            case "tiles":
                self.terrain.patches += step.tiles
            case "opinions":
                for (name, about), value in step.opinions.items():
                    self._set_opinion(name, about, value)
            case "event":
                self._send_event(step)
            case "player_does":
                self._demonstrate(step)
            case "impossible":
                self.impossible, self.refusal = step.impossible, step.refusal
            case "order" | "answer" | "correct":
                try:
                    self._tell(step)
                except ValueError as error:
                    return Miss(step.spot(), str(error), self.lookout.tick)
            case "wait":
                return self._wait(step)
            case _:
                return self._watch(step)
        return None

    def _join(self) -> None:
        names = [*Level.NAMES, *(f"{name} 2" for name in Level.NAMES)]
        for name in names[: self._case.companions or 1]:
            self._bodies.append(_Body(self))
            self.party.join(name, self._bodies[-1])

    def _tick(self) -> None:
        if self._has_news:
            self._has_news = False
            self.party.retrain()
        for body in self._bodies:
            body.work(self._case.jobs_take or self._game.ticks_per_second)
        action, place, ends = self._under_way
        self._runtime.whereabouts.saw(action, place if self.party.ticks < ends else None)
        self.party.tick()
        self.lookout.look()

    def _set_opinion(self, name: str, about: str | None, value: float) -> None:
        for agent in self._runtime.agents:
            opinions, key = self._runtime.opinions, about or agent.opinion_key(name)
            opinion = opinions[name].opinion
            gap = value - opinion.value(key)
            opinions.teach(name, opinion.settings.poles[gap > 0], abs(gap), key)

    def _send_event(self, step: Step) -> None:
        fields = event_fields(self._game.events[step.event])
        given = apply(StandIn(fields), step.with_)
        for _ in range(step.times):
            self.party.event(str(step.event), **{name: getattr(given, name) for name in fields})

    def _demonstrate(self, step: Step) -> None:
        for action in step.player_does * step.times:
            offered = sighted(_Body(self).places(action, None) if action in self.targets else ())
            at = target_of(next((each for each in offered if each == step.at), step.at))
            self.party.saw(
                self.facts,
                action,
                at if self._game.actions[action].place else None,
                body=_Body(self),
                ago=step.ago / self._game.ticks_per_second,
            )
        self._under_way = (step.player_does[-1], step.at, self.party.ticks + (step.for_ or 0))
        self._has_news = True

    def _tell(self, step: Step) -> None:
        """Raises `ValueError`, as the party does, if there is nobody or nothing to say it to."""
        party = self.party
        if step.kind == "order":
            party.order(str(step.order), step.to and str(step.to), step.at)
        elif step.kind == "answer":
            if not party.requests:
                raise ValueError("there is no request to answer")
            party.answer(party.requests[0].id, step.answer)
        else:
            busy = {each.name for each in party.companions if each.action}
            busy |= {each.companion for each in party.requests}
            party.correct(name := str(step.correct))
            if name not in busy:
                raise ValueError(f"{name} is doing nothing to correct")

    def _wait(self, step: Step) -> Miss | None:
        for _ in range(step.wait):
            self._tick()
        return self.lookout.fault(step.spot())

    def _watch(self, step: Step) -> Miss | None:
        watch = Watch(step, self.lookout, step.within or step.for_ or 1)
        while not watch.is_settled:
            self._tick()
            watch.judge()
        return self.lookout.fault(step.spot()) or watch.miss


def _around(steps: Sequence[Step]) -> Box:
    """A map for a game with no levels, with room for all that the player does."""
    places = [step.at for step in steps if step.at is not None]
    axes = list(itertools.zip_longest((0, 0), *places, fillvalue=0))
    return Box(tuple(min(axis) for axis in axes), tuple(max(_SIDE, max(axis) + 1) for axis in axes))


def run_script(test: Prepared, seed: int, trace: Path | None = None) -> Run:
    """It stops at the first step that fails."""
    script = _Script(test, seed, trace)
    with script.party:
        miss = next(filter(None, map(script.take, test.case.steps)), None)
    return Run({None: miss} if miss else {}, script.lookout.seen)
