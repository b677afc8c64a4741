"""Works out useful places from the party's chart."""

import math
from collections.abc import Iterable, Iterator

from ...kit.grid import CORNERS, SIDES, Tile, tile_of
from .chart import Chart
from .people import BUILDINGS, Person, Point, Zombie

# A lone frontier tile is mostly the shadow of a pillar, and counts as this much further off.
_SPECK_DETOUR = 14
_TOWER_SETBACK = 2
_TOWER_SPACING = 4
_FLANK, _BEHIND_ZOMBIE, _BESIDE = 4.5, 1.5, 1.4
_SNAP = 3
_AROUND = (*SIDES, *CORNERS)


class Survey:
    def __init__(self, chart: Chart, sight: float) -> None:
        self._chart, self._sight = chart, sight

    def by_walk(
        self, origin: Person, tiles: Iterable[Tile], within: float = math.inf
    ) -> list[Tile]:
        """Those that there is a known way to, or to the side of, nearest first."""
        near = [tile for tile in tiles if math.dist(tile, origin.at) <= within]
        walks = [(self.walk(origin, tile), tile) for tile in near]
        return [tile for walk, tile in sorted(walks) if walk <= within and walk != math.inf]

    def walk(self, origin: Person, tile: Tile) -> float:
        """Infinite if the party knows no way."""
        return self.walk_between(origin.tile, tile)

    def walk_between(self, start: Tile, tile: Tile) -> float:
        """To the side of a thing that is in the way."""
        ways = self._chart.paths.to(start)
        if (distance := ways.distance(tile)) is not None:
            return distance
        if tile not in self._chart.things:
            return math.inf
        sides = [ways.distance((tile[0] + dx, tile[1] + dy)) for dx, dy in SIDES]
        return min((side + 1 for side in sides if side is not None), default=math.inf)

    def nearest(self, origin: Person, kind: str, within: float = math.inf) -> Tile | None:
        return next(iter(self.by_walk(origin, self._chart.by_kind[kind], within)), None)

    def frontiers(self, origin: Person) -> list[Tile]:
        """Where to explore, best first."""
        frontier, ways = self._chart.frontier, self._chart.paths.to(origin.tile)
        ranked = []
        for x, y in frontier:
            if (walk := ways.distance((x, y))) is not None:
                is_speck = frontier.isdisjoint((x + a, y + b) for a, b in _AROUND)
                ranked.append((walk + _SPECK_DETOUR * is_speck, (x, y)))
        return [tile for _, tile in sorted(ranked)]

    def damaged(self, origin: Person, within: float) -> list[Tile]:
        chart = self._chart
        buildings = (tile for kind in BUILDINGS for tile in chart.by_kind[kind])
        return self.by_walk(origin, [at for at in buildings if chart.things[at].share < 1], within)

    def chokes(self, origin: Person, within: float) -> list[tuple[Tile, ...]]:
        by_middle = {span[len(span) // 2]: span for span in self._chart.chokes}
        return [by_middle[tile] for tile in self.by_walk(origin, by_middle, within)]

    def is_vacant(self, tile: Tile) -> bool:
        """Whether a building could go there, as far as the party knows."""
        chart = self._chart
        is_bare = tile in chart.floor and tile not in chart.things
        return is_bare and all(tile_of(zombie.at) != tile for zombie in chart.zombies)

    def sites(self, kind: str, origin: Person, within: float) -> Iterator[Tile]:
        """Walls go across a choke point, and one tower just on the party's side of it."""
        towers = self._chart.by_kind["tower"]
        for span in self.chokes(origin, within):
            middle = span[len(span) // 2]
            if kind == "wall":
                yield from filter(self.is_vacant, span)
            elif all(math.dist(middle, tower) > _TOWER_SPACING for tower in towers):
                around = self._chart.grid.around(middle, _TOWER_SETBACK)
                free = [tile for tile in around if tile not in span and self.is_vacant(tile)]
                yield from self.by_walk(origin, free)[:1]

    def beside(self, person: Person, centre: Person) -> Tile | None:
        """At the shoulder of the party's centre; each companion has its own side."""
        return self._snap(centre, _toward(centre.at, centre.facing + 1.4 * _side(person), _BESIDE))

    def flank(self, person: Person, centre: Person, zombie: Zombie | None) -> Tile | None:
        """Behind the `zombie` nearest to the centre or, if that is not near, out to one side."""
        if zombie is None or math.dist(zombie.at, centre.at) > self._sight:
            return self._snap(centre, _toward(centre.at, centre.facing + _side(person), _FLANK))
        bearing = math.atan2(zombie.at[1] - centre.at[1], zombie.at[0] - centre.at[0])
        return self._snap(centre, _toward(zombie.at, bearing + _side(person) / 3, _BEHIND_ZOMBIE))

    def _snap(self, centre: Person, point: Point) -> Tile | None:
        """The nearest tile to `point` that is not a long way round from the centre."""
        longest = 2 * math.dist(point, centre.at) + 1
        around = self._chart.grid.around(tile_of(point), _SNAP)
        for tile in sorted(around, key=lambda tile: math.dist(tile, point)):
            if self._chart.grid.is_open(tile) and self.walk(centre, tile) <= longest:
                return tile
        return None


def _side(person: Person) -> float:
    """An angle off straight ahead: right, left, then further back on the right, and so on."""
    rank, is_left = divmod(person.number - 1, 2)
    return (-1 if is_left else 1) * (math.pi / 2 + 0.6 * rank)


def _toward(point: Point, angle: float, distance: float) -> Point:
    return point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle)
