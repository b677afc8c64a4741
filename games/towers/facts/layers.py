"""The facts of `TileFacts` that a query can have for many tiles in one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..world.world import World
from .tiles import TileFacts

Reader = Callable[[World, np.ndarray, np.ndarray], Any]


def _of_buildings(name: str, blank: Any) -> Reader:
    """For a fact that is `blank` but where a building stands, and lasts as long as that does."""

    def read(world: World, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        marks = ((tile, getattr(TileFacts(world, tile), name)) for tile in world.buildings)
        return world.survey.layer(name, blank, lambda: marks)[xs, ys]

    return read


def _cover(world: World, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    cover = world.survey.new_cover()[xs, ys]
    for row in np.flatnonzero(world.board.ground.costs[xs, ys] == 0).tolist():
        cover[row] = TileFacts(world, (xs.item(row), ys.item(row))).cover
    return cover


def _detour(world: World, xs: np.ndarray, ys: np.ndarray) -> list[float]:
    return world.survey.detours(list(zip(xs.tolist(), ys.tolist(), strict=True)))


LAYERS: dict[str, Reader] = {
    "building": _of_buildings("building", None),
    "by_player": _of_buildings("by_player", False),
    "cover": _cover,
    "detour": _detour,
    "fire": lambda world, xs, ys: world.survey.fire()[xs, ys],
    "forward": lambda world, xs, ys: world.board.forward_layer()[xs, ys],
    "in_shape": lambda world, xs, ys: world.survey.in_shape()[xs, ys],
    "traffic": lambda world, xs, ys: world.survey.traffic_layer()[xs, ys],
}
