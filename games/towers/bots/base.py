"""What every bot does alike: it pauses to think, gives orders, and answers requests."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from ....behaviours import Party
from ....engine.contract import Input
from ...kit.grid import Tile
from ..actions import BUILDS
from ..kinds import ticks
from ..rules.step import Towers

START_WAVES: Input = {"kind": "start_waves"}
# The least and most seconds that each takes.
_THINKING = (0.3, 1.0)
_READING = (0.6, 1.6)


def order(action: str, tile: Tile | None = None, now: bool = False) -> Input:
    where = {"x": tile[0], "y": tile[1]} if tile else {}
    return {"kind": "order", "action": action, **where, **({"now": True} if now else {})}


def build_and_repair(action: str, tile: Tile) -> list[Input]:
    return [order(action, tile), order(f"repair_{BUILDS[action]}", tile)]


class TowersBot(ABC):
    def __init__(self, world: Towers, party: Party, random: Random) -> None:
        self.world, self.random = world, random
        self._party = party
        self._decide_at: int | None = None
        self._reading: tuple[int, int] | None = None

    @abstractmethod
    def decide(self) -> list[Input]:
        """What to do next. It is asked whenever the avatar has nothing to do."""

    def react(self) -> list[Input]:
        """What can't wait for the job in hand to end."""
        return []

    def inputs(self) -> Sequence[Input]:
        if self.world.player.gone:
            return []
        orders = (self.react() or self._think()) if self.world.player.up else []
        return [*self._answer(), *orders]

    def _think(self) -> list[Input]:
        world, task = self.world, self.world.player.task
        has_mined = task and task.action == "mine" and task.progress == 1
        if world.orders or (task and not has_mined):
            self._decide_at = None
        elif self._decide_at is None:
            self._decide_at = world.tick + ticks(self.random.uniform(*_THINKING))
        elif world.tick >= self._decide_at:
            self._decide_at = None
            return self.decide()
        return []

    def _answer(self) -> list[Input]:
        """Yes, unless it would undo the bot's work or get in its way."""
        request = next(iter(self._party.requests), None)
        if request is None:
            return []
        if self._reading is None or self._reading[0] != request.id:
            self._reading = (request.id, self.world.tick + ticks(self.random.uniform(*_READING)))
        if self.world.tick < self._reading[1]:
            return []
        answer = "yes"
        if request.action == "delete_tower":
            answer = "never"
        elif request.action in BUILDS:
            mine = any(task.tile == request.place for task in self.world.pending())
            answer = "not_now" if mine else "yes"
        return [{"kind": "answer", "request": request.id, "answer": answer}]

    def can_build(self, tile: Tile) -> bool:
        """Whether a careful player would build there, gold apart."""
        world, board = self.world, self.world.board
        keep_open = [*board.gates, board.quarry, board.spring]
        keep_open += [companion.footing for companion in world.companions]
        vacant = any(world.legality.vacancies(world.player, "build_wall", [tile]))
        return vacant and not board.paths.cuts_off(tile, keep_open, board.town)

    def earn(self) -> list[Input]:
        """Mine, unless a companion is."""
        return [order("mine")] if self.world.player_facts.quarry_free else []
