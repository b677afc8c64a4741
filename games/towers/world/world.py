"""All that there is in one match of Lord of Towers, and what may be asked of it."""

from ...kit.grid import Tile
from ...kit.playable import Stage
from ...kit.setting import Setting
from ..actions import UPGRADES
from ..balance import load_balance
from ..kinds import TICKS_PER_SECOND
from ..level import TowersLevel
from .board import Board
from .buildings import Gun, make_gun
from .enemies import Enemy
from .legality import Legality
from .people import PLAYER, Person, Purse, Task
from .survey import Survey
from .waves import Waves


class World(Setting[TowersLevel]):
    """`orders` are the player's that wait behind `player.task`."""

    def __init__(self, stage: Stage[TowersLevel]) -> None:
        super().__init__(stage, TICKS_PER_SECOND)
        self.balance = load_balance()
        self.lives = self.max_lives = self.level.lives
        self.life_lost_at: float | None = None
        self.purse = Purse(self.level.gold)
        self.board = Board(self.level.map, self.balance)
        self.buildings = self.board.buildings
        self.player = Person(PLAYER, self.board.start, self.balance.workers.health, is_player=True)
        self.companions: list[Person] = []
        self.people = [self.player]
        self.orders: list[Task] = []
        self.enemies: list[Enemy] = []
        self.waves = Waves(self, self.balance, self.board.gates, stage.random("waves"))
        self.survey = Survey(self.board, self.balance)
        self.legality = Legality(self.board, self.people, self.purse, self.balance)
        self.price = self.legality.price

    @property
    def outcome(self) -> str | None:
        return None if self.lives else "lost"

    @property
    def score(self) -> float:
        return max(0.0, self.since(self.waves.first_at))

    @property
    def gold(self) -> int:
        return self.purse.gold

    def pending(self) -> list[Task]:
        return [self.player.task, *self.orders] if self.player.task else list(self.orders)

    def routes(self) -> list[list[Tile]]:
        return self.survey.routes()

    def suggest(self, tile: Tile) -> str:
        """The action that a plain click on `tile` stands for."""
        if (building := self.buildings.get(tile)) and building.weak:
            return f"repair_{building.kind}"
        return {self.board.quarry: "mine", self.board.spring: "heal"}.get(tile, "move")

    def gun_after(self, action: str, tile: Tile | None) -> Gun | None:
        """The gun that `action` would give a tower there; None if it would give none."""
        if action == "build_tower":
            return make_gun(self.balance)
        if tile is None or action not in UPGRADES or self.legality.wrong_tile(action, tile):
            return None
        return self.buildings[tile].gun_after(action, self.balance)
