"""Each round has a new turret, a start on another side of the yard, and its own raiders."""

import itertools
from random import Random

from ..world.enemies import Enemy, Turret
from ..world.world import World
from .body import Body
from .player_events import PlayerEvents


class Spawning:
    """In a lesson the first round is played again and again, always from the level's start."""

    def __init__(
        self, world: World, bodies: list[Body], events: PlayerEvents, chance: Random
    ) -> None:
        self._world, self._bodies, self._events, self._chance = world, bodies, events, chance
        self._stats, self._next_raider = world.balance.rounds, 0.0

    def begin_round(self) -> None:
        world, rounds = self._world, self._world.rounds
        start = world.rings.start(rounds.number - 1)
        nearby = world.board.by_walk(start, world.rings.of)
        for person, tile in zip(world.people, itertools.cycle(nearby)):
            person.begin_round(tile)
        for body in self._bodies:
            body.drop_errands()
        world.turret = Turret(world, rounds.settings, world.player)
        world.enemies[:], world.raiders = [world.turret], []
        world.missiles.clear()
        self._events.begin_round()
        rounds.coming = [
            kind for kind, count in rounds.settings.raiders.items() for _ in range(count)
        ]
        self._chance.shuffle(rounds.coming)
        rounds.began, rounds.cleared_at = world.time, None
        world.show("round", start, text=str(rounds.number))
        world.party.event("round_starts")

    def step(self) -> None:
        world, rounds = self._world, self._world.rounds
        if rounds.cleared_at is not None:
            if world.time - rounds.cleared_at >= self._stats.pause:
                rounds.number += 0 if world.level.script else 1
                self.begin_round()
        elif not world.enemies and not rounds.coming:
            self._clear()
        elif rounds.time_left == 0:
            world.outcome = "lost"
        elif world.turret.state == "asleep":
            self._next_raider = world.time + self._stats.raiders_every
        elif rounds.coming and (world.time >= self._next_raider or not world.enemies):
            self._send_raider()

    def _clear(self) -> None:
        world, rounds = self._world, self._world.rounds
        rounds.cleared_at = world.time
        rounds.cleared += 1
        rounds.spare_seconds += rounds.time_left or 0
        world.missiles.clear()
        world.show("cleared", world.turret.at, text=str(rounds.number))
        if rounds.number == rounds.count and not world.level.script:
            world.outcome = "won"

    def _send_raider(self) -> None:
        world, rounds = self._world, self._world.rounds
        self._next_raider = world.time + self._stats.raiders_every
        outer = [tile for tile, ring in world.rings.of.items() if ring == "stealth"]
        room = {
            tile: min(person.distance_from(tile) for person in world.people)
            for tile in outer or world.rings.of
        }
        enough = min(self._stats.raiders_from, max(room.values()))
        tile = self._chance.choice([tile for tile in room if room[tile] >= enough])
        raider = Enemy(world, rounds.settings, rounds.coming.pop(), tile)
        world.enemies.append(raider)
        world.raiders.append(raider)
        world.show("arrives", tile)
