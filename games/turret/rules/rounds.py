"""Each round has a new turret, a start on another side of the yard, and its own raiders."""

from __future__ import annotations

import itertools
from random import Random
from typing import TYPE_CHECKING

from ..kinds import RaiderKind
from .enemies import Enemy, Turret

if TYPE_CHECKING:
    from ..level import Round
    from .world import Yard


class Rounds:
    """In a lesson the first round is played again and again, always from the level's start."""

    def __init__(self, world: Yard, chance: Random) -> None:
        self._world, self._chance, self._stats = world, chance, world.balance.rounds
        self.count = len(world.level.rounds)
        self.number, self.cleared = 1, 0
        self.spare_seconds = 0.0
        self.coming: list[RaiderKind] = []
        self._began = self._next_raider = 0.0
        self._cleared_at: float | None = None

    @property
    def settings(self) -> Round:
        return self._world.level.rounds[self.number - 1]

    @property
    def is_cleared(self) -> bool:
        return self._cleared_at is not None

    @property
    def time_left(self) -> float | None:
        if self.settings.seconds is None or self._world.level.script:
            return None
        now = self._world.time if self._cleared_at is None else self._cleared_at
        return max(self._began + self.settings.seconds - now, 0)

    def begin(self) -> None:
        world = self._world
        start = world.rings.start(self.number - 1)
        nearby = world.board.by_walk(start, world.rings.of)
        for person, tile in zip(world.people, itertools.cycle(nearby)):
            person.begin_round(tile)
        for body in world.bodies:
            body.drop_errands()
        world.turret = Turret(world, self.settings.strength)
        world.enemies, world.raiders = [world.turret], []
        world.combat.clear()
        world.player_events.begin_round()
        self.coming = [kind for kind, count in self.settings.raiders.items() for _ in range(count)]
        self._chance.shuffle(self.coming)
        self._began, self._cleared_at = world.time, None
        world.show("round", start, text=str(self.number))
        world.party.event("round_starts")

    def step(self) -> None:
        world = self._world
        if self._cleared_at is not None:
            if world.time - self._cleared_at >= self._stats.pause:
                self.number += 0 if world.lesson else 1
                self.begin()
        elif not world.enemies and not self.coming:
            self._clear()
        elif self.time_left == 0:
            world.outcome = "lost"
        elif world.turret.state == "asleep":
            self._next_raider = world.time + self._stats.raiders_every
        elif self.coming and (world.time >= self._next_raider or not world.enemies):
            self._send_raider()

    def _clear(self) -> None:
        world = self._world
        self._cleared_at = world.time
        self.cleared += 1
        self.spare_seconds += self.time_left or 0
        world.combat.clear()
        world.show("cleared", world.turret.at, text=str(self.number))
        if self.number == self.count and world.lesson is None:
            world.outcome = "won"

    def _send_raider(self) -> None:
        world = self._world
        self._next_raider = world.time + self._stats.raiders_every
        outer = [tile for tile, ring in world.rings.of.items() if ring == "stealth"]
        room = {
            tile: min(person.distance_from(tile) for person in world.people)
            for tile in outer or world.rings.of
        }
        enough = min(self._stats.raiders_from, max(room.values()))
        tile = self._chance.choice([tile for tile in room if room[tile] >= enough])
        raider = Enemy(world, self.coming.pop(), tile)
        world.enemies.append(raider)
        world.raiders.append(raider)
        world.show("arrives", tile)
