"""Demonstrations as arrays, ready to fit."""

from collections import Counter
from dataclasses import dataclass, replace
from math import nan
from struct import pack

import numpy as np
from numpy.typing import NDArray

from .gain import information_gain
from .history import Snapshot
from .states import Column

MOST_CATEGORIES = 32  # a feature's rarer categories count as missing
MISSING_CELL = pack("d", nan)


@dataclass(frozen=True, slots=True)
class Feature:
    """A number or, if it has `categories`, text."""

    name: str
    categories: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Table:
    """`values` has a line for each feature and a column for each demonstration. It holds NaN for
    a missing value, and for text the category's index. `labels` index `actions`.

    Everything is in a fixed order, so a fit does not depend on the order of a state's keys.
    """

    features: tuple[Feature, ...]
    values: NDArray[np.float64]
    actions: tuple[str, ...]
    labels: NDArray[np.intp]
    ids: NDArray[np.int64]
    gains: dict[str, float]

    def __len__(self) -> int:
        return len(self.labels)

    def select(self, drop_share: float) -> "Table":
        """Without the least informative share of the features, and without constant ones."""
        is_text = np.array([bool(feature.categories) for feature in self.features], dtype=bool)
        gains = information_gain(self.values, self.labels, is_text).round(12)
        varies = (self.values != self.values[:, :1]).any(axis=1)
        best_first = np.lexsort((~varies, -gains))
        # A feature with no values is not counted, as a saved history would not have it.
        best_first = best_first[~np.isnan(self.values[best_first]).all(axis=1)]
        dropped = int(drop_share * len(best_first) + 1e-9)
        kept = best_first[: len(best_first) - dropped]
        kept = kept[varies[kept]]
        named: dict[str, float] = {}
        for index, gain in zip(kept.tolist(), gains[kept].tolist(), strict=True):
            named.setdefault(self.features[index].name, gain)
        kept.sort()
        features = tuple(self.features[index] for index in kept.tolist())
        return replace(self, features=features, values=self.values[kept], gains=named)

    def with_text(self, name: str, texts: list[str]) -> "Table":
        """With one more feature, which has this text in each demonstration."""
        categories = tuple(text for text, _ in Counter(texts).most_common(MOST_CATEGORIES))
        codes = {text: float(code) for code, text in enumerate(categories)}
        values = np.vstack([self.values, [codes.get(text, nan) for text in texts]])
        return replace(self, features=(*self.features, Feature(name, categories)), values=values)

    def examples_of(self, action: str, scores: NDArray[np.floating], most: int) -> list[int]:
        """The ids of the action's demonstrations that score highest, the newest winning ties."""
        if action not in self.actions:
            return []
        rows = np.flatnonzero(self.labels == self.actions.index(action))[::-1]
        return self.ids[rows[np.argsort(-scores[rows], kind="stable")[:most]]].tolist()


def tabulate(snapshot: Snapshot) -> Table:
    rows = snapshot.demonstrations
    counts = Counter(row.action for row in rows)
    actions = tuple(sorted(counts, key=lambda action: (-counts[action], action)))
    label_of = {action: label for label, action in enumerate(actions)}
    cells = cells_of(snapshot)
    columns = sorted(snapshot.columns, key=lambda column: (column.name, column.kind))
    values = np.ascontiguousarray(cells.T[[column.index for column in columns]])
    features = tuple(
        _recode(column, values[line]) if column.kind == "text" else Feature(column.name)
        for line, column in enumerate(columns)
    )
    labels = np.array([label_of[row.action] for row in rows], dtype=np.intp)
    ids = np.array([row.id for row in rows], dtype=np.int64)
    return Table(features, values, actions, labels, ids, {})


def cells_of(snapshot: Snapshot) -> NDArray[np.float64]:
    """A line for each demonstration, as the history's columns hold it."""
    rows, width = snapshot.demonstrations, len(snapshot.columns)
    padding = MISSING_CELL * width  # older rows lack the features that turned up later
    packed = b"".join(row.state.packed + padding[len(row.state.packed) :] for row in rows)
    return np.frombuffer(packed, dtype=np.float64).reshape(len(rows), width)


def _recode(column: Column, line: NDArray[np.float64]) -> Feature:
    """Renumber a line of text in place, commonest category first."""
    known = ~np.isnan(line)
    codes = line[known].astype(np.intp)
    counts = np.bincount(codes)
    used = np.flatnonzero(counts).tolist()
    used.sort(key=lambda code: (-counts[code], column.categories[code]))
    del used[MOST_CATEGORIES:]
    renumbered = np.full(len(counts), nan)
    renumbered[used] = np.arange(len(used))
    line[known] = renumbered[codes]
    return Feature(column.name, tuple(column.categories[code] for code in used))
