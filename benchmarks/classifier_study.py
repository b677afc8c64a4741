"""The classifier study. Matches are saved in classifiers-results/, and played only once."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

from tables import Options, Rows, table

from pardner.studio.study import figures
from pardner.studio.study.closeness import overlap
from pardner.studio.study.measures import OVERLAPS
from pardner.studio.study.planning import plan_study
from pardner.studio.study.results import Estimate, Results
from pardner.studio.study.running import Runner
from pardner.studio.study.study import Arena, Cell, Variant

ROOT = Path(__file__).parents[1]
CLASSIFIERS = ("knn", "tree", "bayes", "forest")
DROPPED = "habits.drop_features"

Groups = dict[str, list[Variant]]


@functools.cache
def played(given: Options, name: str) -> Results:
    study = plan_study(ROOT / "studies" / f"{name}.yaml")
    seeds = given.seeds(len(study.seeds), tiny=2, first=study.seeds[0])
    arenas = given.size(study.arenas, study.arenas[:2])
    variants = [
        dataclasses.replace(each, jobs={arena: each.jobs[arena] for arena in arenas})
        for each in study.variants
    ]
    with Runner(Path("classifiers-results"), given.jobs, None, again=False) as runner:
        return runner.run(dataclasses.replace(study, variants=variants, seeds=seeds))


def grouped(given: Options) -> tuple[Results, Groups]:
    results = played(given, "classifiers")
    groups = {name: named(results, name) for name in ("idle", "random")}
    groups |= {name: having(results, name) for name in CLASSIFIERS}
    groups |= {"auto": named(results, "mimic (auto)"), "companion": named(results, "companion")}
    return results, groups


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


@table
def survival(given: Options) -> Rows:
    results, groups = grouped(given)
    yield ("Level", *(f"`{name}`" for name in groups))
    for arena in results.study.arenas:
        means = (mean(results, group, arena=arena).mean for group in groups.values())
        yield (f"`{arena.level}`", *(f"{each:.0f}" for each in means))
    yield ("All", *(figures.estimate(mean(results, group)) for group in groups.values()))


@table
def steadiness(given: Options) -> Rows:
    results, groups = grouped(given)
    yield ("Classifier", "Against `forest`", "Against `idle`", "Spread", "Worst level", "Lost")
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
        yield (
            f"`{name}`",
            "" if name == "forest" else gap(results, group, groups["forest"]),
            gap(results, group, [idle]),
            f"{fmean(stdev(each) / fmean(each) for each in samples):.1%}",
            f"{worst:+.0%}",
            f"{fmean(lost):.0%}",
        )


@table
def feature_selection(given: Options) -> Rows:
    results = played(given, "features")
    drops = list(dict.fromkeys(each.varied[DROPPED] for each in named(results, "mimic")))
    yield (
        "Classifier",
        "Dropped",
        "Survival",
        "Change",
        "Training (ms)",
        "Decision (µs)",
        "Actions",
    )
    for name in (*CLASSIFIERS, "all four"):
        members = having(results, name) or named(results, "mimic")
        by_drop = [[each for each in members if each in having(results, drop)] for drop in drops]
        for drop, group in zip(drops, by_drop, strict=True):
            is_first = group is by_drop[0]
            yield (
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


@table
def closeness(given: Options) -> Rows:
    results, groups = grouped(given)
    yield (
        "Tree",
        "Actions",
        "Work",
        "Places",
        "Own player's lead",
        "Training (ms)",
        "Decision (µs)",
    )
    for name, group in list(groups.items())[1:]:
        costs = (mean(results, group, each) for each in ("training_ms", "decision_us"))
        lead = lead_of_own_player(results, group)
        yield (
            f"`{name}`",
            *(f"{mean(results, group, each).mean:.2f}" for each in OVERLAPS),
            f"{lead.mean:+.3f} ± {lead.margin:.3f}",
            *(figures.number(each and each.mean) for each in costs),
        )


@table
def companion(given: Options) -> Rows:
    results, groups = grouped(given)
    best = max(named(results, "mimic"), key=lambda each: results.mean(each).mean)
    yield (
        "Level",
        f"Against `{best.varied['habits.classifier']}`",
        "Against that level's best",
        "`idle`'s digests",
    )
    for arena in results.study.arenas:
        local = max(named(results, "mimic"), key=lambda each: results.mean(each, arena=arena).mean)
        gaps = (
            results.difference(groups["companion"], [each], arena=arena) for each in (best, local)
        )
        cells = (Cell(groups["idle"][0], arena, seed) for seed in results.study.seeds)
        digests = "".join(results.finished[cell]["digest"] for cell in cells)
        shown = (f"{figures.estimate(each)} ({figures.share(each)})" for each in gaps)
        yield (f"`{arena.level}`", *shown, hashlib.sha256(digests.encode()).hexdigest()[:8])
    yield ("All", gap(results, groups["companion"], [best]), "", "")


@table
def confidence(given: Options) -> Rows:
    results = played(given, "confidence")
    yield ("Classifier", "With the bar", "Without", "Change", "Without, against `forest`")
    forest = having(results, "forest")[1]
    for name in (*CLASSIFIERS, "auto"):
        barred, free = having(results, name)
        means = (figures.estimate(results.mean(each)) for each in (barred, free))
        behind = "" if free is forest else gap(results, [free], [forest])
        yield (f"`{name}`", *means, gap(results, [free], [barred]), behind)
