"""The player's avatar and the companions, and the task that each has in hand."""

from typing import cast

from ....engine.contract import Intent, Job
from ...kit.grid import Tile
from ..kinds import TICKS_PER_SECOND, ActionName
from .walking import Walker

PLAYER = "player"
_RECENT_GOLD = 1000


class Purse:
    """The party's gold."""

    def __init__(self, gold: int) -> None:
        self.gold = gold
        self.earned = 0
        self.player_savings = 0
        self.player_spending = 1.0

    def account(self, price: int, by_player: bool) -> None:
        """Something has been bought, with gold that was set aside for it."""
        self.player_spending += (by_player - self.player_spending) * min(1, price / _RECENT_GOLD)
        self.player_savings = max(0, self.player_savings - price * by_player)

    def earn(self, gold: int) -> None:
        self.gold += gold
        self.earned += gold


class Task(Job):
    """An action on a tile. Its gold is set aside at once, and given back unless it succeeds."""

    def __init__(self, intent: Intent, tile: Tile, purse: Purse) -> None:
        super().__init__(intent)
        self.action: ActionName = cast(ActionName, intent.action)
        self.tile = tile
        self.price = 0
        self.worked = 0
        """Ticks spent at the tile."""
        self.progress = 0.0
        self.route: list[Tile] = []
        """The steps still to take, the next one last."""
        self.route_version = -1
        self._purse = purse

    def set_aside(self, price: int) -> None:
        """Hold `price` in place of whatever was held before."""
        self._purse.gold += self.price - price
        self.price = price

    def fail(self, reason: str, word: str | None = None) -> None:
        if self.running:
            self.set_aside(0)
        super().fail(reason, word)

    def cancel(self) -> None:
        if self.running:
            self.set_aside(0)
        super().cancel()


class Person(Walker):
    def __init__(self, name: str, tile: Tile, health: float, is_player: bool = False) -> None:
        super().__init__(tile, health)
        self.name, self.is_player = name, is_player
        self.state = "idle"
        self.gone = False
        self.down_ticks = 0
        self.last_action: ActionName | None = None
        self.action_before_last: ActionName | None = None
        self.last_site: Tile | None = None
        self.worked_at = 0.0
        self.hurt_at: float | None = None
        self._task: Task | None = None

    @property
    def task(self) -> Task | None:
        return self._task if self._task and self._task.running else None

    @property
    def down_for(self) -> float:
        return self.down_ticks / TICKS_PER_SECOND

    @property
    def up(self) -> bool:
        return not self.down_ticks and not self.gone

    def take(self, task: Task) -> None:
        if self._task:
            self._task.cancel()
        self._task = task

    def remember(self, action: ActionName) -> None:
        self.action_before_last, self.last_action = self.last_action, action
