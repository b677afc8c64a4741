"""Figures as text, for the terminal and the report."""

from __future__ import annotations

import math

from ..output import counted
from .results import Difference, Estimate, Results
from .study import Study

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
    if isinstance(found, Difference) and found.cut_short:
        return "tied at the time limit"
    margin = "" if found.margin is None else f" ± {number(found.margin, _scale(found))}"
    return middle(found) + margin


def middle(found: Estimate) -> str:
    return number(found.mean, _scale(found), "+" if isinstance(found, Difference) else "")


def _scale(found: Estimate) -> float:
    """Two figures of the margin are all that mean anything."""
    return max(10 * (found.margin or 0), abs(found.mean) / 100) if found.margin else found.mean


def share(found: Difference | None) -> str:
    return (
        NOTHING
        if found is None or found.share is None or found.cut_short
        else f"{found.share:+z.1%}"
    )


def wins(found: Difference | None) -> str:
    return NOTHING if found is None or found.cut_short else f"{found.wins} of {found.seeds}"


def extent(results: Results) -> str:
    study = results.study
    levels = len({arena.level for arena in study.arenas})
    sides = [counted(len(study.variants), "variant"), counted(levels, "level")]
    if len(study.arenas) > levels:
        sides.append(counted(len(study.arenas) // levels, "player"))
    text = f"{' × '.join(sides)} × {counted(len(study.seeds), 'seed')}: "
    text += f"{len(results.finished):,} of {len(study.jobs):,} matches finished"
    return text + (f", {len(results.failed):,} failed" if results.failed else "")


def judgement(results: Results, gap: Difference | None) -> str:
    """A word or three on a difference in the study's own measure."""
    if gap is None:
        return ""
    if gap.cut_short:
        return "no verdict"
    if not gap.is_clear:
        return "the same" if gap.mean == gap.margin == 0 else "could be chance"
    if sign := results.study.sign:
        return "better" if gap.mean * sign > 0 else "worse"
    return "higher" if gap.mean > 0 else "lower"


def tone(gap: Difference | None, sign: int) -> str:
    """What a difference is coloured by. `sign` is as a study's."""
    if gap is None or not gap.is_clear:
        return "unclear"
    return "clear" if not sign else "gain" if gap.mean * sign > 0 else "loss"


def direction(study: Study) -> str:
    """What follows the measure's name, unless it goes without saying."""
    return " (lower is better)" if study.sign < 0 else ""
