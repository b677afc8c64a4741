"""A companion's body. It looks for work round the party's centre, and only on the chart."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ....engine.contract import Intent, Job, Place, Refusal, Region
from ...kit.grid import tile_of
from ..actions import BUILDS, DONE_TO, GATHERS
from ..facts import Facts
from ..facts.tiles import TileFacts
from ..world.expedition import Expedition
from ..world.legality import why_not
from ..world.people import Person, Point
from .jobs import Jobs
from .tasks import task_for

_STROLL = 8


class Body:
    def __init__(self, expedition: Expedition, jobs: Jobs, person: Person) -> None:
        self._expedition, self._jobs, self._person = expedition, jobs, person
        self.facts = Facts(expedition, person)

    def places(self, action: str, region: Region | None) -> Iterator[Place]:
        if region is None:
            points = self._candidates(action)
        else:
            inside = [point for point in self._candidates(action) if point in region]
            points = sorted(inside, key=lambda point: math.dist(point, region.point[:2]))
        return (Place(*point) for point in points)

    def can(self, action: str, place: Sequence[float]) -> bool:
        """Anywhere on the chart: `places` offers only the best of these, near the centre."""
        chart, tile = self._expedition.chart, tile_of(place)
        if action == "move":
            return chart.grid.is_open(tile)
        if action == "explore":
            return tile in chart.frontier
        if action == "attack":
            return any(tile_of(zombie.at) == tile for zombie in chart.zombies)
        is_work = action in BUILDS or action in DONE_TO
        return is_work and not why_not(self._expedition, action, tile)

    def tile(self, place: Sequence[float]) -> TileFacts | None:
        tile = tile_of(place)
        return TileFacts(self._expedition, tile) if tile in self._expedition.chart.grid else None

    def sees(self, a: Sequence[float], b: Sequence[float]) -> bool:
        return self._expedition.sight.between(tile_of(a), tile_of(b))

    def walk(self, a: Sequence[float], b: Sequence[float]) -> float | None:
        walk = self._expedition.survey.walk_between(tile_of(a), tile_of(b))
        return None if walk == math.inf else walk

    def start(self, intent: Intent) -> Job | Refusal:
        task = task_for(self._expedition, self._person, intent)
        if not isinstance(task, Refusal):
            self._jobs.begin(self._person, task)
        return task

    def _candidates(self, action: str) -> Iterable[Point]:
        expedition = self._expedition
        chart, survey, centre = expedition.chart, expedition.survey, expedition.centre
        leash = expedition.balance.jobs.leash
        if action == "attack":
            zombies = [zombie.at for zombie in expedition.zombies_within(leash, centre.at)]
            return sorted(zombies, key=lambda at: math.dist(at, centre.at))
        if action == "destroy_spawner":
            return survey.by_walk(centre, chart.by_kind["spawner"])
        if action in GATHERS:
            return survey.by_walk(centre, chart.by_kind[GATHERS[action]], leash)
        if action in BUILDS:
            kind = BUILDS[action]
            return () if expedition.lacks(kind) else survey.sites(kind, centre, leash)
        if action == "repair":
            return survey.damaged(centre, leash)
        if action == "explore":
            return survey.frontiers(centre)
        return self._strolls() if action == "move" else ()

    def _strolls(self) -> Iterator[Point]:
        """Round the centre, nearest first, where nobody stands."""
        expedition = self._expedition
        centre, grid = expedition.centre.tile, expedition.chart.grid
        ways, taken = expedition.chart.paths.to(centre), {each.tile for each in expedition.living}
        tiles = filter(grid.is_open, grid.around(centre, _STROLL))
        walks = [(ways.distance(tile), tile) for tile in tiles if tile not in taken]
        return (tile for _, tile in sorted(each for each in walks if each[0]))
