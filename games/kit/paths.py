"""Shortest ways across a grid, worked out by tcod and kept until the grid changes."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import tcod.path

from .grid import BLOCKED, CORNERS, DIAGONAL, OPEN, SIDES, STRAIGHT, Grid, Tile

_UNREACHED = np.iinfo(np.int32).max
_MOST_KEPT = 256


class DistanceMap:
    """How far each tile is from the nearest goal. It is good until its grid changes."""

    def __init__(self, grid: Grid, distances: np.ndarray) -> None:
        self._grid = grid
        self._distances: list[list[int]] = distances.tolist()
        self._steps: dict[Tile, Tile | None] = {}

    def __contains__(self, tile: Tile) -> bool:
        """Whether there is a way between `tile` and a goal."""
        return tile in self._grid and self._distances[tile[0]][tile[1]] != _UNREACHED

    def distance(self, tile: Tile) -> float | None:
        """In tiles walked; None if there is no way."""
        return self._distances[tile[0]][tile[1]] / STRAIGHT if tile in self else None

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
        if not self.distance(tile):
            return None
        here, cost = self._distances[tile[0]][tile[1]], self._grid.cost(tile)
        for (x, y), length in self._grid.steps(tile):
            if self._distances[x][y] + length * cost == here:
                return x, y
        return None


class Paths:
    """Makes the distance maps of one grid. Asking again is free until the grid changes."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._version = -1
        self._graph: tcod.path.CustomGraph | None = None
        self._maps: dict[tuple[tuple[Tile, ...], Tile | None], DistanceMap] = {}

    def to(self, *goals: Tile) -> DistanceMap:
        """Goals that are blocked or off the map are left out."""
        self._drop_stale()
        if (goals, None) not in self._maps:
            self._graph = self._graph or self._make_graph()
            finder = tcod.path.Pathfinder(self._graph)
            for goal in goals:
                if self.grid.cost(goal) != BLOCKED:
                    finder.add_root(goal)
            finder.resolve()
            self._maps[goals, None] = DistanceMap(self.grid, finder.distance)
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

    def _make_graph(self) -> tcod.path.CustomGraph:
        costs = self.grid.costs
        width, height = costs.shape
        is_open = np.zeros((width + 2, height + 2), dtype=bool)
        is_open[1:-1, 1:-1] = costs == OPEN
        graph = tcod.path.CustomGraph(costs.shape)
        for side in SIDES:
            graph.add_edge(side, STRAIGHT, cost=costs)
        for dx, dy in CORNERS:
            clear = is_open[1 + dx : 1 + dx + width, 1:-1] & is_open[1:-1, 1 + dy : 1 + dy + height]
            graph.add_edge((dx, dy), DIAGONAL, cost=costs, condition=clear)
        return graph
