"""Results in words and as JSON, for the terminal and the report."""

from __future__ import annotations

import math
from dataclasses import asdict
from typing import Any

from ..output import columns, counted
from .results import CONFIDENCE, COSTS, OVERLAPS, Difference, Estimate, Results

NOTHING = "–"
_SIGNIFICANT = 3
_MOST_DECIMALS = 6


def number(value: float | None, scale: float | None = None, sign: str = "") -> str:
    """To as many decimals as give `scale`, or else the value itself, three figures."""
    if value is None:
        return NOTHING
    size = abs(value if scale is None else scale)
    decimals = _SIGNIFICANT - 1 - math.floor(math.log10(size)) if size else 0
    return f"{value:{sign}z,.{max(0, min(decimals, _MOST_DECIMALS))}f}"


def estimate(found: Estimate | None) -> str:
    if found is None:
        return NOTHING
    margin = "" if found.margin is None else f" ± {number(found.margin, _scale(found))}"
    return middle(found) + margin


def middle(found: Estimate) -> str:
    return number(found.mean, _scale(found), "+" if isinstance(found, Difference) else "")


def _scale(found: Estimate) -> float:
    """Two figures of the margin are all that mean anything."""
    return max(10 * (found.margin or 0), abs(found.mean) / 100) if found.margin else found.mean


def share(found: Difference | None) -> str:
    return NOTHING if found is None or found.share is None else f"{found.share:+z.1%}"


def wins(found: Difference | None) -> str:
    return NOTHING if found is None else f"{found.wins} of {found.seeds}"


def extent(results: Results) -> str:
    study = results.study
    levels = len({arena.level for arena in study.arenas})
    sides = [counted(len(study.variants), "variant"), counted(levels, "level")]
    if len(study.arenas) > levels:
        sides.append(counted(len(study.arenas) // levels, "player"))
    text = f"{' × '.join(sides)} × {counted(len(study.seeds), 'seed')}: "
    text += f"{len(results.finished):,} of {len(study.jobs):,} matches finished"
    return text + (f", {len(results.failed):,} failed" if results.failed else "")


def summary(results: Results) -> list[str]:
    study = results.study
    base, *others = study.variants
    rows = [["", study.measure, f"against {base.label}" if others else "", "", ""]]
    rows.append([base.label, estimate(results.mean(base)), "", "", ""])
    for variant in others:
        gap = results.difference([variant], [base])
        verdict = "" if gap is None or gap.is_clear else "could be chance"
        rows.append(
            [variant.label, estimate(results.mean(variant)), estimate(gap), share(gap), verdict]
        )
    note = f"± is a {CONFIDENCE:.0%} interval; differences are paired by seed."
    return [extent(results), *columns(rows), note]


def plain(found: Estimate | None) -> dict[str, Any] | None:
    return found and asdict(found)


def summary_json(results: Results) -> dict[str, Any]:
    study = results.study
    variants = [
        {
            "name": variant.label,
            "varied": variant.varied,
            "estimate": plain(results.mean(variant)),
            "difference": plain(results.difference([variant], study.variants[:1])),
            "spread": results.spread(variant),
            **{name: plain(results.mean(variant, name)) for name in (*OVERLAPS, *COSTS)},
        }
        for variant in study.variants
    ]
    failures = [
        {"command": study.jobs[cell].command, "error": error}
        for cell, error in results.failed.items()
    ]
    return {
        "measure": study.measure,
        "matches": len(study.jobs),
        "finished": len(results.finished),
        "variants": variants,
        "failures": failures,
    }
