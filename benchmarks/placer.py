"""How well the placer guesses where people build, with a prior fitted on other builders.

python benchmarks/placer.py blocks.csv                 # cross-validated, beside the baselines
python benchmarks/placer.py blocks.csv --write-prior   # fit on all, and rewrite the prior
"""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import stdev

import numpy as np
from placer_drills import drill
from tables import Options, Rows, table

from pardner.learners import Demonstration, History, Placer, read_csv
from pardner.learners.places import prior as shipped
from pardner.learners.places.cues import CUES
from pardner.learners.places.judge import Judge
from pardner.learners.places.next_place import GUESSERS, map_of, mean_hits, next_place_hits
from pardner.learners.places.weights import Choices, Lesson, Weights, minimised
from pardner.learners.scoring import episodes_of

FOLDS, DRILLS, SPREAD = 5, 60, 1.0
DRILL_WEIGHT = 0.5
# Set by design. Neither source says where the player stood or has companions, and a clear row of
# four must be continued, or its holes filled, whatever else is on the map.
ASSUMED = {"near_player": 1.0, "line_handed_on": 4.0, "steps_handed_on": 4.0, "clear_line": 2.5}
ASSUMED |= {"hole_in_row": 7.0, "end_of_broken_row": 3.0}


def lessons_of(episode: Iterable[Demonstration], dimensions: int) -> list[Lesson]:
    judge = Judge(dimensions)
    for row in episode:
        judge.saw(row)
    return [lesson for own in judge.lessons.values() for lesson in list(own)[1:]]


def taught_by(log: History, drills: int) -> tuple[list[list[Lesson]], list[list[Lesson]]]:
    """The lessons of each of the log's episodes, and of each drill."""
    dimensions = len(map_of(log)[0])
    people = [lessons_of(episode, dimensions) for episode in episodes_of(log)]
    return people, [lessons_of(drill(seed), 2) for seed in range(drills)]


def fit_prior(people: Sequence[list[Lesson]], drills: Sequence[list[Lesson]]) -> Weights:
    groups = ((chain(*people), 1.0), (chain(*drills), DRILL_WEIGHT))
    choices = Choices([(each.imagined, each.offsets, by) for group, by in groups for each in group])
    start = np.array([ASSUMED.get(cue, 0.0) for cue in CUES])
    spread = SPREAD * (start == 0)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = choices.loss(start + flat * spread)
        return value, gradient * spread

    values = (start + minimised(loss, len(CUES), tolerance=1e-6) * spread).round(2)
    return Weights(values, round(float(np.median(choices.rows[choices.firsts] @ values)), 2))


def write_prior(prior: Weights) -> None:
    lines = [
        f'    "{cue}": {value + 0:.2f},' for cue, value in zip(CUES, prior.values, strict=True)
    ]
    head = [f'"""{shipped.__doc__}"""', "", f"TYPICAL = {prior.typical}", "WEIGHTS = {"]
    Path(shipped.__file__).write_text("\n".join([*head, *lines, "}", ""]), encoding="utf-8")


def placer_with(prior: Weights) -> Placer:
    placer = Placer(History(), background=False)
    placer._new_judge = partial(Judge, prior=prior)  # pyright: ignore[reportPrivateUsage]
    return placer


def held_out(log: History, folds: int = FOLDS, drill_count: int = DRILLS) -> Rows:
    episodes, places = episodes_of(log), map_of(log)
    people, drills = taught_by(log, drill_count)
    scores = []
    for fold in range(folds):
        others = [own for index, own in enumerate(people) if index % folds != fold]
        prior = fit_prior(others, drills)
        for episode in episodes[fold::folds]:
            scores.append(next_place_hits(episode, places, once=True, placer=placer_with(prior)))
    yield "Guess", "Top-1, with its standard error", "Top-3"
    for name in GUESSERS:
        hits = [each[name] for each in scores if each]
        top1, top3 = mean_hits(hits)
        error = stdev(each.top1 for each in hits) / len(hits) ** 0.5
        yield f"`{name}`", f"{top1:.3f} ± {error:.3f}", f"{top3:.3f}"


@table
def blocks(given: Options) -> Rows:
    folder = os.environ.get("PARDNER_LOGS") or sys.exit("set PARDNER_LOGS to the logs' folder")
    log = read_csv(Path(folder, "blocks.csv"))
    yield from held_out(log, given.size(FOLDS, 2), given.size(DRILLS, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="a CSV log in which each place is used once")
    parser.add_argument("--write-prior", action="store_true")
    options = parser.parse_args()
    log = read_csv(options.log)
    if options.write_prior:
        write_prior(fit_prior(*taught_by(log, DRILLS)))
    else:
        for row in held_out(log):
            print(*row, sep="\t")


if __name__ == "__main__":
    main()
