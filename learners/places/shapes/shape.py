"""The work of one or more actions as a single shape, worked out once and then asked about."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...data.states import Point
from ...sums import added
from ..survey import in_space
from .figure import Figure
from .lattice import FURTHEST, Lattice
from .marks import KEPT, Mark
from .network import Network, shipped

MOST_PREPARED = 256  # cells, in one step
SLIP = 0.04  # how often a piece is not of the kind that a true pattern gives it
PLAIN_ODDS = 0.3  # of there being no pattern to the kinds, against any one pattern
DOUBT_REACH = 6  # A piece so much further than the nearest, squared, passes on half of its doubt.
UNEXPLAINED = 0.05  # the belief that a cell is a copy of nothing


class Shape:
    def __init__(
        self, marks: Sequence[Mark], misses: Sequence[Point], network: Network | None
    ) -> None:
        actions, places, ids, chances, *_ = zip(*marks[-KEPT:], strict=True)
        count = len(places[0])
        self._network = network
        points = in_space([*places, *misses], count)
        self._lattice = Lattice(points[: len(places)])
        self.unit = self._lattice.unit
        cells, missed = np.split(self._lattice.cells(points)[0], [len(places)])
        is_near = abs(cells).max(axis=1) <= FURTHEST[count]
        self._is_own = np.array([each is not None for each in ids])[is_near]
        self._sureness = np.array(chances)[is_near]
        self._actions = list(dict.fromkeys(mark.action for mark in marks))
        self._kinds = np.array(list(map(self._actions.index, actions)))[is_near]
        self.figure = Figure(cells[is_near], self._is_own, missed, max(2, count))
        # The chances for each cell that has been asked about. Column 0 stands for all the others.
        self._known = np.zeros((len(self._actions), 1))
        self._columns = np.zeros(self.figure.grid.size, np.int32)

    def cells(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each place's cell, and how much it counts as being there: 0 if it is no part of this."""
        cells, off = self._lattice.cells(places)
        return cells, np.maximum(1 - np.square(off * off), 0) * self.figure.grid.reaches(cells)

    def chances(self, action: str | None, places: np.ndarray) -> np.ndarray:
        """With no action, the chance that any of this shape's is wanted."""
        cells, chances = self.cells(places)
        keys = self._keys(cells)
        self._work_out(cells, keys, self._new(keys, chances))
        known = self._known[:, self._columns[keys]]
        return chances * (added(known) if action is None else known[self._actions.index(action)])

    def prepare(self, places: np.ndarray) -> Iterator[None]:
        """Works their chances out ahead of the question, some at a time."""
        cells, chances = self.cells(places)
        keys = self._keys(cells)
        while len(new := self._new(keys, chances)[:MOST_PREPARED]):
            self._work_out(cells, keys, new)
            yield

    def _keys(self, cells: np.ndarray) -> np.ndarray:
        return self.figure.grid.wrapped(cells @ self.figure.grid.strides)

    def _new(self, keys: np.ndarray, counts: np.ndarray) -> np.ndarray:
        return np.flatnonzero((self._columns[keys] == 0) & (counts > 0))

    def _work_out(self, cells: np.ndarray, keys: np.ndarray, new: np.ndarray) -> None:
        if len(new):
            self._columns[keys[new]] = self._known.shape[1] + np.arange(len(new))
            self._known = np.hstack([self._known, self._of_cells(cells[new])])

    def _of_cells(self, cells: np.ndarray) -> np.ndarray:
        """A row for each action. It is rounded, so that it does not depend on how many cells were
        asked about, as the order of a sum may."""
        figure, network = self.figure, self._network or shipped(self.figure.dimensions)
        gaps, images = figure.gaps(cells), figure.symmetries.images(cells)
        originals, nearest = figure.grid.at(images), gaps.min(axis=0)
        # Where pieces stand far apart, a place close beside one is on its cell.
        fills = network.chances(figure.cues(cells, gaps, images)) * (nearest > 0)
        footing = self._footing(gaps - nearest, originals) if self._sureness.min() < 1 else 1
        kinds = self._of_kinds(originals, gaps) if len(self._actions) > 1 else [[1]]
        return (fills * footing * kinds).round(9)

    def _footing(self, further: np.ndarray, originals: np.ndarray) -> np.ndarray:
        """The network takes a helper's pieces to be right. So a cell is no surer than the pieces
        nearest to it, or than the one that it would be a copy of."""
        doubts, belief = np.append(0, 1 - self._sureness), self.figure.symmetries.belief
        joined = (doubts[1:, None] / (1 + further / DOUBT_REACH)).max(axis=0)
        belief = belief[:, None] * (originals > 0)
        copied = (belief * doubts[originals]).max(axis=0) / np.maximum(
            belief.max(axis=0), UNEXPLAINED
        )
        return 1 - np.maximum(joined, copied)

    def _of_kinds(self, originals: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        """If a cell is filled, the chance that it is by each action. Each symmetry says that it is
        like its original, and is believed as far as that has held for the player's pieces."""
        symmetries, kinds = self.figure.symmetries, np.append(-1, self._kinds)
        shares, sources = (np.bincount(kinds[1:]) / len(gaps))[kinds[1:]], symmetries.sources
        is_copy = (sources > 0) & (sources != np.arange(1, len(kinds))) & self._is_own
        alike, unlike = np.log([(1 - SLIP) / shares, SLIP / (1.01 - shares)])
        odds = (np.where(kinds[sources] == kinds[1:], alike, unlike) * is_copy).sum(axis=1)
        belief = np.exp((odds + symmetries.credit).clip(-30, 30))
        is_it = (kinds == np.arange(len(self._actions))[:, None]).astype(float)
        near = is_it[:, 1:] @ (1 / np.square(1 + gaps))
        votes = belief @ is_it.take(originals, axis=1) + PLAIN_ODDS * near / near.sum(axis=0)
        return SLIP / 2 + (1 - SLIP) * votes / votes.sum(axis=0)
