"""All that there is in one match of Turret Yard."""

from ...kit.playable import Stage
from ..kinds import PLAYER
from ..level import TurretLevel
from .enemies import Enemy, Turret
from .missiles import Missiles
from .people import Person
from .rounds import Rounds
from .survey import Survey
from .yard import Yard


class World(Yard):
    """`enemies` are all that are alive, and `raiders` those of them that move."""

    turret: Turret

    def __init__(self, stage: Stage[TurretLevel]) -> None:
        super().__init__(stage)
        self.outcome: str | None = None
        self.enemies: list[Enemy] = []
        self.raiders: list[Enemy] = []
        self.player = Person(self, PLAYER, is_player=True)
        self.companions = [Person(self, name) for name in stage.companions]
        self.people = [self.player, *self.companions]
        self.missiles, self.rounds = Missiles(self.balance.enemy_fire.shell_radius), Rounds(self)
        self.survey = Survey(self, self.people, self.enemies, self.missiles)

    @property
    def score(self) -> float:
        """Points for each round and kill, and one for each second that a round had to spare."""
        rounds, points = self.rounds, self.balance.rounds
        kills = sum(person.tally.kills for person in self.people)
        earned = rounds.cleared * points.points + kills * points.points_per_kill
        return earned + int(rounds.spare_seconds)
