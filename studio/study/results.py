"""A study's results, and the means, intervals and paired differences that they give.

Matches with one seed share their luck, whatever the level or variant. So the seed is the unit:
values are averaged within each seed first, and intervals are taken across seeds.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, stdev

from scipy.special import stdtrit

from ...engine.reading import LoadError, Scalar, did_you_mean
from .measures import EFFORTS, MEASURES, USUAL_FITS
from .playing import Result
from .study import Arena, Cell, Study, Variant

CONFIDENCE = 0.95
STOPPED = "stopped"

BySeed = dict[int, float]


@dataclass(frozen=True)
class Estimate:
    """A mean, and half the width of its Student's t interval. One seed gives no interval."""

    mean: float
    margin: float | None
    seeds: int

    @classmethod
    def of(cls, values: Sequence[float]) -> Estimate | None:
        count = len(values)
        if count < 2:
            return cls(values[0], None, 1) if values else None
        spread = float(stdtrit(count - 1, (1 + CONFIDENCE) / 2))
        return cls(fmean(values), spread * stdev(values) / math.sqrt(count), count)

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.margin is not None and abs(self.mean) > self.margin


@dataclass(frozen=True)
class Difference(Estimate):
    """`share` is the mean as a share of the other side's; `wins` counts the seeds above zero.

    It is `cut_short` if it is zero on every seed, and the time limit ended every match.
    """

    share: float | None
    wins: int
    cut_short: bool


class Results:
    def __init__(
        self, study: Study, by_cell: Mapping[Cell, Result], player: str | None = None
    ) -> None:
        """With a `player`, its means are of only the matches beside that one."""
        self.study, self.by_cell = study, by_cell
        self.arenas = [arena for arena in study.arenas if player in (None, arena.player)]
        self.finished = {cell: each for cell, each in by_cell.items() if "error" not in each}
        self.failed = {cell: each["error"] for cell, each in by_cell.items() if "error" in each}
        self.metrics = list(
            dict.fromkeys(name for each in self.finished.values() for name in each["metrics"])
        )

    @cached_property
    def by_player(self) -> dict[str, Results]:
        return {player: Results(self.study, self.by_cell, player) for player in self.study.players}

    @cached_property
    def fit(self) -> str:
        """The measure of how far the companions' work follows the player."""
        return self.study.fit or next(filter(self.has, USUAL_FITS), USUAL_FITS[-1])

    def has(self, measure: str) -> bool:
        return any(self.value(cell, measure) is not None for cell in self.finished)

    def check_measure(self) -> None:
        """A game's metrics are known only once it has been played. Raises `LoadError`."""
        known = (*MEASURES, *EFFORTS, *self.metrics)
        for measure in (self.study.measure, self.study.fit):
            if self.finished and isinstance(measure, Scalar) and measure not in known:
                message, hint = f"unknown measure '{measure}'", did_you_mean(measure, known)
                raise LoadError([measure.spot.problem("unknown-name", message, hint)])

    def value(self, cell: Cell, measure: str = "") -> float | None:
        result, measure = self.finished.get(cell), measure or self.study.measure
        if result is None:
            return None
        is_metric = measure in self.metrics and measure not in MEASURES
        return result["metrics"].get(measure) if is_metric else result.get(measure)

    def by_seed(
        self, variants: Sequence[Variant], measure: str = "", arena: Arena | None = None
    ) -> BySeed:
        """A seed that lacks one of these matches is left out: the rest would be a biased mix."""
        arenas, means = [arena] if arena else self.arenas, {}
        for seed in self.study.seeds:
            cells = [Cell(variant, each, seed) for variant in variants for each in arenas]
            if all(cell in self.finished for cell in cells):
                values = (self.value(cell, measure) for cell in cells)
                if known := [value for value in values if value is not None]:
                    means[seed] = fmean(known)
        return means

    def mean(
        self, variant: Variant, measure: str = "", arena: Arena | None = None
    ) -> Estimate | None:
        return Estimate.of(list(self.by_seed([variant], measure, arena).values()))

    def difference(
        self,
        these: Sequence[Variant],
        those: Sequence[Variant],
        measure: str = "",
        arena: Arena | None = None,
    ) -> Difference | None:
        ours, theirs = self.by_seed(these, measure, arena), self.by_seed(those, measure, arena)
        seeds = [seed for seed in ours if seed in theirs]
        gaps = [ours[seed] - theirs[seed] for seed in seeds]
        if (estimate := Estimate.of(gaps)) is None:
            return None
        base = fmean(theirs[seed] for seed in seeds)
        share = estimate.mean / abs(base) if base else None
        wins = sum(gap > 0 for gap in gaps)
        cells = itertools.product([*these, *those], [arena] if arena else self.arenas, seeds)
        endings = (self.finished[Cell(*cell)].get("outcome") for cell in cells)
        cut_short = not (measure or any(gaps)) and all(each == STOPPED for each in endings)
        return Difference(estimate.mean, estimate.margin, estimate.seeds, share, wins, cut_short)

    def gain(self, variant: Variant, arena: Arena | None = None) -> Difference | None:
        """Against the baseline, unless it is that."""
        base = self.study.base
        return None if variant is base else self.difference([variant], [base], arena=arena)

    def best(self, variants: Sequence[Variant]) -> Variant | None:
        """The one with the best mean; None if nobody has said which end is better."""
        means = {each: found.mean for each in variants if (found := self.mean(each))}
        sign = self.study.sign
        return max(means, key=lambda each: sign * means[each]) if sign and means else None

    def behind_best(self, variant: Variant) -> Difference | None:
        """Against the best of its own family, unless it is that one."""
        best = self._best_of_family[variant.family]
        return None if best in (None, variant) else self.difference([variant], [best])

    @cached_property
    def _best_of_family(self) -> dict[str, Variant | None]:
        variants = self.study.variants
        families = {each.family for each in variants}
        return {name: self.best([v for v in variants if v.family == name]) for name in families}

    def spread(self, variant: Variant) -> float | None:
        """The standard deviation from seed to seed within an arena, averaged over the arenas."""
        samples = [self.by_seed([variant], arena=arena).values() for arena in self.arenas]
        deviations = [stdev(sample) for sample in samples if len(sample) > 1]
        return fmean(deviations) if deviations else None

    def mix(self, variant: Variant, side: str) -> dict[str, float]:
        """The share of each action in `side`, with every match weighing the same."""
        tallies = [each[side] for cell, each in self.finished.items() if cell.variant is variant]
        tallies = [tally for tally in tallies if tally]
        shares: dict[str, float] = defaultdict(float)
        for tally in tallies:
            total = sum(tally.values()) * len(tallies)
            for action, count in tally.items():
                shares[action] += count / total
        return shares

    def warnings(self) -> Counter[str]:
        """In how many matches each fault in a tree came up, whatever its tick."""
        lines = (line for each in self.finished.values() for line in each["warnings"])
        return Counter(line.partition(", on tick ")[0] for line in lines)
