"""Which tiles lie within something that the player is building."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import ndimage

from ...kit.grid import Tile
from .board import Board
from .people import PLAYER

_FEWEST_PIECES = 4


def within_shapes(board: Board) -> Iterator[Tile]:
    """A shape is a group of buildings with at most a tile between neighbours: the player's, and
    any obstacles that carry them on. So are all the obstacles together, as the two sides of a gate
    may stand far apart. Within a shape is what has its pieces on both sides."""
    laid = [at for at, each in board.buildings.items() if each.builder == PLAYER or not each.gun]
    taken = np.zeros(np.add(board.ground.costs.shape, 1), bool)
    for x, y in laid:
        taken[x : x + 2, y : y + 2] = True
    labels = np.zeros(taken.shape, int)
    ndimage.label(taken, np.ones((3, 3)), labels)
    groups: dict[int, list[Tile]] = {}
    for tile in laid:
        groups.setdefault(labels.item(tile), []).append(tile)
    for group in (*groups.values(), [at for at in laid if not board.buildings[at].gun]):
        if sum(board.buildings[at].builder == PLAYER for at in group) >= _FEWEST_PIECES:
            yield from _between(group)
            yield from ((x, y) for y, x in _between([(y, x) for x, y in group]))


def _between(tiles: list[Tile]) -> Iterator[Tile]:
    """In each column."""
    for (x, top), (other, bottom) in pairwise(sorted(tiles)):
        if x == other:
            yield from ((x, y) for y in range(top + 1, bottom))
