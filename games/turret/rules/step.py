"""One match of Turret Yard: the order in which its parts move."""

from collections.abc import Mapping, Sequence

from ....engine.contract import Input, Scene
from ...kit.playable import Stage
from ..level import TurretLevel
from ..world.world import World
from .body import Body
from .combat import Combat
from .enemies import Enemies
from .lesson import Lesson
from .player_events import PlayerEvents
from .player_inputs import PlayerInputs
from .scene import scene_of
from .spawning import Spawning


class TurretYard(World):
    def __init__(self, stage: Stage[TurretLevel]) -> None:
        super().__init__(stage)
        self.player_events = PlayerEvents(self)
        self.combat = combat = Combat(self, self.player_events, stage.random("enemy fire"))
        self.bodies = [Body(self, combat, each, stage.random(each.id)) for each in self.companions]
        players_body = Body(self, combat, self.player, stage.random("player's body"))
        self.player_inputs = PlayerInputs(self, combat, players_body)
        self._enemy_rules = Enemies(self, combat)
        self._spawning = Spawning(self, self.bodies, self.player_events, stage.random("raiders"))
        self._spawning.begin_round()
        self.party.player = self.player_inputs.facts
        self.party.hindsight = 0
        for body in self.bodies:
            self.party.join(body.person.name, body)
        self.lesson = None
        if self.level.script:
            self.lesson = Lesson(self, combat, self._spawning, self.player_inputs)
            self.lesson.begin_step()

    def metrics(self) -> Mapping[str, float]:
        figures: dict[str, float] = {
            "won": int(self.outcome == "won"),
            "rounds": self.rounds.cleared,
        }
        for side, people in (("player", [self.player]), ("companion", self.companions)):
            for name in vars(self.player.tally):
                total = sum(getattr(person.tally, name) for person in people)
                figures[f"{side}_{name}"] = round(total)
        return figures

    def step(self, inputs: Sequence[Input]) -> None:
        self.effects = []
        if self.outcome:
            return
        self.pass_tick()
        for person in self.people:
            person.rest()
        # The companions go first, so that they act on the very state that their trees saw.
        for body in self.bodies:
            body.work()
        self._obey(inputs)
        self._enemy_rules.advance()
        self.combat.step()
        self.player_events.step()
        if not self.player.up:
            self.outcome = "lost"
            return
        self._spawning.step()
        if self.lesson:
            self.lesson.advance()

    def scene(self) -> Scene:
        return scene_of(self, self.lesson and self.lesson.goal)

    def _obey(self, inputs: Sequence[Input]) -> None:
        self.player_inputs.doing.clear()
        for given in inputs:
            if given["kind"] == "answered" and self.lesson:
                self.lesson.answered()
            else:
                self.player_inputs.take(given)
        self.player_inputs.work()
