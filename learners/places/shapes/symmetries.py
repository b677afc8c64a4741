"""The shifts, mirrors and turns that take the work onto itself, found by the votes of its pieces.

Rows, stripes, checkerboards and copies are shifts. Outlines and mirror images are the others.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

import numpy as np
from scipy.spatial.distance import cdist

from .lattice import SIDES, Grid

VOTERS, FOLDED = 20, 28  # how many of the latest pieces vote, and are laid over their images
KEPT = 8  # of each family
FADING = 0.8  # what a piece counts for, beside the one after it
_FAR = 60  # a squared distance, beyond which a piece says nothing of where the next will be
_MIRRORS = slice(KEPT, 2 * KEPT)
_NOT_EARLIER = _FAR * np.tri(FOLDED)


def _motions(dimensions: int) -> tuple[np.ndarray, np.ndarray]:
    """Those that keep what is upright so, or turn it over, and whether each is a shift (0), a
    mirror (1) or a turn (2)."""
    found = []
    for (x, y), signs in product(permutations(range(2)), product((1, -1), repeat=2)):
        found.append(np.eye(3, dtype=int)[[x, y, 2]] * np.array([*signs, 1])[:, None])
    if dimensions == 3:
        found.append(np.diag([1, 1, -1]))
    motions = np.array(found)
    return motions, np.where(np.linalg.det(motions) < 0, 1, 2) * (np.arange(len(found)) > 0)


MOTIONS = {dimensions: _motions(dimensions) for dimensions in (2, 3)}


class Symmetries:
    """`KEPT` maps of each family. Each takes a cell to the one that it would be a copy of.

    `evidence` goes with the pieces. One that only lengthens a row counts for little.
    """

    def __init__(
        self, cells: np.ndarray, grid: Grid, dimensions: int, evidence: np.ndarray
    ) -> None:
        self._grid, count = grid, len(cells)
        numbers = np.arange(1, count + 1)
        fading = FADING ** (count - numbers)
        turns, offsets = _elected(cells, grid, dimensions, evidence * (0.3 + fading))
        self._strides, self._shifts = grid.strides @ turns, offsets @ grid.strides[:, None]
        images = self.images(cells)
        self.sources = sources = grid.at(images)
        is_alone, is_copy = sources == 0, (sources > 0) & (sources < numbers)
        is_broken = is_alone | (sources > numbers)
        is_unbroken = numbers > (is_broken * numbers).max(axis=1, keepdims=True)
        # Which way a map moves a piece tells the two sides of a mirror apart.
        alone, onward = is_alone.sum(axis=1), (is_alone & (images > grid.keys)).sum(axis=1)
        unbroken, copies = np.log1p([(is_copy & is_unbroken) @ evidence, is_copy @ evidence])
        one_sided = copies / (1 + np.minimum(onward, alone - onward))
        recent, twinned = is_copy @ fading / 4, (count - alone) / (count + 2)
        saving, share = _folded(cells[-FOLDED:], turns, offsets)
        strengths = np.array([recent, unbroken, twinned, one_sided, saving / 8, share], np.float32)
        self._strengths = strengths.reshape(-1, 3, KEPT, 1)
        self.credit = unbroken + one_sided

        beliefs = np.exp(
            [4 * (recent + twinned * (unbroken + copies / 2)), 2 * self.credit, saving]
        )
        in_family = beliefs[:, None] * np.repeat([*np.eye(3), np.ones(3)], KEPT, axis=1)
        self._votes = (in_family / in_family.sum(axis=2, keepdims=True)).reshape(-1, 3 * KEPT)
        self.belief = self._votes[3::4].mean(axis=0)
        self._near = self._votes[:3] @ np.array([(sources > 0) & (sources != numbers), is_alone])
        self._mirror = mirror = KEPT + int(saving[_MIRRORS].argmax())
        self._beside_image = (SIDES[dimensions] @ self._strides[mirror])[:, None]
        self._lead, self._share = (saving[mirror] - saving[:KEPT].max()) / 6, share[mirror]

    def images(self, cells: np.ndarray) -> np.ndarray:
        """For each map and cell, the key of the cell that it would be a copy of."""
        return (self._strides @ cells.T.astype(float)).astype(int) + self._shifts

    def cues(
        self, images: np.ndarray, beside: np.ndarray, nearness: np.ndarray
    ) -> Iterator[np.ndarray | list[np.ndarray]]:
        """`beside` tells whether each cell has a piece on each side, and `nearness` has a row for
        each piece."""
        hits = (self._grid.at(images) > 0).astype(np.float32)
        # For each family, how strong the best map is that has a cell filled, and that has it empty.
        filled = self._strengths * hits.reshape(3, KEPT, -1)
        yield filled.max(axis=2).reshape(-1, len(beside.T))
        yield (
            np.subtract(self._strengths, filled, out=filled).max(axis=2).reshape(-1, len(beside.T))
        )
        yield (votes := self._votes @ hits)
        twins, alone = self._near @ nearness
        yield (local := twins / (twins + 2 * alone + 0.2))
        yield local * votes[:3]
        # Folded along its best mirror, each side fills holes in the other.
        either = beside | (self._grid.at(images[self._mirror] + self._beside_image) > 0)
        folded = np.array([(either & either[::-1]).any(axis=0), (either ^ beside).sum(axis=0) / 2])
        yield folded
        yield folded * self._share
        yield [self._lead * hits[self._mirror], self._lead * (1 - hits[self._mirror])]


def _folded(
    cells: np.ndarray, turns: np.ndarray, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How much less of a surprise the pieces are, if the images of earlier ones count as earlier
    work too: for each map, in all and as a share. Work begun in no order has few exact twins."""
    count, cells = len(cells), cells.astype(float)
    images = cells @ turns.transpose(0, 2, 1).astype(float) + offsets[:, None]
    gaps = cdist(cells, np.vstack([cells, images.reshape(-1, 3)]), "sqeuclidean")
    gaps = gaps.reshape(count, -1, count)
    gaps += _NOT_EARLIER[:count, None, :count]
    surprise = np.log1p(np.minimum(gaps.min(axis=0), _FAR))
    saving = np.maximum(surprise[0] - surprise[1:], 0).sum(axis=1).round(6)
    return saving, 2 * saving / surprise[0].sum()


@cache
def _pairs(count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each voter with each earlier piece, and a little more say for those laid close together.
    The last piece is paired with itself too, so that every family has a map."""
    first = max(0, count - VOTERS)
    later, earlier = np.nonzero(np.tri(count, k=-1, dtype=bool)[first:])
    later, earlier = np.append(later + first, count - 1), np.append(earlier, count - 1)
    return later, earlier, 0.01 / np.maximum(later - earlier, 1)


def _elected(
    cells: np.ndarray, grid: Grid, dimensions: int, say: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of pieces votes for the maps that take the later one to the earlier. A number is
    sorted far sooner than its position, so each has its position in its low bits."""
    motions, families = MOTIONS[dimensions]
    later, earlier, closeness = _pairs(len(cells))
    moved = (grid.strides @ motions) @ cells.T
    shifts = grid.keys[earlier] - moved.take(later, axis=1)
    # A true mirror also takes the earlier to the later.
    counts = (families != 1)[:, None] | (moved.take(earlier, axis=1) + shifts == grid.keys[later])
    votes = ((shifts * 16 + np.arange(len(motions))[:, None]) << 16) + np.arange(len(later))
    votes = np.sort(votes[counts])
    maps, pairs = votes >> 16, votes & 0xFFFF
    firsts = np.flatnonzero(np.concatenate([[True], maps[1:] != maps[:-1]]))
    says = ((say[later] + closeness) * (later > earlier) * 10_000).astype(int)
    totals = np.add.reduceat(says[pairs], firsts)
    ranked = np.sort((families[maps[firsts] & 15] << 48) - (totals << 16) + firsts)
    ends = ranked.searchsorted((np.arange(4)[:, None] << 48) - (1 << 47))
    best = ranked[np.minimum(ends[:-1] + np.arange(KEPT), ends[1:] - 1).ravel()] & 0xFFFF
    turns, pairs = motions[maps[best] & 15], pairs[best]
    return turns, cells[earlier[pairs]] - (turns @ cells[later[pairs], :, None])[:, :, 0]
