"""The tables and plot of docs/classifier-study.md. It plays only the matches that are not saved."""

from __future__ import annotations

import argparse
import hashlib
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

from tables import heading, row

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.studio.study import figures, plots
from pardner.studio.study.closeness import overlap
from pardner.studio.study.planning import plan_study
from pardner.studio.study.results import OVERLAPS, Estimate, Results
from pardner.studio.study.running import Runner
from pardner.studio.study.study import Arena, Cell, Variant

ROOT = Path(__file__).parents[1]
CLASSIFIERS = ("knn", "tree", "bayes", "forest")
DROPPED = "habits.drop_features"

Groups = dict[str, list[Variant]]


def having(results: Results, value: str) -> list[Variant]:
    return [each for each in results.study.variants if value in each.varied.values()]


def named(results: Results, family: str) -> list[Variant]:
    return [each for each in results.study.variants if each.family == family]


def mean(
    results: Results, group: Sequence[Variant], measure: str = "", arena: Arena | None = None
) -> Estimate:
    return Estimate.of(list(results.by_seed(group, measure, arena).values()))


def gap(results: Results, these: Sequence[Variant], those: Sequence[Variant]) -> str:
    found = results.difference(these, those)
    return f"{figures.estimate(found)} ({figures.share(found)})"


def survival(results: Results, groups: Groups) -> None:
    heading("Level", *(f"`{name}`" for name in groups))
    for arena in results.study.arenas:
        means = (mean(results, group, arena=arena).mean for group in groups.values())
        row(f"`{arena.level}`", *(f"{each:.0f}" for each in means))
    row("All", *(figures.estimate(mean(results, group)) for group in groups.values()))


def steadiness(results: Results, groups: Groups) -> None:
    heading("Classifier", "Against `forest`", "Against `idle`", "Spread", "Worst level", "Lost")
    (idle,) = groups["idle"]
    for name in (*CLASSIFIERS, "auto"):
        group, arenas = groups[name], results.study.arenas
        samples = [results.by_seed([each], arena=at).values() for each in group for at in arenas]
        worst = min(results.difference(group, [idle], arena=at).share for at in arenas)
        lost = [
            result["score"] < results.value(Cell(idle, cell.arena, cell.seed), "score")
            for cell, result in results.finished.items()
            if cell.variant in group
        ]
        row(
            f"`{name}`",
            "" if name == "forest" else gap(results, group, groups["forest"]),
            gap(results, group, [idle]),
            f"{fmean(stdev(each) / fmean(each) for each in samples):.1%}",
            f"{worst:+.0%}",
            f"{fmean(lost):.0%}",
        )


def varying_features(results: Results) -> None:
    """On the first seed, how many features the last companion's model keeps if none is dropped."""
    heading("Level", "Demonstrations", "Features that vary")
    tree = load("towers/mimic")
    settings = {DROPPED: "0%", "habits.retrain_every": "never", "habits.classifier": "knn"}
    for arena in results.study.arenas:
        setup = Setup(tree, arena.level, seed=results.study.seeds[0], variables=settings)
        with Match(setup, headless=True) as match:
            model = match.run().inspection.agents[-1].learners["habits"].model
        row(f"`{arena.level}`", model.examples, f"{len(model.gains)} of {len(tree.game.features)}")


def feature_selection(results: Results) -> None:
    drops = list(dict.fromkeys(each.varied[DROPPED] for each in named(results, "mimic")))
    heading(
        "Classifier", "Dropped", "Survival", "Change", "Training (ms)", "Decision (µs)", "Actions"
    )
    for name in (*CLASSIFIERS, "all four"):
        members = having(results, name) or named(results, "mimic")
        by_drop = [[each for each in members if each in having(results, drop)] for drop in drops]
        for drop, group in zip(drops, by_drop, strict=True):
            is_first = group is by_drop[0]
            row(
                name * is_first,
                drop,
                f"{mean(results, group).mean:.0f}",
                "" if is_first else figures.estimate(results.difference(group, by_drop[0])),
                figures.estimate(mean(results, group, "training_ms")),
                figures.estimate(mean(results, group, "decision_us")),
                f"{mean(results, group, 'action_overlap').mean:.2f}",
            )


def lead_of_own_player(results: Results, group: Sequence[Variant]) -> Estimate:
    """Overlap with its own player, less the mean with the other levels' players on that seed."""
    arenas, leads = results.study.arenas, {}
    for cell, result in results.finished.items():
        if cell.variant in group and result["action_overlap"] is not None:
            others = (
                results.finished[cell._replace(arena=at)] for at in arenas if at != cell.arena
            )
            mix = result["companion_actions"]
            foreign = fmean(overlap(mix, other["player_actions"]) for other in others)
            leads.setdefault(cell.seed, []).append(result["action_overlap"] - foreign)
    return Estimate.of([fmean(each) for each in leads.values()])


def closeness(results: Results, groups: Groups) -> None:
    heading(
        "Tree", "Actions", "Work", "Places", "Own player's lead", "Training (ms)", "Decision (µs)"
    )
    for name, group in list(groups.items())[1:]:
        costs = (mean(results, group, each) for each in ("training_ms", "decision_us"))
        lead = lead_of_own_player(results, group)
        row(
            f"`{name}`",
            *(f"{mean(results, group, each).mean:.2f}" for each in OVERLAPS),
            f"{lead.mean:+.3f} ± {lead.margin:.3f}",
            *(figures.number(each and each.mean) for each in costs),
        )


def companion(results: Results, groups: Groups) -> None:
    best = max(named(results, "mimic"), key=lambda each: results.mean(each).mean)
    heading("Level", f"Against {best.label}", "Against that level's best", "`idle`'s digests")
    for arena in results.study.arenas:
        local = max(named(results, "mimic"), key=lambda each: results.mean(each, arena=arena).mean)
        gaps = (
            results.difference(groups["companion"], [each], arena=arena) for each in (best, local)
        )
        cells = (Cell(groups["idle"][0], arena, seed) for seed in results.study.seeds)
        digests = "".join(results.finished[cell]["digest"] for cell in cells)
        shown = (f"{figures.estimate(each)} ({figures.share(each)})" for each in gaps)
        row(f"`{arena.level}`", *shown, hashlib.sha256(digests.encode()).hexdigest()[:8])
    row("All", gap(results, groups["companion"], [best]), "", "")


def confidence(results: Results) -> None:
    heading("Classifier", "With the bar", "Without", "Change", "Without, against `forest`")
    forest = having(results, "forest")[1]
    for name in (*CLASSIFIERS, "auto"):
        barred, free = having(results, name)
        means = (figures.estimate(results.mean(each)) for each in (barred, free))
        behind = "" if free is forest else gap(results, [free], [forest])
        row(f"`{name}`", *means, gap(results, [free], [barred]), behind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("classifiers-results"))
    parser.add_argument("--jobs", type=int, help="how many processes")
    parser.add_argument("--plot", type=Path, help="where to save the plot")
    given = parser.parse_args()
    with Runner(given.out, given.jobs, None, again=False) as runner:
        results = runner.run(plan_study(ROOT / "studies" / "classifiers.yaml"))
        groups = {name: named(results, name) for name in ("idle", "random")}
        groups |= {name: having(results, name) for name in CLASSIFIERS}
        groups |= {"auto": named(results, "mimic (auto)"), "companion": named(results, "companion")}
        for table in (survival, steadiness, closeness, companion):
            table(results, groups)
        if given.plot:
            plots.overview(results).savefig(given.plot, dpi=110)
        feature_selection(results)
        varying_features(results)
        feature_selection(runner.run(plan_study(ROOT / "studies" / "features.yaml")))
        confidence(runner.run(plan_study(ROOT / "studies" / "confidence.yaml")))


if __name__ == "__main__":
    main()
