"""How people move: along known ways to a goal, or where the keys say, sliding along the rock."""

import itertools
import math
from collections.abc import Sequence

from ...kit.grid import SIDES, Tile, tile_of
from ..kinds import TICK, ticks
from ..world.expedition import Expedition
from ..world.people import Person, Point, Zombie

_RADIUS = 0.3
_LONGEST_BEELINE = 9
_BEELINE_STEP = 0.4
# A search is dear, so someone chasing a moving goal keeps to the old way this long.
_BEELINE_KEPT, _SEARCH_KEPT = ticks(0.3), ticks(1.2)
_ELBOW_ROOM = 0.75
_SHUFFLE = 0.08


class Walking:
    def __init__(self, expedition: Expedition) -> None:
        self._expedition, self._rules = expedition, expedition.balance.people
        self._is_open = expedition.chart.grid.is_open

    def toward(self, person: Person, goal: Point, reach: float) -> bool:
        """Take this tick's step. False if the party knows no way there."""
        tile = tile_of(goal)
        has_moved = tile != person.bound_for and self._expedition.tick >= person.replans_at
        if has_moved or not person.route:
            person.route, person.bound_for = self._plan(person, goal, reach), tile
            if not person.route:
                return False
        stride = self._stride(person)
        while person.route and stride > 0:
            gap = math.dist(person.at, person.route[-1])
            if gap > 0:
                face(person, person.route[-1])
            person.at = along(person.at, person.route[-1], stride)
            if gap <= stride:
                person.route.pop()
            stride -= gap
        person.moved_at = self._expedition.tick
        return True

    def steer(self, person: Person, right: int, down: int) -> None:
        stride = self._stride(person) / math.hypot(right, down)
        person.facing = math.atan2(down, right)
        person.moved_at = self._expedition.tick
        for axis, push in enumerate((right, down)):
            if push and not self._slide(person, axis, push * stride) and not (right and down):
                self._round_corner(person, axis, push, stride)

    def spread_out(self) -> None:
        """Companions who stand on someone shuffle aside, so that each can be seen."""
        tick = self._expedition.tick
        for first, second in itertools.combinations(self._expedition.living, 2):
            if second.moved_at != tick and math.dist(first.at, second.at) < _ELBOW_ROOM:
                right, down = second.at[0] - first.at[0], second.at[1] - first.at[1]
                angle = math.atan2(down, right) if right or down else second.number
                self._slide(second, 0, _SHUFFLE * math.cos(angle))
                self._slide(second, 1, _SHUFFLE * math.sin(angle))
                second.route = []

    def _stride(self, person: Person) -> float:
        rules, hurt_at = self._rules, person.hurt_at
        limps = hurt_at is not None and self._expedition.since(hurt_at) < rules.limps_for
        return rules.speed * TICK * (rules.limping_speed if limps else 1)

    def _plan(self, person: Person, goal: Point, reach: float) -> list[Point]:
        tick, gap = self._expedition.tick, math.dist(person.at, goal)
        stop = along(goal, person.at, max(0, reach - _BEELINE_STEP))
        if gap <= _LONGEST_BEELINE and self._is_clear(person.at, stop):
            person.replans_at = tick + _BEELINE_KEPT
            return [stop]
        person.replans_at = tick + _SEARCH_KEPT
        ways = self._expedition.chart.paths.to(person.tile)
        x, y = tile_of(goal)
        ends: list[Tile] = [(x, y)] if (x, y) in ways else [(x + dx, y + dy) for dx, dy in SIDES]
        routes = [ways.route(end) for end in ends if end in ways]
        route: list[Point] = list(min(routes, key=len, default=[]))
        return route[:-1] or route

    def _is_clear(self, start: Point, end: Point) -> bool:
        is_open, margin = self._is_open, _RADIUS * 0.8
        steps = math.ceil(math.dist(start, end) / _BEELINE_STEP)
        for step in range(1, steps + 1):
            x = start[0] + (end[0] - start[0]) * step / steps + 0.5
            y = start[1] + (end[1] - start[1]) * step / steps + 0.5
            left, right = math.floor(x - margin), math.floor(x + margin)
            top, bottom = math.floor(y - margin), math.floor(y + margin)
            if not all(map(is_open, ((left, top), (right, top), (left, bottom), (right, bottom)))):
                return False
        return True

    def _slide(self, person: Person, axis: int, distance: float) -> bool:
        """Move along one axis as far as the rock allows, and say if that was the whole way."""
        at, sign = list(person.at), math.copysign(1, distance)
        front = at[axis] + distance + sign * _RADIUS
        shoulders = [at[1 - axis] + side * _RADIUS for side in (-1, 1)]
        corners = [(front, each) if axis == 0 else (each, front) for each in shoulders]
        is_free = all(self._is_open(tile_of(corner)) for corner in corners)
        if not is_free:
            to_wall = sign * (person.tile[axis] - at[axis]) + 0.5 - _RADIUS - 1e-6
            distance = sign * min(abs(distance), max(0, to_wall))
        at[axis] += distance
        person.at = at[0], at[1]
        return is_free

    def _round_corner(self, person: Person, axis: int, push: int, stride: float) -> None:
        """Someone who has only caught a shoulder is eased into the gap."""
        x, y = person.tile
        if self._is_open((x + push, y) if axis == 0 else (x, y + push)):
            lined_up = (person.at[0], y) if axis == 0 else (x, person.at[1])
            person.at = along(person.at, lined_up, stride)


def face(walker: Person | Zombie, point: Sequence[float]) -> None:
    walker.facing = math.atan2(point[1] - walker.at[1], point[0] - walker.at[0])


def along(start: Point, end: Point, distance: float) -> Point:
    gap = math.dist(start, end)
    if gap <= distance:
        return end
    share = distance / gap
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
