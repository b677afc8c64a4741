"""A study's results as one page that needs nothing else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...learners.data.files import write_atomically
from ..output import counted
from . import figures, plots
from .conclusions import cautions, findings
from .figures import NOTHING, number
from .fit_report import fit_sections
from .markup import Html, coloured, page, section, table, tag
from .measures import OVERLAPS
from .results import CONFIDENCE, Difference, Results
from .spreadsheet import write_results
from .study import Cell, Variant

# Past these, a plot or a table of every pair is too large to read.
_MOST_PAIRED = 24
_MOST_ROWS_PLOTTED = 400
_COSTS = {
    "training_ms": "Training (ms)",
    "decision_us": "Decision (µs)",
    "cpu_seconds": "Match (s)",
}


def write_files(results: Results, out: Path, opening: Sequence[Html] = ()) -> dict[str, str]:
    """Writes the spreadsheet and the report, and gives their paths."""
    study = results.study
    parts = [tag("h1", study.title), tag("p", " ".join(study.description.split()))]
    verdict = [tag("p", each) for each in findings(results)]
    parts += [tag("p", each, class_="alarm") for each in cautions(results)]
    parts += opening or [tag("div", *verdict, class_="verdict")] * bool(verdict)
    parts.append(tag("p", f"{figures.extent(results)}.", class_="note"))
    parts += _troubles(results)
    if results.finished:
        parts += _findings(results)
    parts.append(_matches(results))
    write_atomically(out / "report.html", page(study.title, *parts))
    write_results(results, out / "results.csv")
    return {"results": str(out / "results.csv"), "report": str(out / "report.html")}


def _troubles(results: Results) -> Iterator[Html]:
    study = results.study
    if len(results.finished) < len(study.jobs):
        text = "Some matches have no result. A mean leaves out each seed that lacks one of its "
        yield tag("p", f"{text}matches. Run the study again to play them.", class_="alarm")
    if results.failed:
        rows = (
            (_name(results, cell), error, tag("code", study.jobs[cell].command))
            for cell, error in results.failed.items()
        )
        listed = table(("Match", "Error", "Command"), rows, "words")
        yield section("Failures", "Each command plays its match again.", listed)
    if warnings := results.warnings():
        rows = ((f"{count:,}", line) for line, count in warnings.items())
        listed = table(("Matches", "Fault"), rows, "words")
        yield section("Faults in the trees", "The matches went on.", listed)


def _name(results: Results, cell: Cell) -> str:
    return f"{cell.variant.label}, {results.study.arena_name(cell.arena)}, seed {cell.seed}"


def _findings(results: Results) -> Iterator[Html]:
    study = results.study
    yield _overview(results)
    yield from fit_sections(results)
    if rows := list(_effects(results)):
        note = "Each value against the setting's first, averaged over the tree's other variants."
        headings = ("Tree", "Setting", "Change", "Difference", "Share", "Seeds higher")
        yield section("What each setting does", note, table(headings, rows))
    if len(study.arenas) > 1:
        yield _arenas(results)
    if 2 < len(study.variants) <= _MOST_PAIRED:
        yield _pairs(results)
    yield _closeness(results)


def _overview(results: Results) -> Html:
    study = results.study
    base, rows = study.base, []
    has_families = any(map(results.behind_best, study.variants))
    for variant in study.variants:
        gap = results.gain(variant)
        mean, spread = figures.estimate(results.mean(variant)), number(results.spread(variant))
        texts = ("", figures.share(gap), figures.judgement(results, gap) or NOTHING)
        row = [variant.label, mean, spread, *(coloured(gap, study.sign, text) for text in texts)]
        behind = results.behind_best(variant)
        row += [
            figures.wins(gap),
            *[coloured(behind, study.sign, figures.share(behind))] * has_families,
        ]
        rows.append(row)
    headings = ["Variant", study.measure + figures.direction(study), "Spread", "Difference"]
    headings += ["Share", "Verdict", "Seeds higher", *["From its tree's best"] * has_families]
    note = (
        f"± is a {CONFIDENCE:.0%} interval across seeds, and each pale dot is one seed. Differences"
        f" from {base.label} are paired by seed, and coloured where the interval leaves out zero."
        " Spread is the standard deviation from seed to seed within a level."
    )
    plot = plots.picture(plots.overview(results), "The means and differences in the table below")
    return section("Overall", note, plot, table(headings, rows))


def _effects(results: Results) -> Iterator[Sequence[str]]:
    """What each value of a setting does against its first value, over the rest of a family."""
    groups: dict[tuple[str, str], dict[str, list[Variant]]] = defaultdict(lambda: defaultdict(list))
    for variant in results.study.variants:
        for setting, value in variant.varied.items():
            groups[variant.family, setting][value].append(variant)
    for (family, setting), by_value in groups.items():
        base, *others = by_value
        for value in others:
            gap = results.difference(by_value[value], by_value[base])
            gains = (coloured(gap, results.study.sign, text) for text in ("", figures.share(gap)))
            yield family, setting, f"{base} → {value}", *gains, figures.wins(gap)


def _arenas(results: Results) -> Html:
    study = results.study
    base, *others = study.variants
    headings = ["Variant", *map(study.arena_name, study.arenas)]
    means = [
        [each.label, *(figures.estimate(results.mean(each, arena=at)) for at in study.arenas)]
        for each in study.variants
    ]
    gaps = [
        [each.label, *(coloured(results.gain(each, at), study.sign) for at in study.arenas)]
        for each in others
    ]
    parts = [table(headings, means)]
    if len(study.arenas) * len(study.variants) <= _MOST_ROWS_PLOTTED:
        parts.insert(0, plots.picture(plots.by_arena(results), "The means in the table below"))
    if gaps:
        parts += [tag("h3", f"Paired difference from {base.label}"), table(headings, gaps)]
    return section("By level", f"Mean {study.measure}. Each plot has its own scale.", *parts)


def _pairs(results: Results) -> Html:
    variants, sign, rows = results.study.variants, results.study.sign, []
    for index, ours in enumerate(variants, 1):
        gaps = [None if ours is each else results.difference([ours], [each]) for each in variants]
        cells = (coloured(gap, sign, _brief(gap)) if gap else "" for gap in gaps)
        rows.append([f"{index}. {ours.label}", *cells])
    note = (
        "The row minus the column, paired by seed; point at one for its interval. Among many"
        " pairs, about one in twenty that do not differ will be coloured by chance."
    )
    headings = ["Variant", *(str(index + 1) for index in range(len(variants)))]
    return section("Every pair", note, table(headings, rows, "grid"))


def _brief(gap: Difference) -> str:
    return "tied" if gap.cut_short else figures.middle(gap)


def _closeness(results: Results) -> Html:
    variants = results.study.variants

    def mean(variant: Variant, measure: str) -> str:
        found = results.mean(variant, measure)
        if found is None:
            return NOTHING
        return f"{found.mean:.2f}" if measure in OVERLAPS else number(found.mean)

    headings = ["Variant", "Actions", "Work", "Places", *_COSTS.values()]
    rows = ([each.label, *(mean(each, name) for name in (*OVERLAPS, *_COSTS))] for each in variants)
    note = (
        "The first three are how much of the companions' mix is the player's too, from 0 to 1: of"
        " all actions, of those whose place is learned, and of the places of those. Times are CPU"
        " time for one training, one answer of a classifier, and a whole match."
    )
    mixes = {f"The player, beside {variants[0].label}": results.mix(variants[0], "player_actions")}
    mixes |= {each.label: results.mix(each, "companion_actions") for each in variants}
    actions = sorted({action for mix in mixes.values() for action in mix})
    shares = (
        [name, *(f"{mix[action]:.0%}" if action in mix else "" for action in actions)]
        for name, mix in mixes.items()
    )
    mix = table(["Who", *(action.replace("_", " ") for action in actions)], shares, "grid")
    details = tag("details", tag("summary", "The mix of actions"), mix)
    return section("Closeness to the player, and cost", note, table(headings, rows), details)


def _matches(results: Results) -> Html:
    study = results.study
    rows: dict[Variant, list[Sequence[str]]] = {variant: [] for variant in study.variants}
    for cell, result in results.by_cell.items():
        facts = (str(cell.seed), result.get("outcome", "failed"))
        facts += (number(results.value(cell, study.measure)), result.get("digest", NOTHING))
        command = tag("code", study.jobs[cell].command)
        rows[cell.variant].append((study.arena_name(cell.arena), *facts, command))
    headings = ("Level", "Seed", "Outcome", study.measure, "Digest", "Command")
    lists = (
        tag(
            "details",
            tag("summary", f"{variant.label}: {counted(len(listed), 'row')}"),
            table(headings, sorted(listed, key=lambda row: row[0]), "matches"),
        )
        for variant, listed in rows.items()
    )
    note = (
        "Run a command from the folder in which the study was run, and it gives the same digest."
        " Add --trace FILE to look into the match."
    )
    return section("Every match", note, *lists)
