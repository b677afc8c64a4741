"""A map of square tiles: which can be walked on, at what cost, and which steps are legal."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy import ndimage

Tile = tuple[int, int]

BLOCKED, OPEN = 0, 1
# Whole numbers, so that ties are exact; 7/5 is within about 1% of the diagonal's true length.
STRAIGHT, DIAGONAL = 5, 7
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def tile_of(place: Sequence[float]) -> Tile:
    """The tile that holds a point. Tile (3, 4) is centred on x=3, y=4."""
    return math.floor(place[0] + 0.5), math.floor(place[1] + 0.5)


def read_tiles(
    places: np.ndarray, shape: Sequence[int], read: Callable[[np.ndarray, np.ndarray], Any]
) -> np.ndarray:
    """For a body's `tile_facts`: what `read` gives for the xs and ys of the places' tiles, and
    None for those off a map of this shape."""
    xs, ys = np.floor(places.T[:2] + 0.5).astype(int)
    is_on = (xs >= 0) & (ys >= 0) & (xs < shape[0]) & (ys < shape[1])
    if is_on.all():
        return read(xs, ys)
    values = np.full(len(places), None)
    values[is_on] = read(xs[is_on], ys[is_on])
    return values


def heading_in(given: Mapping[str, object]) -> Tile:
    """The direction of a `walk` input, as -1, 0 or 1 each way."""
    dx, dy = (each if isinstance(each, int | float) else 0 for each in map(given.get, ("dx", "dy")))
    return (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)


class Grid:
    """Each tile has a cost to enter: `BLOCKED`, `OPEN`, or more for one that is slow to cross.

    A diagonal step needs both tiles beside it to be `OPEN`, so nothing cuts a corner.
    `version` rises with every change, which tells a cache when it is stale.
    """

    def __init__(self, width: int, height: int, blocked: Iterable[Tile] = ()) -> None:
        self.width, self.height = width, height
        self.version = 0
        self.costs = np.full((width, height), OPEN, dtype=np.int16)
        """Indexed [x, y]. Change it only through `set_cost`."""
        # The same again, because reading one numpy element costs ten dictionary look-ups.
        self._costs = dict.fromkeys(self.tiles(), OPEN)
        self._steps: dict[Tile, Sequence[tuple[Tile, int]]] = {}
        self._pinches: dict[Tile, bool] = {}
        for tile in blocked:
            self.set_cost(tile, BLOCKED)

    def __contains__(self, tile: Tile) -> bool:
        return tile in self._costs

    def tiles(self) -> Iterator[Tile]:
        return itertools.product(range(self.width), range(self.height))

    def cost(self, tile: Tile) -> int:
        """`BLOCKED` off the map."""
        return self._costs.get(tile, BLOCKED)

    def is_open(self, tile: Tile) -> bool:
        return self._costs.get(tile) == OPEN

    def set_cost(self, tile: Tile, cost: int) -> None:
        if self._costs[tile] != cost:
            self._costs[tile] = self.costs[tile] = cost
            self.version += 1
            for dx, dy in _CLOCKWISE if self._steps or self._pinches else ():
                self._steps.pop(near := (tile[0] + dx, tile[1] + dy), None)
                self._pinches.pop(near, None)

    def refill(self, costs: np.ndarray, version: int) -> None:
        """Be as a save has it."""
        self.costs, self.version, self._steps, self._pinches = costs, version, {}, {}
        self._costs = dict(zip(self.tiles(), costs.ravel().tolist(), strict=True))

    def steps(self, tile: Tile) -> Sequence[tuple[Tile, int]]:
        """Each tile that one step from `tile` can reach, with the step's length."""
        if (steps := self._steps.get(tile)) is None:
            steps = self._steps[tile] = tuple(self._find_steps(*tile))
        return steps

    def _find_steps(self, x: int, y: int) -> Iterator[tuple[Tile, int]]:
        cost = self._costs.get
        for dx, dy in SIDES:
            if cost(step := (x + dx, y + dy)):
                yield step, STRAIGHT
        for dx, dy in CORNERS:
            if cost(step := (x + dx, y + dy)) and cost((x + dx, y)) == cost((x, y + dy)) == OPEN:
                yield step, DIAGONAL

    def around(self, tile: Tile, reach: int) -> Iterator[Tile]:
        """The tiles of the map at most `reach` away on each axis, `tile` among them."""
        x, y = tile
        columns = range(max(0, x - reach), min(self.width, x + reach + 1))
        return itertools.product(columns, range(max(0, y - reach), min(self.height, y + reach + 1)))

    def is_pinch(self, tile: Tile) -> bool:
        """Whether its neighbours need it to reach each other without going a longer way round.

        Blocking any other tile cuts nothing off, which spares most searches.
        """
        if tile not in self._pinches:
            ring = [self._costs.get((tile[0] + dx, tile[1] + dy)) for dx, dy in _CLOCKWISE]
            # A side begins a new stretch of the ring unless it joins the side before it.
            starts = [at for at in (0, 2, 4, 6) if ring[at] and not (ring[at - 1] and ring[at - 2])]
            self._pinches[tile] = len(starts) > 1
        return self._pinches[tile]

    def cuts(self) -> np.ndarray:
        """For every open tile, whether blocking it would part some tiles from others. It would if
        it touches one obstacle, or the map's edge, on two sides with a way between them."""
        blocked = np.ones((self.width + 2, self.height + 2), bool)
        blocked[1:-1, 1:-1] = self.costs == BLOCKED
        obstacles = np.zeros(blocked.shape, np.int32)
        ndimage.label(blocked, np.ones((3, 3)), obstacles)
        shifted = (obstacles[1 + dx :, 1 + dy :] for dx, dy in _CLOCKWISE)
        ring = [each[: self.width, : self.height] for each in shifted]
        # For each side that is open, the obstacle just before it, if any.
        before = [np.maximum(ring[at - 1], ring[at - 2]) * (ring[at] == 0) for at in (0, 2, 4, 6)]
        return np.any([(a == b) & (a > 0) for a, b in itertools.combinations(before, 2)], axis=0)
