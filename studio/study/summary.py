"""A study's results for the terminal, as lines or as JSON."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from ..output import columns
from . import figures
from .conclusions import cautions, findings
from .measures import COSTS, EFFORTS, OVERLAPS
from .results import CONFIDENCE, Estimate, Results
from .study import Variant


def summary(results: Results) -> list[str]:
    study = results.study
    base, *others = study.variants
    beside = [name for name in (results.fit, "idle_share") if results.has(name)]
    beside = [name for name in beside if name != study.measure]
    rows = [["", study.measure, f"against {base.label}" if others else "", "", "", *beside]]
    for variant in study.variants:
        row = [variant.label, figures.estimate(results.mean(variant)), "", "", ""]
        if variant is not base:
            gap = results.gain(variant)
            row[2:] = figures.estimate(gap), figures.share(gap), figures.judgement(results, gap)
        rows.append([*row, *(figures.estimate(results.mean(variant, name)) for name in beside)])
    note = f"± is a {CONFIDENCE:.0%} interval; differences are paired by seed."
    return [figures.extent(results), *columns(rows), note, *cautions(results), *findings(results)]


def plain(found: Estimate | None) -> dict[str, Any] | None:
    return found and asdict(found)


def summary_json(results: Results) -> dict[str, Any]:
    study = results.study
    variants = [
        {
            "name": variant.label,
            "varied": variant.varied,
            "without": variant.job.without,
            **_figures(results, variant),
            "by_player": {
                name: _figures(each, variant) for name, each in results.by_player.items()
            },
        }
        for variant in study.variants
    ]
    twins = [
        {
            "with": whole.label,
            "without": lacking.label,
            **_gains(results, whole, lacking),
            "by_player": {
                name: _gains(each, whole, lacking) for name, each in results.by_player.items()
            },
        }
        for whole, lacking in study.twins()
    ]
    failures = [
        {"command": study.jobs[cell].command, "error": error}
        for cell, error in results.failed.items()
    ]
    return {
        "measure": study.measure,
        "goal": {1: "highest", -1: "lowest"}.get(study.sign),
        "fit": results.fit,
        "verdict": [*cautions(results), *findings(results)],
        "matches": len(study.jobs),
        "finished": len(results.finished),
        "variants": variants,
        "gains": twins,
        "failures": failures,
    }


def _figures(results: Results, variant: Variant) -> dict[str, Any]:
    return {
        "estimate": plain(results.mean(variant)),
        "difference": plain(results.difference([variant], results.study.variants[:1])),
        "behind_best": plain(results.behind_best(variant)),
        "spread": results.spread(variant),
        **{name: plain(results.mean(variant, name)) for name in (*OVERLAPS, *EFFORTS, *COSTS)},
    }


def _gains(results: Results, whole: Variant, lacking: Variant) -> dict[str, Any]:
    return {
        "help": plain(results.difference([whole], [lacking])),
        "fit": plain(results.difference([whole], [lacking], results.fit)),
    }
