"""Information gain: how many bits each feature tells about the action."""

import numpy as np
from numpy.typing import NDArray

BINS = 10


def information_gain(
    values: NDArray[np.float64], labels: NDArray[np.intp], is_text: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """The gain of each line of `values`. A missing value counts as a value of its own, and a
    number with more than ten values is cut into ten bins of about equal counts.
    """
    features, rows = values.shape
    if not features or not rows:
        return np.zeros(features)
    cells = _levels(values, is_text)
    levels, actions = int(cells.max()) + 1, int(labels.max()) + 1
    cells *= actions
    cells += labels
    cells += np.arange(features)[:, None] * (levels * actions)
    joint = np.bincount(cells.ravel(), minlength=features * levels * actions)
    joint = joint.reshape(features, levels, actions)
    counts = np.arange(rows + 1)
    n_log_n = counts * np.log2(np.maximum(counts, 1))
    bits = n_log_n[joint].sum(axis=(1, 2)) - n_log_n[joint.sum(axis=2)].sum(axis=1)
    bits += n_log_n[rows] - n_log_n[np.bincount(labels)].sum()
    return np.maximum(bits / rows, 0.0)


def _levels(values: NDArray[np.float64], is_text: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Each value as a small whole number, with 0 for missing."""
    lowest = np.fmin.reduce(values, axis=1, keepdims=True)
    steps = values - lowest
    steps += 1
    np.fmax(steps, 0, out=steps)
    levels = steps.astype(np.intp)
    # Text, flags and small counts are levels already, and need no sorting.
    ready = is_text | ((levels.max(axis=1) <= BINS) & (levels == steps).all(axis=1))
    if not ready.all():
        levels[~ready] = _binned(values[~ready])
    return levels


def _binned(values: NDArray[np.float64]) -> NDArray[np.intp]:
    ordered = np.sort(values, axis=1)  # NaN sorts last
    known = ~np.isnan(ordered)
    starts = known.copy()
    starts[:, 1:] &= ordered[:, 1:] != ordered[:, :-1]
    positions = known.sum(axis=1, keepdims=True) * np.arange(BINS) // BINS
    edges = np.take_along_axis(ordered, positions, axis=1)
    for line in np.flatnonzero(starts.sum(axis=1) <= BINS).tolist():
        distinct = ordered[line, starts[line]]
        edges[line] = np.inf
        edges[line, : len(distinct)] = distinct
    levels = np.zeros(values.shape, dtype=np.uint8)
    for edge in edges.T:
        levels += values >= edge[:, None]
    return levels.astype(np.intp)
