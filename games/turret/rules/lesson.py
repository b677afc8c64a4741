"""Runs a level's script. It knows which opinions have a question, and never their values."""

from typing import NamedTuple

from ....engine.reading import fold
from ...kit.grid import Tile, tile_of
from ..script import THE_REST, Step
from ..world.world import World
from .combat import Combat
from .player_inputs import PlayerInputs
from .spawning import Spawning

_AT_GOAL = 0.6


class Asked(NamedTuple):
    """`ticks` is how many had passed when the question appeared: the point to rewind to."""

    opinion: str
    ticks: int


class Lesson:
    """`question` is the opinion that waits for an `answered` input, if there is one."""

    def __init__(
        self, world: World, combat: Combat, spawning: Spawning, player_inputs: PlayerInputs
    ) -> None:
        self._combat, self._spawning, self._player_inputs = combat, spawning, player_inputs
        self._world = world
        self.steps = self._expand(world.level.script) or [Step(seconds=1)]
        self.index = 0
        self.asked: list[Asked] = []
        self.question: str | None = None

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def goal(self) -> Tile | None:
        """The marked tile, until the player has reached it."""
        reach = self.step.reach
        return tile_of(reach) if reach and not (self.question or self._has_reached) else None

    @property
    def progress(self) -> float:
        """The share of the step's `seconds` that has passed."""
        if self.question or not self.step.seconds or self._ready_at is None:
            return 0
        return min((self._world.time - self._ready_at) / self.step.seconds, 1)

    def begin_step(self) -> None:
        self._has_reached = self._has_done = False
        self._ready_at: float | None = None
        if self.step.ask:
            self.question = str(self.step.ask)
            self.asked.append(Asked(self.question, self._world.tick))
        else:
            self._set_the_scene()

    def answered(self) -> None:
        if self.question:
            self.question = None
            self._set_the_scene()

    def advance(self) -> None:
        world, step = self._world, self.step
        if self.question:
            return
        if (goal := self.goal) and world.player.distance_from(goal) < _AT_GOAL:
            self._has_reached = True
            world.show("reached", goal)
        if self.goal:
            return
        self._has_done |= step.do is None or step.do in self._player_inputs.doing
        if not self._has_done or (step.win and not world.rounds.is_cleared):
            return
        if self._ready_at is None:
            self._ready_at = world.time
        if world.time - self._ready_at < step.seconds:
            return
        if self.index + 1 == len(self.steps):
            world.outcome = "won"
        else:
            self.index += 1
            self.begin_step()

    def _set_the_scene(self) -> None:
        world, step = self._world, self.step
        if step.restart:
            self._spawning.begin_round()
        if step.alarm:
            self._combat.wake_turret(world.player)
        if step.wound is not None:
            for companion in world.companions:
                companion.health, companion.hit_at = step.wound * companion.full_health, world.time
                world.show("hurt", companion.at, text=companion.id)

    def _expand(self, script: list[Step]) -> list[Step]:
        askable = dict.fromkeys(each.name for each in self._world.party.opinions if each.ask)
        named = {step.ask for step in script}
        steps = []
        for step in script:
            if step.ask and fold(step.ask) == fold(THE_REST):
                rest = (name for name in askable if name not in named)
                steps += [step.model_copy(update={"ask": name}) for name in rest]
            elif not step.ask or step.ask in askable:
                steps.append(step)
        return steps
