"""Shortest ways across a grid, kept until the grid changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .grid import BLOCKED, CORNERS, DIAGONAL, OPEN, SIDES, STRAIGHT, Grid, Tile

_UNREACHED = np.iinfo(np.int32).max
_MOST_KEPT = 256
# The copies of a map that are searched together have no more tiles than this. Larger arrays
# would be fresh memory each time, which costs more than the search.
_MOST_SEARCHED = 4_000
_STEPS = np.array([*SIDES, *CORNERS])
_STRAIGHT_ON = ndimage.generate_binary_structure(2, 1)
_LENGTHS = np.repeat([STRAIGHT, DIAGONAL], 4).astype(float)
_BESIDE_CORNERS = (
    [SIDES.index((dx, 0)) for dx, _ in CORNERS],
    [SIDES.index((0, dy)) for _, dy in CORNERS],
)


class DistanceMap:
    """How far each tile is from the nearest goal. It is good until its grid changes."""

    def __init__(self, grid: Grid, distances: np.ndarray) -> None:
        self._grid, self._tiles = grid, grid._costs
        # A view reads one number quickly, and most maps are asked for only a few.
        self._distances: Any = np.ascontiguousarray(distances).data
        self._steps: dict[Tile, Tile | None] = {}

    def parts(self) -> tuple[Grid, np.ndarray]:
        return self._grid, np.asarray(self._distances)

    def reached(self) -> np.ndarray:
        """For every tile, whether it is `in` this."""
        return np.asarray(self._distances) != _UNREACHED

    def __contains__(self, tile: Tile) -> bool:
        """Whether there is a way between `tile` and a goal."""
        return tile in self._tiles and self._distances[tile] != _UNREACHED

    def distance(self, tile: Tile) -> float | None:
        """In tiles walked; None if there is no way."""
        if tile in self._tiles and (length := self._distances[tile]) != _UNREACHED:
            return length / STRAIGHT
        return None

    def step(self, tile: Tile) -> Tile | None:
        """The next tile on a shortest way to a goal; None at a goal, or if there is no way."""
        if tile not in self._steps:
            self._steps[tile] = self._best_step(tile)
        return self._steps[tile]

    def route(self, tile: Tile) -> list[Tile]:
        """The tiles from `tile` to a goal, with both ends; empty if there is no way."""
        route = [tile] if tile in self else []
        while route and (following := self.step(route[-1])):
            route.append(following)
        return route

    def _best_step(self, tile: Tile) -> Tile | None:
        distances, cost = self._distances, self._tiles.get(tile)
        if cost is not None and 0 < (here := distances[tile]) < _UNREACHED:
            for step, length in self._grid.steps(tile):
                if distances[step] + length * cost == here:
                    return step
        return None


class _Graph:
    """The steps between a grid's walkable tiles. A step costs its length times its end's cost."""

    def __init__(self, costs: np.ndarray) -> None:
        self._shape, self._tiles = costs.shape, np.flatnonzero(costs)
        bordered = np.zeros((costs.shape[0] + 2, costs.shape[1] + 2), costs.dtype)
        bordered[1:-1, 1:-1] = costs
        starts = np.flatnonzero(bordered)
        ends: Any = starts[:, None] + _STEPS @ (bordered.shape[1], 1)
        entering = bordered.ravel()[ends]
        is_legal, is_open = entering != BLOCKED, entering == OPEN
        is_legal[:, 4:] &= is_open[:, _BESIDE_CORNERS[0]] & is_open[:, _BESIDE_CORNERS[1]]
        numbers = np.zeros(bordered.size, np.int32)
        numbers[starts] = np.arange(len(starts))
        firsts = np.zeros(len(starts) + 1, np.int32)
        np.cumsum(is_legal.sum(axis=1), out=firsts[1:])
        # For each tile, all eight steps. One that is not legal is endless.
        self._ends, self._steps = numbers[ends], np.where(is_legal, entering * _LENGTHS, np.inf)
        self._costs = costs.ravel()[self._tiles, None]
        edges = (self._steps[is_legal], self._ends[is_legal], firsts)
        self._edges = csr_array(edges, shape=(len(starts), len(starts)))

    def distances(self, roots: list[Tile]) -> np.ndarray:
        found = np.full(self._shape, _UNREACHED, np.int32)
        if roots:
            lengths = dijkstra(self._edges, indices=self._numbers(roots), min_only=True)
            found.ravel()[self._tiles] = np.minimum(lengths, _UNREACHED)
        return found

    def routes_without(
        self, tiles: Sequence[Tile], starts: list[Tile], roots: list[Tile]
    ) -> Iterator[np.ndarray]:
        """A copy of the graph for each of `tiles`, with that one blocked, makes one search."""
        count, blocked = len(self._tiles), self._numbers(tiles)
        size, firsts = count * len(tiles), count * np.arange(len(tiles), dtype=np.int32)[:, None]
        beside = self._ends[blocked]
        is_cut = self._ends[beside] == blocked[:, None, None]
        is_cut[..., 4:] |= is_cut[..., _BESIDE_CORNERS[0]] | is_cut[..., _BESIDE_CORNERS[1]]
        steps = np.concatenate([self._steps] * len(tiles))
        steps[beside + firsts] = np.where(is_cut, np.inf, self._steps[beside])
        ends = (self._ends + firsts[:, None]).reshape(size, -1)
        rows = np.arange(0, steps.size + 1, len(_STEPS), dtype=np.int32)
        edges = csr_array((steps.ravel(), ends.ravel(), rows), shape=(size, size))
        goals = self._numbers(roots)
        far = dijkstra(edges, indices=(goals + firsts)[goals != blocked[:, None]], min_only=True)
        # All the routes go on together, each by the first step that `DistanceMap.step` would take.
        onward = far.take(ends).reshape(len(tiles), count, -1) + _LENGTHS * self._costs
        best = ((onward.reshape(size, -1) == far[:, None]) & (steps < np.inf)).argmax(axis=1)
        following = np.where(far > 0, ends[np.arange(size), best], -1)
        here, walked = (self._numbers(starts) + firsts).ravel(), []
        here = here[far[here] < np.inf]
        while len(here):
            walked.append(here)
            here = following[here]
            here = here[here >= 0]
        every = np.sort(np.concatenate([here, *walked]))
        yield from np.split(self._tiles[every % count], every.searchsorted(firsts[1:, 0]))

    def _numbers(self, tiles: Sequence[Tile]) -> np.ndarray:
        return self._tiles.searchsorted([x * self._shape[1] + y for x, y in tiles])


class Paths:
    """Makes the distance maps of one grid. Asking again is free until the grid changes."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._version = -1
        self._graph: _Graph | None = None
        self._cuts: np.ndarray | None = None
        self._maps: dict[tuple[Tile, ...], DistanceMap] = {}
        self._lost: dict[tuple[Tile, tuple[Tile, ...]], np.ndarray] = {}

    def to(self, *goals: Tile) -> DistanceMap:
        """Goals that are blocked or off the map are left out."""
        if self._version == self.grid.version and (kept := self._maps.get(goals)):
            return kept
        self._drop_stale()
        if goals not in self._maps:
            self._graph = self._graph or _Graph(self.grid.costs)
            roots = [goal for goal in goals if self.grid.cost(goal) != BLOCKED]
            self._maps[goals] = DistanceMap(self.grid, self._graph.distances(roots))
        return self._maps[goals]

    def routes_without(
        self, tiles: Sequence[Tile], starts: Iterable[Tile], goals: Iterable[Tile]
    ) -> Iterator[np.ndarray]:
        """For each of these open tiles, what the routes from `starts` would cross if it were
        blocked: positions in `grid.costs.ravel()`, each once for every route."""
        self._drop_stale()
        graph = self._graph = self._graph or _Graph(self.grid.costs)
        starts, goals = ([at for at in each if self.grid.cost(at)] for each in (starts, goals))
        most = max(1, _MOST_SEARCHED // self.grid.costs.size)
        for first in range(0, len(tiles), most):
            yield from graph.routes_without(tiles[first : first + most], starts, goals)

    def cuts(self) -> np.ndarray:
        """The grid's `cuts`."""
        self._drop_stale()
        if self._cuts is None:
            self._cuts = self.grid.cuts()
        return self._cuts

    def cuts_off(self, tile: Tile, others: Iterable[Tile], goals: tuple[Tile, ...]) -> bool:
        """Whether blocking `tile` would leave one of `others` without its way to `goals`."""
        if self._version != self.grid.version or (tile, goals) not in self._lost:
            if tile not in goals and not (self.grid.is_pinch(tile) and self.cuts()[tile]):
                return False
            self._find_lost(tile, goals)
        return any(map(self._lost[tile, goals].item, filter(self.grid.__contains__, others)))

    def _find_lost(self, tile: Tile, goals: tuple[Tile, ...]) -> None:
        """With no corners cut, straight steps alone reach every tile that can be reached."""
        is_open = self.to(*goals).reached()
        is_open[tile] = False
        parts = np.zeros(is_open.shape, np.int32)
        count: Any = ndimage.label(is_open, _STRAIGHT_ON, parts)
        is_lost = np.arange(count + 1) > 0
        is_lost[[parts.item(goal) for goal in goals if goal in self.grid]] = False
        self._drop_stale()
        self._lost[tile, goals] = is_lost[parts]

    def _drop_stale(self) -> None:
        if self._version != self.grid.version:
            self._version, self._graph, self._cuts = self.grid.version, None, None
            self._maps, self._lost = {}, {}
        caches: list[dict[Any, Any]] = [self._maps, self._lost]
        for kept in caches:
            if len(kept) > _MOST_KEPT:
                del kept[next(iter(kept))]
