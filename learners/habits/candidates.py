"""Every clause that a rule may use, and the rows in which each holds."""

from collections.abc import Collection, Iterator
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ..data.history import Snapshot
from ..data.states import tidy
from ..data.table import MOST_CATEGORIES, Feature, tabulate
from .clauses import Clause

CUTS = 11  # for one number; a rule that is taken up gets the exact cut later

Mask = NDArray[np.bool_]
Values = NDArray[np.float64]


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
            zip(table.features, table.values, strict=True),
            key=lambda pair: (kinds[pair[0].name] == {"number"}, pair[0].name.count(".")),
        )
        found: dict[bytes, tuple[Clause, Mask]] = {}
        for feature, values in lines:
            # No one expression suits a fact of two types.
            if len(kinds[feature.name]) == 1 and (features is None or feature.name in features):
                for clause, holds in self._of(feature, values, "boolean" in kinds[feature.name]):
                    found.setdefault(np.packbits(holds).tobytes(), (clause, holds))
        for always in (True, False):
            found.pop(np.packbits(np.full(len(table), always)).tobytes(), None)
        self.clauses = [clause for clause, _ in found.values()]
        self.holds: Mask = np.array([holds for _, holds in found.values()], dtype=np.bool_)
        self.holds = self.holds.reshape(len(found), len(table))

    def sharpened(self, clause: Clause, holds: Mask, among: Mask, did: Mask) -> tuple[Clause, Mask]:
        """With the cut that best sets apart, `among` these rows, those that `did` the action."""
        if clause.sign not in (">", "<="):
            return clause, holds
        numbers = self._numbers[clause.feature]
        rows = np.flatnonzero(among & ~np.isnan(numbers))
        rows = rows[np.argsort(numbers[rows], kind="stable")]
        values, agree = numbers[rows], did[rows].cumsum()
        ends = _ends(values)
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

    def _of(self, feature: Feature, values: Values, is_flag: bool) -> Iterator[tuple[Clause, Mask]]:
        name, known = feature.name, ~np.isnan(values)
        if is_flag:
            yield Clause(name, "true"), values == 1
            yield Clause(name, "false"), values != 1
            return
        # A table counts a feature's rarest categories as missing, which they are not.
        if len(feature.categories) < MOST_CATEGORIES:
            yield Clause(name, "known"), known
            yield Clause(name, "unknown"), ~known
        for code, category in enumerate(feature.categories):
            yield Clause(name, "==", category), values == code
        if len(feature.categories) < MOST_CATEGORIES:
            for code, category in enumerate(feature.categories):
                yield Clause(name, "!=", category), known & (values != code)
        if not feature.categories and known.any():
            self._numbers[name] = values
            ordered = np.sort(values[known])
            ends = np.append(_ends(ordered), len(ordered) - 1)
            marks = ends[ends.searchsorted(np.arange(CUTS + 1) * len(ordered) // (CUTS + 1))]
            for cut in dict.fromkeys(ordered[marks].tolist()):
                yield Clause(name, ">", tidy(cut)), values > cut
                yield Clause(name, "<=", tidy(cut)), values <= cut


def _ends(ordered: Values) -> NDArray[np.intp]:
    """Where a cut may follow. None belongs between values that differ only by rounding."""
    return np.flatnonzero(np.diff(ordered) > 1e-9 * np.abs(ordered[1:]))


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
