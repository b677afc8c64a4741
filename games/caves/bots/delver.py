"""How every bot plays. A `Style` says how readily it does each thing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from ....behaviours import Party
from ....engine.contract import Input
from ...kit.grid import tile_of
from ..actions import BUILDS, KNOCK
from ..kinds import ticks
from ..rules.step import Caves
from ..world import escapes

# The least and most seconds that each takes.
_THINKING = (0.2, 0.6)
_READING = (0.6, 1.6)
_AT_MY_THROAT = 2.2
_TOO_CLOSE_TO_REST = 5
# After running, it stands and fights for this long.
_BREATH = ticks(4)
_SIEGE_RANGE = 4
_SIEGE_SETBACK = 3
_WALLS_FOR_A_TOWER = 2


@dataclass(frozen=True)
class Style:
    rests_below: float
    """The share of full health at which it breaks off to recover."""
    fights_within: float
    gathers_within: float
    """It goes this far out of its way for what the next tower lacks."""
    fortifies_within: float
    """It builds at a choke point this near."""
    besieges: bool
    """It puts up a tower beside a spawner before it strikes."""
    welcomes_building: float
    """The chance of a Yes when a companion asks to build."""


def _order(action: str, place: Sequence[float] | None = None) -> Input:
    where = {"x": place[0], "y": place[1]} if place else {}
    return {"kind": "order", "action": action, **where}


class Delver:
    """It keeps the expedition and not the world, so it knows no more than its companions do."""

    style: ClassVar[Style]

    def __init__(self, world: Caves, party: Party, random: Random) -> None:
        self._expedition, self._party, self._random = world.expedition, party, random
        self._player, self._survey = world.expedition.player, world.expedition.survey
        self._think_at = self._may_run_at = self._walls_due = 0
        self._answer_at: dict[int, int] = {}

    def inputs(self) -> Sequence[Input]:
        tick = self._expedition.tick
        if not self._player.alive:
            return []
        inputs = self._answer()
        if tick >= self._think_at:
            self._think_at = tick + ticks(self._random.uniform(*_THINKING))
            if order := self._decide():
                inputs.append(order)
        return inputs

    def _decide(self) -> Input | None:
        player, style, doing = self._player, self.style, self._player.action
        zombie = self._expedition.nearest_zombie(player.at)
        gap = math.dist(zombie.at, player.at) if zombie else math.inf
        is_running = doing == "move" and self._expedition.tick < self._may_run_at
        if is_running or (doing == "rest" and gap > _AT_MY_THROAT):
            return None
        if player.share < style.rests_below:
            if gap > _TOO_CLOSE_TO_REST:
                return _order("rest")
            if running := self._run():
                return running
        if doing == "attack":
            return None
        if zombie and gap <= (_AT_MY_THROAT if doing == "destroy_spawner" else style.fights_within):
            walk = self._survey.walk(player, tile_of(zombie.at))
            if walk <= 2 * style.fights_within:
                return _order("attack", zombie.at)
        return None if doing else self._next_job()

    def _run(self) -> Input | None:
        tick = self._expedition.tick
        refuge = (
            escapes.refuge(self._expedition, self._player) if tick >= self._may_run_at else None
        )
        if refuge:
            self._may_run_at = tick + _BREATH
        return refuge and _order("move", refuge)

    def _next_job(self) -> Input | None:
        survey, player = self._survey, self._player
        if house := survey.nearest(player, "house"):
            return _order(KNOCK, house)
        if chore := self._fortify() or self._gather(self.style.gathers_within):
            return chore
        if spawner := survey.nearest(player, "spawner"):
            return self._besiege(spawner) or _order("destroy_spawner", spawner)
        if frontiers := survey.frontiers(player):
            return _order("explore", frontiers[0])
        return self._clear_a_way()

    def _fortify(self) -> Input | None:
        """A tower at a choke point, and then walls across it."""
        survey, player, within = self._survey, self._player, self.style.fortifies_within
        for tile in survey.damaged(player, within):
            return _order("repair", tile)
        if self._walls_due and not self._expedition.lacks("wall"):
            self._walls_due -= 1
            for tile in survey.sites("wall", player, within):
                return _order("build_wall", tile)
        if not self._expedition.lacks("tower"):
            for tile in survey.sites("tower", player, within):
                self._walls_due = _WALLS_FOR_A_TOWER
                return _order("build_tower", tile)
        return None

    def _gather(self, within: float) -> Input | None:
        expedition, prices = self._expedition, self._expedition.balance.things
        tower, wall = prices["tower"], prices["wall"]
        wants = (
            ("mine_gold", "mine", expedition.gold < tower.gold + wall.gold),
            ("chop_wood", "tree", expedition.wood < tower.wood + wall.wood),
        )
        for action, kind, is_wanted in wants:
            if is_wanted and (tile := self._survey.nearest(self._player, kind, within)):
                return _order(action, tile)
        return None

    def _besiege(self, spawner: tuple[int, int]) -> Input | None:
        chart = self._expedition.chart
        is_covered = any(math.dist(at, spawner) <= _SIEGE_RANGE for at in chart.by_kind["tower"])
        if is_covered or not self.style.besieges or self._expedition.lacks("tower"):
            return None
        free = filter(self._survey.is_vacant, chart.grid.around(spawner, _SIEGE_SETBACK))
        for tile in self._survey.by_walk(self._player, free):
            return _order("build_tower", tile)
        return None

    def _clear_a_way(self) -> Input | None:
        """On a drawn map, trees or mines may be all that bars the way on."""
        for action, kind in (("chop_wood", "tree"), ("mine_gold", "mine")):
            if tile := self._survey.nearest(self._player, kind):
                return _order(action, tile)
        return None

    def _answer(self) -> list[Input]:
        """After a moment to read it. Only building, which spends the party's gold, gets a No."""
        tick = self._expedition.tick
        for request in self._party.requests[:1]:
            if request.id not in self._answer_at:
                self._answer_at = {request.id: tick + ticks(self._random.uniform(*_READING))}
            if tick >= self._answer_at[request.id]:
                chance = self.style.welcomes_building if request.action in BUILDS else 1
                answer = "yes" if self._random.random() < chance else "not_now"
                return [{"kind": "answer", "request": request.id, "answer": answer}]
        return []
