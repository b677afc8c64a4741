"""Shortest ways across a grid, kept until the grid changes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import tcod.path
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .grid import BLOCKED, CORNERS, DIAGONAL, OPEN, SIDES, STRAIGHT, Grid, Tile

_UNREACHED = np.iinfo(np.int32).max
_MOST_KEPT = 256
_STEPS = np.array([*SIDES, *CORNERS])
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
        edges = ((entering * _LENGTHS)[is_legal], numbers[ends[is_legal]], firsts)
        self._edges = csr_array(edges, shape=(len(starts), len(starts)))

    def distances(self, roots: list[Tile]) -> np.ndarray:
        found = np.full(self._shape, _UNREACHED, np.int32)
        if roots:
            numbers = self._tiles.searchsorted([x * self._shape[1] + y for x, y in roots])
            lengths = dijkstra(self._edges, indices=numbers, min_only=True)
            found.ravel()[self._tiles] = np.minimum(lengths, _UNREACHED)
        return found


class Paths:
    """Makes the distance maps of one grid. Asking again is free until the grid changes."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._version = -1
        self._graph: _Graph | None = None
        self._maps: dict[tuple[tuple[Tile, ...], Tile | None], DistanceMap] = {}

    def to(self, *goals: Tile) -> DistanceMap:
        """Goals that are blocked or off the map are left out."""
        if self._version == self.grid.version and (kept := self._maps.get((goals, None))):
            return kept
        self._drop_stale()
        if (goals, None) not in self._maps:
            self._graph = self._graph or _Graph(self.grid.costs)
            roots = [goal for goal in goals if self.grid.cost(goal) != BLOCKED]
            self._maps[goals, None] = DistanceMap(self.grid, self._graph.distances(roots))
        return self._maps[goals, None]

    def cuts_off(self, tile: Tile, others: Iterable[Tile], goals: tuple[Tile, ...]) -> bool:
        """Whether blocking `tile` would leave one of `others` without its way to `goals`."""
        if tile not in goals and not self.grid.is_pinch(tile):
            return False
        before, after = self.to(*goals), self._without(tile, goals)
        return any(other != tile and other in before and other not in after for other in others)

    def _without(self, tile: Tile, goals: tuple[Tile, ...]) -> DistanceMap:
        # With no corners cut, straight steps alone reach every tile that can be reached.
        if (goals, tile) not in self._maps:
            costs = self.grid.costs.copy()
            costs[tile] = BLOCKED
            distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
            for goal in goals:
                if goal != tile and self.grid.cost(goal) != BLOCKED:
                    distances[goal] = 0
            tcod.path.dijkstra2d(distances, costs, STRAIGHT, None, out=distances)
            self._maps[goals, tile] = DistanceMap(self.grid, distances)
        return self._maps[goals, tile]

    def _drop_stale(self) -> None:
        if self._version != self.grid.version:
            self._version, self._graph = self.grid.version, None
            self._maps.clear()
        elif len(self._maps) > _MOST_KEPT:
            del self._maps[next(iter(self._maps))]
