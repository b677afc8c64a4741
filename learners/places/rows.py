"""A row that is being built in no order, and so has holes in it."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from .cues import INDEX
from .patterns import TOLERANCE, Pointers

LATEST = 12  # pieces, of which the row must hold the share `MOST`
FEWEST, MOST = 4, 0.6
THINNEST = 0.3  # the least share of a row's places that its pieces may fill
_PARTS = 6  # A row's step may be a half or a third of the least gap between its pieces.


def in_broken_row(pieces: np.ndarray, actions: Sequence[str], action: str) -> Iterator[Pointers]:
    """`pieces` are the player's, of any action. A row with only one hole has a gateway."""
    pieces, kinds = pieces[-LATEST:], actions[-LATEST:]
    if len(pieces) < FEWEST:
        return
    is_in = _straightest(pieces)
    in_row = set(compress(kinds, is_in))
    rivals = sum(kind in in_row for kind in kinds)
    if is_in.sum() < max(FEWEST, MOST * rivals) or action not in in_row:
        return
    row = np.array(sorted(pieces[is_in].tolist()))
    gaps = np.round(abs(np.diff(row, axis=0)).max(axis=1) * _PARTS).astype(int)
    if not gaps.all():
        return
    gaps //= np.gcd.reduce(gaps)
    length = gaps.sum()
    if (gaps > 1).sum() >= 2 and len(row) >= THINNEST * (length + 1):
        step = (row[-1] - row[0]) / length
        yield Pointers(row[0] + np.arange(length)[:, None] * step, INDEX["hole_in_row"])
        ends = np.array([-1, length + 1])
        yield Pointers(row[0] + ends[:, None] * step, INDEX["end_of_broken_row"])


def _straightest(pieces: np.ndarray) -> np.ndarray:
    """Which pieces lie on the straight line that holds most of them."""
    first, second = np.nonzero(~np.tri(len(pieces), dtype=bool))
    along, offsets = (pieces[second] - pieces[first])[:, None], pieces - pieces[first][:, None]
    lengths = (along**2).sum(axis=2)
    aside = lengths * (offsets**2).sum(axis=2) - (along * offsets).sum(axis=2) ** 2
    is_on = aside < (TOLERANCE / 3) ** 2 * lengths
    return is_on[is_on.sum(axis=1).argmax()]
