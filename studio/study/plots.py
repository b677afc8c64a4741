"""The report's plots."""

from __future__ import annotations

import base64
import io
import math
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...engine.reading import printable
from .figures import direction, estimate, tone
from .markup import Html, tag
from .measures import FITS
from .results import Estimate, Results
from .study import Arena, Study, Variant

INK, FAINT, GAIN, LOSS = "#1f2a37", "#9aa5b1", "#17795e", "#c2410c"
_FAMILIES = ("#52606d", "#b7791f", "#2563b0", "#7c3aad", "#17795e", "#c2410c")
_TONES = {"gain": GAIN, "loss": LOSS, "clear": INK, "unclear": FAINT}
_MARKERS = "osD^vP"
_WIDTH, _ROW, _MARGIN = 10.0, 0.27, 0.9  # inches
_BELOW = 0.3  # of a row, so that an interval doesn't hide its seeds
_PANELS_ACROSS = 4
_LEGEND_COLUMNS = 3
_LONGEST_LABEL = 48
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": FAINT,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": "#e4e7eb",
    "svg.fonttype": "none",
    "svg.hashsalt": "pardner",
}


@rc_context(STYLE)
def overview(results: Results) -> Figure:
    """Each variant's mean with a dot for each seed, and its paired difference from the first."""
    study = results.study
    has_others = len(study.variants) > 1
    figure, panels = _panels(1 + has_others, _height(study), sharey=True)
    _means(panels[0], results, None)
    panels[0].set_title(_label(f"Mean {study.measure}{direction(study)}"))
    if has_others:
        axes = panels[1]
        axes.axvline(0, color=FAINT, linewidth=1)
        for row, gap in enumerate(map(results.gain, study.variants)):
            if gap and gap.cut_short:
                axes.text(0, row - _BELOW, estimate(gap), color=INK, ha="center", va="bottom")
                axes.plot(0, row, "o", color=FAINT, mfc="white", ms=5)
            elif gap:
                _interval(axes, row, gap, _TONES[tone(gap, study.sign)])
        axes.set_title(_label(f"Paired difference from {study.base.label}"))
        axes.grid()
        axes.tick_params(left=False)
    return figure


@rc_context(STYLE)
def by_arena(results: Results) -> Figure:
    study = results.study
    figure, panels = _panels(len(study.arenas), _height(study), sharey=True)
    for axes, arena in zip(panels, study.arenas, strict=True):
        _means(axes, results, arena)
        axes.set_title(_label(study.arena_name(arena)))
    return figure


@rc_context(STYLE)
def help_and_fit(panels: Mapping[str, Results]) -> Figure:
    """Each variant as a point with its two intervals. One that goes without something is hollow."""
    whole = next(iter(panels.values()))
    study, across = whole.study, _PANELS_ACROSS - 1
    figure, grid = _panels(len(panels), 3.2, across)
    legend_rows = math.ceil(len(study.variants) / _LEGEND_COLUMNS)
    figure.set_figheight(figure.get_figheight() + _ROW * legend_rows)
    handles = {}
    for axes, (title, results) in zip(grid, panels.items(), strict=True):
        for variant in study.variants:
            fit, help_ = results.mean(variant, whole.fit), results.mean(variant)
            if fit and help_:
                handles[variant] = axes.errorbar(
                    fit.mean, help_.mean, help_.margin, fit.margin, **_style(study, variant)
                )
        if whole.fit in FITS:
            axes.set_xlim(-0.04, 1.04)
        axes.set_title(_label(title))
        axes.set_xlabel(_label(f"Fit: {whole.fit}"))
        axes.grid()
    for axes in grid[::across]:
        axes.set_ylabel(_label(f"Help: {study.measure}{direction(study)}"))
    markers, labels = [each[0] for each in handles.values()], [_label(v.label) for v in handles]
    figure.legend(markers, labels, loc="outside lower left", ncols=_LEGEND_COLUMNS, frameon=False)
    return figure


@rc_context(STYLE)
def search(measure: str, trials: Sequence[tuple[dict[str, float], float]], best: int) -> Figure:
    """Each trial's result against each of its settings. The first trial is the tree as it is."""
    names = list(trials[best][0])
    figure, panels = _panels(len(names), 3, sharey=True)
    for axes, name in zip(panels, names, strict=True):
        points = [(values[name], mean) for values, mean in trials if name in values]
        axes.plot(*zip(*points, strict=True), "o", color=_FAMILIES[2], alpha=0.5, label="trial")
        axes.plot(trials[best][0][name], trials[best][1], "*", color=GAIN, ms=15, label="best")
        if not trials[0][0]:
            axes.axhline(trials[0][1], color=FAINT, linestyle="--", label="untuned")
        axes.set_xlabel(_label(name))
        axes.grid()
    panels[0].set_ylabel(_label(f"Mean {measure} on the search's seeds"))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure


@rc_context(STYLE)
def picture(figure: Figure, description: str) -> Html:
    drawn = io.BytesIO()
    with warnings.catch_warnings():
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    address = f"data:image/svg+xml;base64,{base64.b64encode(drawn.getvalue()).decode()}"
    return tag("img", src=address, alt=description)


def _panels(
    count: int, height: float, across: int = _PANELS_ACROSS, sharey: bool = False
) -> tuple[Figure, list[Axes]]:
    """In rows of that height."""
    down = math.ceil(count / across)
    figure = Figure(figsize=(_WIDTH, height * down), layout="constrained")
    panels = list(figure.subplots(down, min(count, across), sharey=sharey, squeeze=False).flat)
    for spare in panels[count:]:
        spare.set_visible(False)
    return figure, panels[:count]


def _height(study: Study) -> float:
    return len(study.variants) * _ROW + _MARGIN


def _means(axes: Axes, results: Results, arena: Arena | None) -> None:
    variants = results.study.variants
    for row, variant in enumerate(variants):
        colour = _colour(results.study, variant)
        values = list(results.by_seed([variant], arena=arena).values())
        axes.plot(values, [row + _BELOW] * len(values), "o", color=colour, alpha=0.35, ms=4, mew=0)
        if found := Estimate.of(values):
            _interval(axes, row, found, colour)
    axes.set_yticks(range(len(variants)), [_label(variant.label) for variant in variants])
    axes.set_ylim(len(variants) - 0.4, -0.6)
    axes.tick_params(left=False)
    axes.grid()


def _colour(study: Study, variant: Variant) -> str:
    families = list(dict.fromkeys(each.family for each in study.variants))
    return _FAMILIES[families.index(variant.family) % len(_FAMILIES)]


def _style(study: Study, variant: Variant) -> dict[str, Any]:
    colour = _colour(study, variant)
    alike = [each for each in study.variants if _colour(study, each) == colour]
    marker = _MARKERS[alike.index(variant) % len(_MARKERS)]
    face = "white" if variant.job.without else colour
    return {"fmt": marker, "color": colour, "mfc": face, "ms": 7, "elinewidth": 0.8}


def _interval(axes: Axes, row: int, found: Estimate, colour: str) -> None:
    axes.errorbar(found.mean, row, xerr=found.margin, fmt="o", color=colour, ms=5, capsize=3)


def _label(text: str) -> str:
    return "\n".join(textwrap.wrap(printable(text), _LONGEST_LABEL, max_lines=2, placeholder="…"))
