"""Searches a tree's settings by differential evolution, and tries the best on fresh seeds."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

import numpy as np
from scipy.optimize import differential_evolution
from scipy.stats import qmc

from ...engine.reading import Mistake, Scalar, Source
from .file import Range, TuningFile, read_file, seeds_from
from .planning import Contender, Planner
from .running import Runner
from .settings import check_setting
from .study import Study, Variant

# SciPy needs five to breed from. More settings need more, if the trials allow three generations.
_LEAST_POPULATION = 5
_POPULATION_PER_SETTING = 4
_LEAST_GENERATIONS = 3
# With no step given, a range has at least this many.
_LEAST_STEPS = 20
# Small grids breed many repeats, which cost nothing; this ends a search that breeds nothing else.
_SPARE_GENERATIONS = 3
_FAILED = 1e30
_SEARCH_SEED = 0


@dataclass(frozen=True)
class Axis:
    """The values that one setting may take. They are exact decimals, for a designer to copy."""

    low: Decimal
    step: Decimal
    steps: int

    @classmethod
    def of(cls, written: Range, step: float) -> Axis:
        low, high, size = (Decimal(str(each)) for each in (written.low, written.high, step))
        return cls(low, size, int((high - low) / size))

    def value(self, index: float) -> str:
        return f"{(self.low + self.step * round(index)).normalize():f}"


@dataclass(frozen=True)
class Trial:
    """`mean` is None if one of its matches failed. The tree as it is has no `values`."""

    values: Mapping[str, str]
    mean: float | None


class Tuning:
    """Raises `LoadError` for a fault in the file."""

    def __init__(
        self, path: Path, plugin_paths: Sequence[Path] = (), unsaved: Source | None = None
    ) -> None:
        declared, document = read_file(TuningFile, path, unsaved)
        self._declared = declared
        self._planner = planner = Planner(path, declared, plugin_paths)
        self._contender = contender = planner.contender(declared.tree)
        self.seeds = seeds_from(0, declared.seeds)
        self.fresh_seeds = seeds_from(max(self.seeds) + 1, declared.fresh_seeds)
        if shared := sorted(set(self.seeds) & set(self.fresh_seeds)):
            message = f"seed {shared[0]} is searched on, so it is not fresh"
            hint = "give a count, and the next seeds are used"
            planner.report.error(document[Scalar("freshseeds")].spot, "range", message, hint)
        planner.check_size(declared.trials, len(self.seeds), document.spot)
        planner.check_size(2, len(self.fresh_seeds), document.spot)
        for setting, value in declared.set.items():
            planner.check(contender, setting, [value])
        self._axes = {str(name): self._axis(name, each) for name, each in declared.search.items()}
        planner.report.raise_errors()
        self.trials: list[Trial] = []
        self.baseline = planner.study([self._variant("untuned", {})], self.seeds)
        self.sign = self.baseline.sign or 1

    def search(self, runner: Runner) -> None:
        """The same results lead to the same trials, so a search resumes as a study does."""
        self._try(runner, [{}])
        if self.trials[0].mean is None:
            return
        budget, steps = self._declared.trials, [axis.steps for axis in self._axes.values()]
        size = min(_POPULATION_PER_SETTING * len(steps) + 1, budget // _LEAST_GENERATIONS)
        size = max(size, _LEAST_POPULATION)
        spread = qmc.LatinHypercube(len(steps), rng=_SEARCH_SEED).random(size)
        differential_evolution(
            lambda points: self._costs(runner, points),
            [(0, count) for count in steps],
            init=np.floor(spread * (np.array(steps) + 1)),  # pyright: ignore[reportArgumentType]
            integrality=[True] * len(steps),
            maxiter=budget // size * _SPARE_GENERATIONS,
            callback=lambda intermediate_result: len(self.trials) > budget,
            tol=0,
            atol=-1,
            polish=False,
            vectorized=True,
            updating="deferred",
            rng=_SEARCH_SEED,
        )

    @property
    def best(self) -> Trial | None:
        """The best that the search tried, which need not beat the tree as it is."""
        scored = [trial for trial in self.trials[1:] if trial.mean is not None]
        return min(scored, key=self._cost, default=None)

    def final(self, best: Trial) -> Study:
        variants = [self._variant("untuned", {}), self._variant("tuned", best.values)]
        return replace(self._planner.study(variants, self.fresh_seeds), sign=self.sign)

    def _costs(self, runner: Runner, points: np.ndarray) -> list[float]:
        axes = self._axes.items()
        wanted = [
            {name: axis.value(index) for (name, axis), index in zip(axes, point, strict=True)}
            for point in points.T
        ]
        known = [trial.values for trial in self.trials]
        new = [each for at, each in enumerate(wanted) if each not in (*known, *wanted[:at])]
        self._try(runner, new[: self._declared.trials + 1 - len(self.trials)])
        costs = {tuple(trial.values.values()): self._cost(trial) for trial in self.trials}
        return [costs.get(tuple(values.values()), _FAILED) for values in wanted]

    def _try(self, runner: Runner, candidates: Sequence[Mapping[str, str]]) -> None:
        if not candidates:
            return
        variants = [self._variant("trial", values) for values in candidates]
        first, last = len(self.trials), len(self.trials) + len(variants) - 1
        label = f"Trials {first} to {last} of {self._declared.trials}" if first else "Untuned"
        results = runner.run(replace(self.baseline, variants=variants), label)
        results.check_measure()
        for values, variant in zip(candidates, variants, strict=True):
            found = results.mean(variant)
            is_whole = found is not None and found.seeds == len(self.seeds)
            self.trials.append(Trial(values, found.mean if found and is_whole else None))

    def _cost(self, trial: Trial) -> float:
        return _FAILED if trial.mean is None else -self.sign * trial.mean

    def _variant(self, name: str, values: Mapping[str, str]) -> Variant:
        fixed, without = {**self._declared.set, **values}, self._declared.without
        return self._contender.variant(name, fixed, {}, without)  # pyright: ignore[reportArgumentType]

    def _axis(self, name: Scalar, written: Range) -> Axis:
        round_step = 10.0 ** math.floor(math.log10((written.high - written.low) / _LEAST_STEPS))
        axis = Axis.of(written, written.step or round_step)
        if written.step is None and not _accepts(self._contender, name, axis.value(1)):
            axis = Axis.of(written, max(round_step, 1))  # it may be a whole number
        samples = (axis.value(index) for index in (0, 1, axis.steps))
        self._planner.check(self._contender, name, [Scalar.at(name.spot, v) for v in samples])
        return axis


def _accepts(contender: Contender, setting: Scalar, value: str) -> bool:
    try:
        check_setting(contender.trees, setting, Scalar.at(setting.spot, value))
    except Mistake:
        return False
    return True
