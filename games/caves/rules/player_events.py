"""Tells the party what the player does, and the events that opinions are formed from."""

import math

from ....engine.contract import Body, Place
from ..world.people import Point
from ..world.world import World

_NOT_WORK = ("explore", "move", "rest", "wait")


class PlayerEvents:
    def __init__(self, world: World) -> None:
        self._world, self._expedition, self._limits = world, world.expedition, world.balance.habits
        self._new_ground = 0
        self._waiting_since = 0

    def starts(self, body: Body, action: str, at: Point) -> None:
        """Call before the action changes anything."""
        party, place = self._world.party, Place(*at)
        party.saw(body.facts, action, None if action in ("rest", "wait") else place, body=body)
        if action == "rest":
            party.event("player_rests", health=self._expedition.player.share)
        if action in _NOT_WORK:
            return
        party.event("player_works", action=action, place=place)
        if gaps := [math.dist(at, each.at) for each in self._expedition.companions]:
            if min(gaps) <= self._limits.beside:
                party.event("player_closes_in")
            elif min(gaps) >= self._limits.away:
                party.event("player_keeps_away")

    def lit_up(self, tiles: int) -> None:
        """The player has been the first to see this many tiles of floor."""
        self._new_ground += tiles
        if self._new_ground >= self._limits.new_ground:
            self._new_ground, self._waiting_since = 0, self._expedition.tick
            if self._expedition.companions:
                self._world.party.event("player_leads")

    def advance(self) -> None:
        expedition = self._expedition
        is_busy = expedition.player.action == "rest" or expedition.zombies_within(
            self._limits.near, expedition.player.at
        )
        if is_busy or len(expedition.living) == 1 or not expedition.chart.frontier:
            # Time spent fighting, healing or alone says nothing about who should lead.
            self._waiting_since += 1
        elif expedition.since(self._waiting_since) >= self._limits.waiting_after:
            self._waiting_since = expedition.tick
            self._world.party.event("player_waits")
