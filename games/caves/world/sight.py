"""Lines of sight over the party's chart. Rock stops them, and so does what nobody has seen."""

import numpy as np
import tcod.constants
import tcod.map

from ...kit.grid import Tile
from .chart import Chart


class Sight:
    def __init__(self, chart: Chart) -> None:
        self._chart, self._floor_seen = chart, 0
        self._clear = np.zeros(chart.grid.costs.shape, dtype=bool)
        self._views: dict[Tile, list[list[bool]]] = {}

    def between(self, start: Tile, end: Tile) -> bool:
        floor = self._chart.floor
        if start not in floor or end not in floor:
            return False
        if len(floor) != self._floor_seen:
            self._floor_seen, self._views = len(floor), {}
            self._clear[tuple(zip(*floor, strict=True))] = True
        # Sight is mutual, so one view serves a query that keeps either end fixed.
        if end in self._views:
            start, end = end, start
        elif start not in self._views:
            self._views = {tile: self._view(tile) for tile in (start, end)}
        return self._views[start][end[0]][end[1]]

    def _view(self, tile: Tile) -> list[list[bool]]:
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        return tcod.map.compute_fov(self._clear, tile, algorithm=algorithm).tolist()
