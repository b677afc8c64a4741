"""The report's plots."""

from __future__ import annotations

import base64
import io
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...engine.reading import printable
from .figures import direction, estimate, tone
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
    base = study.variants[0]
    figure = _figure(len(study.variants))
    has_others = len(study.variants) > 1
    panels = figure.subplots(1, 1 + has_others, sharey=True, squeeze=False)[0]
    _means(panels[0], results, None)
    panels[0].set_title(_label(f"Mean {study.measure}{direction(study)}"))
    if has_others:
        axes = panels[1]
        axes.axvline(0, color=FAINT, linewidth=1)
        for row, variant in enumerate(study.variants[1:], 1):
            if gap := results.difference([variant], [base]):
                if gap.cut_short:
                    axes.text(0, row - _BELOW, estimate(gap), color=INK, ha="center", va="bottom")
                    axes.plot(0, row, "o", color=FAINT, mfc="white", ms=5)
                else:
                    _interval(axes, row, gap, _TONES[tone(gap, study.sign)])
        axes.set_title(_label(f"Paired difference from {base.label}"))
        axes.grid()
        axes.tick_params(left=False)
    return figure


@rc_context(STYLE)
def by_arena(results: Results) -> Figure:
    study, count = results.study, len(results.study.arenas)
    across = min(count, _PANELS_ACROSS)
    down = -(-count // across)
    figure = _figure(len(study.variants), down)
    panels = list(figure.subplots(down, across, sharey=True, squeeze=False).flat)
    for axes, arena in zip(panels, study.arenas, strict=False):
        _means(axes, results, arena)
        axes.set_title(_label(study.arena_name(arena)))
    for axes in panels[count:]:
        axes.set_visible(False)
    return figure


@rc_context(STYLE)
def help_and_fit(panels: Mapping[str, Results]) -> Figure:
    """Each variant as a point with its two intervals. One that goes without something is hollow."""
    whole = next(iter(panels.values()))
    study, across = whole.study, min(len(panels), _PANELS_ACROSS - 1)
    down, legend_rows = -(-len(panels) // across), -(-len(study.variants) // _LEGEND_COLUMNS)
    figure = Figure(figsize=(_WIDTH, 3.2 * down + _ROW * legend_rows), layout="constrained")
    grid = figure.subplots(down, across, squeeze=False)
    handles = {}
    for axes, (title, results) in zip(grid.flat, panels.items(), strict=False):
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
    for axes in grid[:, 0]:
        axes.set_ylabel(_label(f"Help: {study.measure}{direction(study)}"))
    for axes in list(grid.flat)[len(panels) :]:
        axes.set_visible(False)
    markers, labels = [each[0] for each in handles.values()], [_label(v.label) for v in handles]
    figure.legend(markers, labels, loc="outside lower left", ncols=_LEGEND_COLUMNS, frameon=False)
    return figure


@rc_context(STYLE)
def search(measure: str, trials: Sequence[tuple[dict[str, float], float]], best: int) -> Figure:
    """Each trial's result against each of its settings. The first trial is the tree as it is."""
    names = list(trials[best][0])
    across = min(len(names), _PANELS_ACROSS)
    down = -(-len(names) // across)
    figure = Figure(figsize=(_WIDTH, 3 * down), layout="constrained")
    panels = list(figure.subplots(down, across, sharey=True, squeeze=False).flat)
    for axes, name in zip(panels, names, strict=False):
        points = [(values[name], mean) for values, mean in trials if name in values]
        axes.plot(*zip(*points, strict=True), "o", color=_FAMILIES[2], alpha=0.5, label="trial")
        axes.plot(trials[best][0][name], trials[best][1], "*", color=GAIN, ms=15, label="best")
        if not trials[0][0]:
            axes.axhline(trials[0][1], color=FAINT, linestyle="--", label="untuned")
        axes.set_xlabel(_label(name))
        axes.grid()
    for axes in panels[len(names) :]:
        axes.set_visible(False)
    panels[0].set_ylabel(_label(f"Mean {measure} on the search's seeds"))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure


@rc_context(STYLE)
def data_address(figure: Figure) -> str:
    drawn = io.BytesIO()
    with warnings.catch_warnings():
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(drawn.getvalue()).decode()}"


def _figure(rows: int, down: int = 1) -> Figure:
    return Figure(figsize=(_WIDTH, (rows * _ROW + _MARGIN) * down), layout="constrained")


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
