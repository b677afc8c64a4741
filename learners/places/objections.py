"""How far the player's corrections reach: to a part of the map, or to an action anywhere."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from ..data.states import Point
from .shapes.marks import spacing
from .survey import in_space

Deeds = Sequence[tuple[str, Point]]
REACH = 2.5  # of a correction, in units of the usual spacing
OTHER_ACTION = 0.4  # what a correction of another action counts for


def welcome(
    action: str, places: Sequence[Sequence[float]], misses: Deeds, done: Deeds
) -> np.ndarray:
    """From 1 down to 0, as corrections outnumber the player's own work, nearby and over all."""
    count = len(misses[0][1])
    rows = in_space(places, count)[:, :count]
    unit = spacing([at for _, at in (*done, *misses)]) if len(done) > 1 else 1.0

    def nearness(deeds: Deeds) -> np.ndarray:
        gaps = cdist(rows, np.reshape([at for _, at in deeds], (-1, count)), "sqeuclidean")
        weights = [1 if name == action else OTHER_ACTION for name, _ in deeds]
        return np.exp(-gaps / (2 * (REACH * unit) ** 2)) * weights

    against, trust = nearness(misses), 0.2 + nearness(done).max(axis=1, initial=0)
    nearby = trust / (trust + against.sum(axis=1) ** 2) * (against.max(axis=1) < 1)
    nearby /= np.maximum(1, _out_of_bounds(rows, misses, done))
    # One correction may be about its place. Several, of what the player never does, are not.
    refused, shown = (sum(name == action for name, _ in each) for each in (misses, done))
    return nearby * (1 + 3 * shown) / (1 + 3 * shown + max(0, refused - 1) ** 2 * 2)


def _out_of_bounds(rows: np.ndarray, misses: Deeds, done: Deeds) -> np.ndarray | int:
    """For a place on some side of all the player's work, the corrections on that side too. A
    side begins half way to the nearest of them."""
    if not done:
        return 0
    theirs, missed = ([at for _, at in each] for each in (done, misses))
    # How far out each is, in each direction.
    theirs, missed, rows = (np.hstack([each, np.negative(each)]) for each in (theirs, missed, rows))
    edges = theirs.max(axis=0)
    is_out = missed > edges
    nearest = np.where(is_out, missed, np.inf).min(axis=0)
    return ((rows > (edges + nearest) / 2) * is_out.sum(axis=0)).max(axis=1)
