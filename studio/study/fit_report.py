"""The report's sections on help (the study's measure) against fit (following this player)."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from . import figures, plots
from .markup import Html, coloured, section, table, tag
from .measures import GOALS
from .results import Results
from .study import Variant

_MOST_PLOTTED = 24
_HEADINGS = {
    "building_overlap": "Kinds of building",
    "building_place_overlap": "Places of buildings",
    "buildings": "Buildings",
    "repairs": "Repairs",
    "idle_share": "Idle",
}


def fit_sections(results: Results) -> Iterator[Html]:
    panels = {"": results}
    if len(results.by_player) > 1:
        beside = {f"Beside {name}": each for name, each in results.by_player.items()}
        panels = {"All players": results, **beside}
    if results.has(results.fit) or any(map(results.has, _HEADINGS)):
        yield _help_and_fit(results, panels)
    yield from _gains(results, panels)


def _help_and_fit(results: Results, panels: Mapping[str, Results]) -> Html:
    study, parts = results.study, []
    if results.has(results.fit) and len(study.variants) <= _MOST_PLOTTED:
        plot = plots.help_and_fit(panels)
        parts.append(plots.picture(plot, "Help against fit, as in the table below"))
    names = [name for name in dict.fromkeys([results.fit, *_HEADINGS]) if results.has(name)]
    headings = ["Variant", study.measure, "Difference", *(_HEADINGS.get(n, n) for n in names)]
    for title, each in panels.items():
        rows = (_row(each, variant, names) for variant in study.variants)
        parts += [tag("h3", title)] * bool(title) + [table(headings, rows)]
    note = (
        f"Help is the mean {study.measure}. Fit is {results.fit}: how far the companions' work"
        " follows this player."
    )
    if results.has("buildings"):
        note += (
            " Kinds and places are how much of the companions' mix of new buildings is the"
            " player's too, from 0 to 1, and 0 if they built nothing. Buildings and repairs are"
            " those that companions finished."
        )
    if results.has("idle_share"):
        note += " Idle is a share of the time in which a companion had work that it could do."
    return section("Help and fit", note, *parts)


def _row(results: Results, variant: Variant, names: list[str]) -> list[str]:
    cells = [variant.label, figures.estimate(results.mean(variant))]
    cells.append(coloured(results.gain(variant), results.study.sign))
    for name in names:
        found = results.mean(variant, name)
        cells.append(
            f"{found.mean:.1%}" if found and name == "idle_share" else figures.estimate(found)
        )
    return cells


def _gains(results: Results, panels: Mapping[str, Results]) -> Iterator[Html]:
    study, rows = results.study, []
    fit_sign = {"highest": 1, "lowest": -1}.get(GOALS.get(results.fit, ""), 0)
    for whole, lacking in study.twins():
        added = " and ".join(a for a in lacking.job.without if a not in whole.job.without)
        for title, each in panels.items():
            help_, fit = (each.difference([whole], [lacking], name) for name in ("", results.fit))
            gains = coloured(help_, study.sign), figures.share(help_), coloured(fit, fit_sign)
            rows.append((whole.label, added, title or "All", *gains))
    if rows:
        note = "Each variant minus the same one without, paired by seed."
        headings = ("Variant", "From", "Matches", study.measure, "Share", results.fit)
        yield section("What learning and opinions add", note, table(headings, rows))
