"""Answers the questions of where to stand and what to shoot, for facts and bots alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...kit.grid import Tile
from ..kinds import EnemyKind, Ring
from .arena import Point, bearing

if TYPE_CHECKING:
    from .enemies import Enemy
    from .fighters import Fighter
    from .world import Yard

# A hop to the next cover gains at least this many tiles.
_LEAST_HOP = 1.5
_LEAST_TURN = 0.45
_SAFE_DISTANCE = 4.5
_VANTAGE_REACH = 6
_ELBOW_ROOM = 0.9


class Scout:
    def __init__(self, world: Yard) -> None:
        self._world, self._arena, self._rings = world, world.arena, world.rings

    def target(self, fighter: Fighter, kind: EnemyKind | None = None) -> Enemy | None:
        """The nearest enemy that a shot would reach."""
        enemies = [enemy for enemy in self._world.enemies if kind in (None, enemy.kind)]
        for enemy in sorted(enemies, key=fighter.distance_to):
            if self.can_shoot(fighter.at, enemy.at):
                return enemy
        return None

    def can_shoot(self, start: Point, end: Point) -> bool:
        in_range = math.dist(start, end) < self._world.balance.gun.range
        return in_range and self._arena.is_clear(start, end)

    def nearest(self, fighter: Fighter, ring: Ring, tile: Tile) -> Tile | None:
        """The spot of a ring nearest to `tile` that is free for `fighter`."""
        return next(self._free(fighter, self._rings.nearest(ring, tile)), None)

    def beside(self, fighter: Fighter, tile: Tile) -> Tile | None:
        """Next to `tile` and in its ring; on a spot, if the ring has one near."""
        ring = self._post_ring(tile)
        spot = self.nearest(fighter, ring, tile)
        if spot is not None and math.dist(spot, tile) <= _SAFE_DISTANCE / 2:
            return spot
        steps = (near for near, _ in self._arena.grid.steps(tile))
        return min(self._free(fighter, steps), key=fighter.distance_from, default=spot)

    def opposite(self, fighter: Fighter, tile: Tile) -> Tile | None:
        return self.nearest(fighter, self._post_ring(tile), self._rings.mirrored(tile))

    def next_cover(self, fighter: Fighter) -> Tile | None:
        rings = self._rings
        left = rings.to_close.distance(fighter.tile)
        if not left:
            return None
        wanted = max(left - _LEAST_HOP, 0)
        nearer = [
            tile for tile in rings.cover_spots if (rings.to_close.distance(tile) or 0) <= wanted
        ]
        return self._shortest_walk(fighter, nearer)

    def next_in_circle(self, fighter: Fighter, turn: int = 1) -> Tile | None:
        """Clockwise, or with a `turn` of -1 the other way."""
        now = bearing(self._arena.turret, fighter.at) + turn * _LEAST_TURN
        ahead = sorted(self._rings.circle, key=lambda point: turn * (point[0] - now) % math.tau)
        others = (tile for _, tile in ahead if tile != fighter.tile)
        return next(self._free(fighter, others), None)

    def gap(self, fighter: Fighter) -> Tile | None:
        return self._shortest_walk(fighter, self._rings.spots["gap"])

    def safe_cover(self, fighter: Fighter, outer: bool = False) -> Tile | None:
        spots = self._rings.spots["stealth"] if outer else self._rings.cover_spots
        return self._shortest_walk(fighter, filter(self._is_safe, spots))

    def _is_safe(self, tile: Tile) -> bool:
        world = self._world
        near = any(raider.distance_from(tile) < _SAFE_DISTANCE for raider in world.raiders)
        return not near and not world.gunfire.will_shell(tile)

    def vantage(self, fighter: Fighter) -> Tile | None:
        """If there is none nearby, the way leads on toward the enemy."""
        enemy = min(self._world.enemies, key=fighter.distance_to, default=None)
        if enemy is None:
            return None
        arena = self._arena
        around = arena.grid.around(fighter.tile, _VANTAGE_REACH)
        within_reach = (tile for tile in around if tile in arena.reachable)
        for tile in self._free(fighter, arena.by_walk(fighter.tile, within_reach)):
            if self.can_shoot(tile, enemy.at):
                return tile
        return self.standing_room(enemy.tile)

    def aside(self, fighter: Fighter) -> Tile | None:
        arena = self._arena
        steps = self._free(fighter, (tile for tile, _ in arena.grid.steps(fighter.tile)))
        return min(
            steps, key=lambda tile: (tile not in arena.sheltered, tile in arena.cover), default=None
        )

    def standing_room(self, tile: Tile) -> Tile:
        """`tile`, or the nearest to it that can be walked to."""
        if tile in self._rings.of:
            return tile
        return min(self._rings.of, key=lambda other: math.dist(other, tile))

    def _post_ring(self, tile: Tile) -> Ring:
        ring = self._rings.of[tile]
        return "stealth" if ring == "gap" else ring

    def _free(self, fighter: Fighter, tiles: Iterable[Tile]) -> Iterator[Tile]:
        others = [other for other in self._world.fighters if other is not fighter]
        return (
            tile
            for tile in tiles
            if all(tile != each.goal and each.distance_from(tile) > _ELBOW_ROOM for each in others)
        )

    def _shortest_walk(self, fighter: Fighter, tiles: Iterable[Tile]) -> Tile | None:
        return next(self._free(fighter, self._arena.by_walk(fighter.tile, tiles)), None)
