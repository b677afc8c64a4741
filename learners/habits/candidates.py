"""Every clause that a rule may use, and the rows in which each holds."""

from collections.abc import Collection
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.history import Snapshot
from ..data.states import tidy
from ..data.table import MOST_CATEGORIES, Feature, tabulate
from .clauses import Clause

CUTS = 11  # for one number; a rule that is taken up gets the exact cut later

Mask = NDArray[np.bool_]
Values = NDArray[np.float64]
Test = tuple[Any, float | str | None]  # a clause's sign and value


class Candidates:
    """`holds` has a line for each of `clauses`. Of those that hold in the same rows, only the
    plainest is kept.
    """

    def __init__(self, snapshot: Snapshot, features: Collection[str] | None = None) -> None:
        self.table = table = tabulate(snapshot)
        kinds: dict[str, set[str]] = {}
        for column in snapshot.columns:
            kinds.setdefault(column.name, set()).add(column.kind)
        self._numbers: dict[str, Values] = {}
        lines = sorted(
            zip(table.features, table.values, _cuts(table.values), strict=True),
            key=lambda line: (kinds[line[0].name] == {"number"}, line[0].name.count(".")),
        )
        found: dict[bytes, tuple[str, Test]] = {}
        for feature, values, cuts in lines:
            # No one expression suits a fact of two types.
            if len(kinds[feature.name]) == 1 and (features is None or feature.name in features):
                tests, holds = self._of(feature, values, cuts, "boolean" in kinds[feature.name])
                for test, bits in zip(tests, np.packbits(holds, axis=1), strict=True):
                    found.setdefault(bits.tobytes(), (feature.name, test))
        for always in (True, False):
            found.pop(np.packbits(np.full(len(table), always)).tobytes(), None)
        self.clauses = [Clause(name, *test) for name, test in found.values()]
        bits = np.frombuffer(b"".join(found), np.uint8).reshape(len(found), ceil(len(table) / 8))
        self.holds: Mask = np.unpackbits(bits, axis=1, count=len(table)).view(np.bool_)

    def sharpened(self, clause: Clause, holds: Mask, among: Mask, did: Mask) -> tuple[Clause, Mask]:
        """With the cut that best sets apart, `among` these rows, those that `did` the action."""
        if clause.sign not in (">", "<="):
            return clause, holds
        numbers = self._numbers[clause.feature]
        rows = np.flatnonzero(among & ~np.isnan(numbers))
        rows = rows[np.argsort(numbers[rows], kind="stable")]
        values, agree = numbers[rows], did[rows].cumsum()
        ends = np.flatnonzero(_rises(values))
        if not len(ends):
            return clause, holds
        low, high = (agree[ends], ends + 1), (agree[-1] - agree[ends], len(rows) - ends - 1)
        leans_right_way = (high[0] / high[1] > low[0] / low[1]) == (clause.sign == ">")
        if not leans_right_way.any():
            return clause, holds
        best = ends[np.where(leans_right_way, _fit(*low) + _fit(*high), -np.inf).argmax()]
        cut = _roundest(float(values[best]), float(values[best + 1]))
        holds = numbers > cut if clause.sign == ">" else numbers <= cut
        return Clause(clause.feature, clause.sign, cut), holds

    def _of(
        self, feature: Feature, values: Values, cuts: list[float], is_flag: bool
    ) -> tuple[list[Test], Mask | list[Mask]]:
        if is_flag:
            return [("true", None), ("false", None)], [values == 1, values != 1]
        known, words = values == values, feature.categories
        tests: list[Test] = [("known", None), ("unknown", None)]
        if not words:
            self._numbers[feature.name] = values
            tests.extend((sign, tidy(cut)) for cut in cuts for sign in (">", "<="))
            holds = np.empty((len(cuts) + 1, 2, len(values)), np.bool_)
            holds[0], column = (known, ~known), np.array(cuts)[:, None]
            holds[1:, 0], holds[1:, 1] = values > column, values <= column
            return tests, holds.reshape(len(tests), -1)
        is_it = values == np.arange(len(words))[:, None]
        # A table counts a feature's rarest categories as missing, which they are not.
        if len(words) >= MOST_CATEGORIES:
            return [("==", word) for word in words], is_it
        tests.extend((sign, word) for sign in ("==", "!=") for word in words)
        return tests, [known, ~known, *is_it, *(known & ~is_it)]


def _cuts(lines: Values) -> list[list[float]]:
    """For each line, some of its values that share its rows out about evenly."""
    ordered, rows = np.sort(lines), np.arange(lines.shape[1])
    counts = (ordered == ordered).sum(axis=1, keepdims=True)
    is_end = np.append(_rises(ordered), np.ones((len(lines), 1), np.bool_), axis=1)
    is_end |= rows >= counts - 1
    next_end = np.minimum.accumulate(np.where(is_end, rows, len(rows))[:, ::-1], axis=1)[:, ::-1]
    marks = np.take_along_axis(next_end, np.arange(CUTS + 1) * counts // (CUTS + 1), axis=1)
    cuts = np.take_along_axis(ordered, marks, axis=1).tolist()
    return [[cut for cut in dict.fromkeys(line) if cut == cut] for line in cuts]


def _rises(ordered: Values) -> Mask:
    """Where a cut may follow. None belongs between values that differ only by rounding."""
    return np.diff(ordered) > 1e-9 * np.abs(ordered[..., 1:])


def _fit(agree: NDArray[np.integer], rows: NDArray[np.integer]) -> Values:
    """The log-likelihood of each side of a cut, at its own share."""
    return sum(part * np.log(np.maximum(part, 1) / rows) for part in (agree, rows - agree))  # pyright: ignore[reportReturnType]


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits that is at least `low` and below `high`."""
    for digits in range(-15, 16):
        number = round(ceil(low * 10.0**digits) / 10.0**digits, digits)
        if low <= number < high:
            return tidy(number + 0.0)
    return tidy(low)
