"""One match of Lord of Towers: the order in which its parts move."""

from collections.abc import Mapping, Sequence

from ....engine.contract import Input, Scene
from ...kit.grid import Tile
from ...kit.playable import Stage
from ..kinds import EnemyKind, ticks
from ..level import TowersLevel
from ..world.enemies import Enemy
from ..world.people import Person
from ..world.world import World
from .body import Body
from .combat import Combat
from .enemies import BREEDS
from .jobs import Jobs
from .player_events import PlayerEvents
from .player_inputs import PlayerInputs
from .scene import scene_of


class Towers(World):
    def __init__(self, stage: Stage[TowersLevel]) -> None:
        super().__init__(stage)
        self._names = stage.companions
        self.jobs = Jobs(self)
        body = Body(self, self.jobs, self.player)
        self.party.player = self.player_facts = body.facts
        self.party.hindsight = 0
        self.player_events = PlayerEvents(self, body)
        self.player_inputs = PlayerInputs(self, self.jobs, self.player_events)
        self.why_not = self.player_inputs.why_not
        self.combat = Combat(self, self.player_inputs)

    def step(self, inputs: Sequence[Input]) -> None:
        self.effects = []
        if self.outcome:
            return
        for given in inputs:
            self.player_inputs.obey(given)
        for arrival in self.waves.arrivals():
            self.spawn(*arrival)
        self._come_and_go()
        if not self.player.gone:
            self.player_inputs.advance()
            self.player_events.advance()
        for companion in self.companions:
            self.jobs.advance(companion)
        self.combat.advance()
        self.pass_tick()

    def metrics(self) -> Mapping[str, float]:
        total = self.board.counts.total
        return {
            "waves": self.waves.number,
            "kills": total.kills,
            "leaks": self.max_lives - self.lives,
            "towers": total.towers,
            "walls": total.walls,
            "trenches": total.trenches,
            "firepower": total.firepower,
            "buildings_lost": total.buildings_lost,
            "knockouts": self.combat.knockouts,
            "gold": self.gold,
            "gold_earned": self.purse.earned,
            "player_jobs": total.player_jobs,
            "companion_jobs": total.companion_jobs,
        }

    def scene(self) -> Scene:
        return scene_of(self)

    def spawn(
        self, kind: EnemyKind, tile: Tile, toughness: float = 1, ferocity: float = 1
    ) -> Enemy:
        enemy = BREEDS[kind](self, self.combat, kind, tile, toughness, ferocity)
        self.enemies.append(enemy)
        self.board.counts.add_enemy(kind, tile, 1)
        return enemy

    @property
    def next_companion(self) -> tuple[str, float] | None:
        """Who joins next, and in how many seconds."""
        if (due := self._arrival_tick()) is None:
            return None
        return self._names[len(self.companions)], self.until(due)

    @property
    def player_dies_in(self) -> float | None:
        if self.level.player_dies_after is None or self.player.gone:
            return None
        return self.until(self.waves.first_at + ticks(self.level.player_dies_after))

    def _come_and_go(self) -> None:
        while (due := self._arrival_tick()) is not None and self.tick >= due:
            name = self._names[len(self.companions)]
            companion = Person(name, self.board.town_centre, self.balance.workers.health)
            companion.worked_at = self.time
            self.companions.append(companion)
            self.people.append(companion)
            self.party.join(name, Body(self, self.jobs, companion))
            self.show("joined", companion.tile, text=name)
        if self.player_dies_in == 0:
            self.player_inputs.drop()
            self.player.gone = self.party.player_gone = True
            self.people.remove(self.player)
            self.show("player_died", (self.player.x, self.player.y))
            self.party.event("player_dies")

    def _arrival_tick(self) -> int | None:
        arrivals, joined = self.level.arrivals, len(self.companions)
        if joined == len(self._names):
            return None
        start = self.waves.first_at if arrivals.after == "first_wave" else 0
        return start + ticks(arrivals.first + arrivals.every * joined)
