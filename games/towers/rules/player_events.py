"""Tells the party what the player does, and what that shows of the player's habits."""

import math

from ....engine.contract import Place
from ...kit.grid import Tile
from ..actions import BUILDS, UPGRADES, WORKS
from ..world.world import World
from .body import Body

_SPENDING = (*BUILDS, *UPGRADES)


class PlayerEvents:
    def __init__(self, world: World, body: Body) -> None:
        self._world, self._party, self._limits = world, world.party, world.balance.habits
        self._body, self._waiting_since = body, 0.0

    def notice(self, action: str, tile: Tile) -> None:
        """Called as the player starts an action, before it has changed anything."""
        world, party = self._world, self._party
        place = Place(*tile)
        party.saw(self._body.facts, action, at=None if action == "wait" else place, body=self._body)
        if action == "heal":
            party.event("player_heals", health=world.player.share)
        if action in WORKS:
            forward = world.board.forwardness(tile)
            party.event("player_works", action=action, place=place, forward=forward)
        if action in _SPENDING and world.companions:
            self._notice_company(tile)

    def _notice_company(self, tile: Tile) -> None:
        companions, player = self._world.companions, self._world.player
        if not any(each.task and each.task.action in _SPENDING for each in companions):
            self._party.event("player_acts_first")
        before = min(math.dist(player.tile, each.tile) for each in companions)
        after = min(math.dist(tile, each.tile) for each in companions)
        if after <= self._limits.beside < before:
            self._party.event("player_closes_in")
        elif after >= max(before, self._limits.far):
            self._party.event("player_keeps_away")

    def advance(self) -> None:
        world = self._world
        could_work = world.player.up and world.gold >= world.balance.buildings["tower"].price
        if not (could_work and world.companions) or world.player.worked_at == world.time:
            self._waiting_since = world.time
        elif world.time - self._waiting_since >= self._limits.waiting_after:
            self._waiting_since = world.time
            self._party.event("player_waits")
