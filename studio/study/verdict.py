"""What a search found, in words, as JSON and as the opening of its report."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..output import columns, counted
from . import figures, plots
from .conclusions import cautions
from .markup import Html, section, table, tag
from .report import write_files
from .results import Results
from .spreadsheet import write_table
from .summary import plain, summary_json
from .tuning import Trial, Tuning


class Verdict:
    """`results` are those of the tree as it is and of the `best` trial, on fresh seeds."""

    def __init__(self, tuning: Tuning, best: Trial, results: Results) -> None:
        self._tuning, self._best, self._results = tuning, best, results
        self._before, self._after = results.study.variants
        self._gain = results.gain(self._after)

    @property
    def is_better(self) -> bool:
        gain = self._gain
        return gain is not None and gain.is_clear and gain.mean * self._tuning.sign > 0

    def sentence(self) -> str:
        gain, measure = self._gain, self._results.study.measure
        if gain is None:
            return "No fresh seed gave a result for both, so the gain is unknown."
        if gain.cut_short:
            return (
                f"The {measure} was the same when the time limit stopped them: allow more seconds."
            )
        advice = "That could be chance: keep the tree as it is, or use more seeds."
        if gain.is_clear:
            advice = "Use them." if self.is_better else "That is worse: keep the tree as it is."
        change = f"{figures.estimate(gain)} ({figures.share(gain)})"
        seeds = counted(gain.seeds, "fresh seed")
        return f"On {seeds}, these values change {measure} by {change}. {advice}"

    def lines(self) -> list[str]:
        heading = f"The best of {counted(len(self._tuning.trials) - 1, 'trial')}:"
        values = [f"  {name}: {value}" for name, value in self._best.values.items()]
        return [
            heading,
            *values,
            *columns(self._comparison(), ""),
            *cautions(self._results),
            self.sentence(),
        ]

    def json(self) -> dict[str, Any]:
        tuning = self._tuning
        return {
            **summary_json(self._results),
            "best": {name: float(value) for name, value in self._best.values.items()},
            "gain": plain(self._gain),
            "better": self.is_better,
            "trials": len(tuning.trials) - 1,
            "searched": {"before": tuning.trials[0].mean, "after": self._best.mean},
            "seeds": tuning.seeds,
            "fresh_seeds": tuning.fresh_seeds,
        }

    def write_files(self, out: Path) -> dict[str, str]:
        names, measure = list(self._best.values), self._results.study.measure
        rows = (
            [index, *map(trial.values.get, names), trial.mean]
            for index, trial in enumerate(self._tuning.trials)
        )
        write_table(["trial", *names, measure], rows, out / "trials.csv")
        return write_files(self._results, out, self._opening())

    def _comparison(self) -> list[list[str]]:
        searched = (self._tuning.trials[0].mean, self._best.mean)
        fresh = (self._results.mean(variant) for variant in (self._before, self._after))
        return [
            [self._results.study.measure, "untuned", "tuned"],
            ["seeds searched on", *map(figures.number, searched)],
            ["fresh seeds", *map(figures.estimate, fresh)],
        ]

    def _opening(self) -> list[Html]:
        scored = [trial for trial in self._tuning.trials if trial.mean is not None]
        points = [
            ({name: float(value) for name, value in trial.values.items()}, trial.mean or 0)
            for trial in scored
        ]
        plot = plots.search(self._results.study.measure, points, scored.index(self._best))
        headings, *rows = self._comparison()
        note = (
            "The best trial was partly lucky in its seeds, so only the fresh ones show its worth."
            " The sections after this one are all from fresh seeds."
        )
        return [
            tag("p", self.sentence(), class_="verdict"),
            table(("Setting", "Best value"), self._best.values.items()),
            section("The search", note, plots.picture(plot, "Every trial"), table(headings, rows)),
        ]
