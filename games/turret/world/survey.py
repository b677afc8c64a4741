"""Answers the questions of where to stand and what to shoot, for bodies and bots alike."""

import math
from collections.abc import Iterable, Iterator

from ...kit.grid import Tile
from ..kinds import EnemyKind, Ring
from .board import Point, bearing
from .enemies import Enemy
from .missiles import Missiles
from .people import Person
from .yard import Yard

# A hop to the next cover gains at least this many tiles.
_LEAST_HOP = 1.5
_LEAST_TURN = 0.45
_SAFE_DISTANCE = 4.5
_VANTAGE_REACH = 6
_ELBOW_ROOM = 0.9


class Survey:
    def __init__(
        self, yard: Yard, people: list[Person], enemies: list[Enemy], missiles: Missiles
    ) -> None:
        self._board, self._rings, self._range = yard.board, yard.rings, yard.balance.gun.range
        self._people, self._enemies, self._missiles = people, enemies, missiles

    def target(self, person: Person, kind: EnemyKind | None = None) -> Enemy | None:
        """The nearest enemy that a shot would reach."""
        return next(self.targets(person, kind), None)

    def targets(self, person: Person, kind: EnemyKind | None = None) -> Iterator[Enemy]:
        enemies = [enemy for enemy in self._enemies if kind in (None, enemy.kind)]
        for enemy in sorted(enemies, key=person.distance_to):
            if self.can_shoot(person.at, enemy.at):
                yield enemy

    def can_shoot(self, start: Point, end: Point) -> bool:
        in_range = math.dist(start, end) < self._range
        return in_range and self._board.is_clear(start, end)

    def nearest(self, person: Person, ring: Ring, tile: Tile) -> Tile | None:
        """The spot of a ring nearest to `tile` that is free for `person`."""
        return next(self._free(person, self._rings.nearest(ring, tile)), None)

    def next_cover(self, person: Person) -> Tile | None:
        rings = self._rings
        left = rings.to_close.distance(person.tile)
        if not left:
            return None
        wanted = max(left - _LEAST_HOP, 0)
        nearer = [
            tile for tile in rings.cover_spots if (rings.to_close.distance(tile) or 0) <= wanted
        ]
        return self._shortest_walk(person, nearer)

    def next_in_circle(self, person: Person, turn: int = 1) -> Tile | None:
        """Clockwise, or with a `turn` of -1 the other way."""
        now = bearing(self._board.turret, person.at) + turn * _LEAST_TURN
        ahead = sorted(self._rings.circle, key=lambda point: turn * (point[0] - now) % math.tau)
        others = (tile for _, tile in ahead if tile != person.tile)
        return next(self._free(person, others), None)

    def safe_cover(self, person: Person) -> Tile | None:
        return self._shortest_walk(person, filter(self._is_safe, self._rings.cover_spots))

    def _is_safe(self, tile: Tile) -> bool:
        raiders = (each for each in self._enemies if each.kind != "turret")
        near = any(raider.distance_from(tile) < _SAFE_DISTANCE for raider in raiders)
        return not near and not self._missiles.will_shell(tile)

    def vantage(self, person: Person) -> Tile | None:
        """If there is none nearby, the way leads on toward the enemy."""
        enemy = min(self._enemies, key=person.distance_to, default=None)
        if enemy is None:
            return None
        board = self._board
        around = board.grid.around(person.tile, _VANTAGE_REACH)
        within_reach = (tile for tile in around if tile in board.reachable)
        for tile in self._free(person, board.by_walk(person.tile, within_reach)):
            if self.can_shoot(tile, enemy.at):
                return tile
        return self.standing_room(enemy.tile)

    def aside(self, person: Person) -> Tile | None:
        board = self._board
        steps = self._free(person, (tile for tile, _ in board.grid.steps(person.tile)))
        return min(
            steps, key=lambda tile: (tile not in board.sheltered, tile in board.cover), default=None
        )

    def standing_room(self, tile: Tile) -> Tile:
        """`tile`, or the nearest to it that can be walked to."""
        if tile in self._rings.of:
            return tile
        return min(self._rings.of, key=lambda other: math.dist(other, tile))

    def is_free(self, person: Person, tile: Tile) -> bool:
        for other in self._people:
            is_there = tile == other.goal or other.distance_from(tile) <= _ELBOW_ROOM
            if is_there and other is not person:
                return False
        return True

    def _free(self, person: Person, tiles: Iterable[Tile]) -> Iterator[Tile]:
        return (tile for tile in tiles if self.is_free(person, tile))

    def _shortest_walk(self, person: Person, tiles: Iterable[Tile]) -> Tile | None:
        return next(self._free(person, self._board.by_walk(person.tile, tiles)), None)
