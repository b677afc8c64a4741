"""Reads a state as one vector, for the models that use every feature."""

from collections.abc import Sequence
from math import nan
from operator import itemgetter
from struct import Struct
from struct import error as StructError

import numpy as np
from numpy.typing import NDArray

from .states import LARGEST, State, Value, as_number
from .table import Table

Vector = NDArray[np.float64]
FARTHEST = 1e6  # standard deviations; keeps a wild value within float32


class Reader:
    """The table's numbers come first in a vector, then a 0 or 1 for each category."""

    def __init__(self, table: Table) -> None:
        is_text = np.array([bool(feature.categories) for feature in table.features], dtype=bool)
        texts = [feature for feature in table.features if feature.categories]
        numbers = [feature.name for feature in table.features if not feature.categories]
        self.names = numbers + [feature.name for feature in texts]
        self.number_count = len(numbers)
        self.owners = list(numbers)
        """The feature that each part of a vector belongs to."""
        self._slots: list[dict[Value, int]] = []
        for feature in texts:
            start = len(self.owners)
            self._slots.append({text: start + code for code, text in enumerate(feature.categories)})
            self.owners += [feature.name] * len(feature.categories)
        self.numbers: Vector = table.values[~is_text]
        """The table's numbers, a line for each feature."""
        self.flags: list[NDArray[np.bool_]] = [
            line == np.arange(len(feature.categories))[:, None]
            for feature, line in zip(texts, table.values[is_text], strict=True)
        ]
        """For each text feature, a line for each category."""
        self._distinct = list(dict.fromkeys(self.names))
        is_plain = len(self._distinct) == len(self.names) > 1
        self._get_all = itemgetter(*self.names) if is_plain else None
        self._pack = Struct(f"{len(numbers)}d{(len(self.owners) - len(numbers)) * 8}x").pack

    def read(self, state: State) -> Sequence[Value]:
        """The value of each of `names`."""
        if self._get_all is not None and state.__class__ is dict:
            try:
                return self._get_all(state)
            except KeyError:
                pass
        found = dict(zip(self._distinct, map(state.get, self._distinct), strict=True))
        return list(map(found.__getitem__, self.names))

    def vector(self, values: Sequence[Value]) -> tuple[Vector, bool]:
        """The vector, with NaN for a missing number, and whether it has every number."""
        count = self.number_count
        numbers = values[:count] if self._slots else values
        try:
            packed = self._pack(*numbers)
        except (StructError, OverflowError):
            packed = self._pack(*(nan if value is None else as_number(value) for value in numbers))
        vector = np.frombuffer(bytearray(packed))
        if self._slots:
            for slots, value in zip(self._slots, values[count:], strict=True):
                if value in slots:
                    vector[slots[value]] = 1
        if np.vdot(vector, vector) < LARGEST**2:  # false with a NaN, and warns of no overflow
            return vector, True
        vector[np.abs(vector) >= LARGEST] = nan
        return vector, False

    def by_feature(self, parts: Vector) -> dict[str, float]:
        """Add up a vector's parts for each feature."""
        totals = dict.fromkeys(self.names, 0.0)
        for name, part in zip(self.owners, parts.tolist(), strict=True):
            totals[name] += part
        return totals


class Space:
    """The table's rows as `points`. Each number and each category's flag is standardised, and a
    missing number stands at the mean.
    """

    def __init__(self, table: Table, scale_flags: bool = True) -> None:
        self.reader = reader = Reader(table)
        lines = np.vstack([reader.numbers, *reader.flags], dtype=np.float64)
        self._mean, spread = mean_and_spread(lines)
        if not scale_flags:
            spread[reader.number_count :] = 1
        self._scale = 1 / spread
        points = (lines.T - self._mean) * self._scale
        points[np.isnan(points)] = 0
        self.points = np.ascontiguousarray(points, dtype=np.float32)

    def point(self, values: Sequence[Value]) -> Vector:
        point, complete = self.reader.vector(values)
        point -= self._mean
        point *= self._scale
        if not complete:
            point[np.isnan(point)] = 0
        if np.vdot(point, point) > FARTHEST**2:
            return point.clip(-FARTHEST, FARTHEST)
        return point


def mean_and_spread(numbers: Vector) -> tuple[Vector, Vector]:
    """Of each line, ignoring missing values. A line with no spread is given 1."""
    known = ~np.isnan(numbers)
    counts = np.maximum(known.sum(axis=1), 1)
    mean = np.where(known, numbers, 0).sum(axis=1) / counts
    gaps = np.where(known, numbers - mean[:, None], 0)
    spread = np.sqrt((gaps * gaps).sum(axis=1) / counts)
    return mean, np.where(spread > np.abs(mean) * 1e-12, spread, 1.0)
