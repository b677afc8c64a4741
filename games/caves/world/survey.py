"""Works out useful places from the party's chart."""

import math
from collections.abc import Iterable, Iterator

from ...kit.grid import CORNERS, SIDES, Tile, tile_of
from .chart import Chart
from .people import BUILDINGS, Person

# A lone frontier tile is mostly the shadow of a pillar, and counts as this much further off.
_SPECK_DETOUR = 14
_TOWER_SETBACK = 2
_TOWER_SPACING = 4
_AROUND = (*SIDES, *CORNERS)


class Survey:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart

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
