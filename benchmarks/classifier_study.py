"""The classifier study. Matches are saved in classifiers-results/, and played only once."""

from __future__ import annotations

import dataclasses
from pathlib import Path

from tables import Options, Rows, table

from pardner.studio.study import figures
from pardner.studio.study.planning import plan_study
from pardner.studio.study.results import Results
from pardner.studio.study.running import Runner

STUDY = Path(__file__).parents[1] / "studies" / "classifiers.yaml"


def played(given: Options) -> Results:
    study = plan_study(STUDY)
    seeds = given.seeds(len(study.seeds), tiny=2, first=study.seeds[0])
    arenas = given.size(study.arenas, study.arenas[:1])
    variants = [
        dataclasses.replace(each, jobs={arena: each.jobs[arena] for arena in arenas})
        for each in study.variants
    ]
    with Runner(Path("classifiers-results"), given.jobs, None, again=False) as runner:
        return runner.run(dataclasses.replace(study, variants=variants, seeds=seeds))


@table
def survival(given: Options) -> Rows:
    results = played(given)
    best = max(results.study.variants, key=lambda each: results.mean(each).mean)
    yield "Classifier", "Survival", "Against the best", "Work overlap"
    for variant in results.study.variants:
        gap = results.difference([variant], [best])
        is_mimic = variant.family == "mimic"
        yield (
            f"`{variant.varied['habits.classifier']}`" if is_mimic else "None: `towers/idle`",
            figures.estimate(results.mean(variant)),
            "" if variant is best else f"{figures.estimate(gap)} ({figures.share(gap)})",
            f"{results.mean(variant, 'work_overlap').mean:.2f}" if is_mimic else "",
        )
