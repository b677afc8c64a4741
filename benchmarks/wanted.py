"""How much of a builder's work a helper saves, with a network fitted on other builders.

python benchmarks/wanted.py blocks.csv           # each fifth of the episodes held out in turn
python benchmarks/wanted.py blocks.csv --write   # fit on all, and rewrite the shipped networks
"""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neural_network import MLPClassifier
from tables import Options, Rows, table
from wanted_drills import Cell, plan

from pardner.learners import History, Placer, PlacerSettings, read_csv
from pardner.learners.places.next_place import map_of
from pardner.learners.places.shapes.network import PER, Network, file_for
from pardner.learners.places.shapes.wishes import Wishes
from pardner.learners.places.survey import in_space
from pardner.learners.places.work_saved import Help, help_given, work_saved
from pardner.learners.scoring import episodes_of

FOLDS, DRILLS = 5, {2: 7500, 3: 300}
DRILL_WEIGHT = {2: 1.0, 3: 0.3}
MEMBERS, UNITS, DECAY, EPOCHS = {2: 2, 3: 3}, {2: 56, 3: 24}, {2: 0.005, 3: 0.15}, 14
NEAR, FAR = 120, 40  # how many cells beside the work, and elsewhere, are looked at in a state
CREDIT = (
    "Written by benchmarks/wanted.py. Fitted on the scripted builders of wanted_drills.py, and on "
    "108 turns of people building, from the IGLU data set of Mohanty et al. (2022), Microsoft "
    "(MIT licence)."
)
# Cues, whether each cell is in the finished work, and how many cells each stands for.
Examples = tuple[np.ndarray, np.ndarray, np.ndarray]


class Rehearsal:
    """One builder with a helper beside them. It keeps a sample of what the helper saw."""

    def __init__(
        self, cells: Sequence[Cell], helper: Network | None, seed: int, box: np.ndarray | None
    ) -> None:
        self._cells, self._helper, self._box = cells, helper, box
        self._plan = in_space(cells, len(cells[0]))
        self._chance, self._draws = Random(seed), np.random.default_rng(seed)
        self._wishes, self._bold = Wishes(), self._chance.uniform(0.3, 0.6)
        self.examples: list[Examples] = []

    def run(self, may_leave: bool) -> list[Examples]:
        """After a builder has left, the helper goes on alone for as long as it is right."""
        wishes, chance, cells = self._wishes, self._chance, self._cells
        leaves = int(len(cells) * chance.uniform(0.3, 1)) if may_leave else len(cells)
        turns = chance.choice([0, 1]) if may_leave else 1
        for number, cell in enumerate(cells[: leaves + 1]):
            if all(mark.place != cell for mark in wishes.marks):
                wishes.saw("lay", cell, number)
                if (best := self._look(0.3 if may_leave else 0.7)) and turns and number > 1:
                    self._lay(best)
        self._bold = 0.1
        for _ in range(14 * may_leave):
            if (best := self._look(0.6)) is None or best not in cells:
                break
            self._lay(best)
        return self.examples

    def _lay(self, cell: Cell) -> None:
        if cell in self._cells:
            self._wishes.add("lay", cell, None, 1.0)
        else:
            self._wishes.corrected("lay", cell)

    def _look(self, share_kept: float) -> Cell | None:
        shape, draws, count = self._wishes.shape("lay"), self._draws, len(self._cells[0])
        laid = in_space([mark.place for mark in self._wishes.marks], count)
        unit = shape.unit
        reach = shape.figure.grid.reach * unit
        low, high = laid.min(axis=0) - reach, laid.max(axis=0) + reach
        axes = (np.arange(a, b + 0.5, max(1, round(unit))) for a, b in zip(low, high, strict=True))
        places = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)
        places = places[places[:, 2] >= 0] if self._box is None else self._box
        cells, counts = shape.cells(places)
        missed = in_space([at for _, at in self._wishes.misses], count)
        gaps = cdist(places, laid, "sqeuclidean").min(axis=1) / unit**2
        counts *= (gaps > 0) & (cdist(places, missed).min(axis=1, initial=1) > 0)
        is_wanted = cdist(places, self._plan, "sqeuclidean").min(axis=1) == 0
        is_near = gaps <= (4 if count == 2 else 2)
        odds = np.where(is_near, NEAR / (is_near.sum() + 1), FAR / ((~is_near).sum() + 1))
        is_offered = draws.random(len(places)) < odds
        seen = np.flatnonzero((is_offered | is_wanted) & (counts > 0.5))
        if not len(seen):
            return None
        figure, cells, labels = shape.figure, cells[seen], is_wanted[seen]
        cues = figure.cues(cells, figure.gaps(cells), figure.symmetries.images(cells))
        chances = self._helper.chances(cues) if self._helper else np.full(len(seen), 0.02)
        # Likely cells are kept most often, and weigh so much the less.
        kept = np.maximum((0.06 + 4 * chances).clip(0, 1), 0.4 * labels) * share_kept
        weights = share_kept / kept / np.where(labels, 1, odds[seen].clip(0, 1))
        is_kept = draws.random(len(seen)) < kept
        self.examples.append((cues.T[is_kept], labels[is_kept], weights[is_kept].clip(0, 200)))
        best = (chances * is_offered[seen]).argmax()
        return tuple(map(int, places[seen[best], :count])) if chances[best] > self._bold else None


def joined(examples: Iterable[Examples], weight: float = 1.0) -> Examples:
    cues, labels, weights = map(np.concatenate, zip(*examples, strict=True))
    return cues, labels, weights * weight


def drilled(dimensions: int, seeds: range, helper: Network | None) -> Examples:
    runs = (
        Rehearsal(plan(seed, dimensions), helper, seed, None).run(seed % 3 > 0) for seed in seeds
    )
    return joined(chain.from_iterable(runs), DRILL_WEIGHT[dimensions])


def watched(cells: Sequence[Cell], helper: Network, box: np.ndarray | None) -> list[Examples]:
    runs = (Rehearsal(cells, helper, seed, box).run(seed == 2) for seed in range(3))
    return list(chain.from_iterable(runs))


def fit(examples: Examples, dimensions: int) -> Network:
    """The mean of a few small networks, which is itself one."""
    cues, labels, weights = examples
    mean, spread = cues.mean(axis=0), cues.std(axis=0)
    scale = (spread > 0) / (spread + 0.1)
    scaled, weights = (cues - mean) * scale, (weights / weights.mean()).astype(np.float32)
    members = [
        _member(scaled, labels, weights, dimensions, seed) for seed in range(MEMBERS[dimensions])
    ]
    first, second, biases, bias = (np.concatenate(each) for each in zip(*members, strict=True))
    hidden = np.column_stack([first * scale, biases - first * scale @ mean])
    is_alive = abs(second) * abs(hidden).max(axis=1) > 0.005
    output = np.append(second[is_alive] / len(members), bias.mean())
    return Network(*(np.rint(each * PER).astype(np.float32) for each in (hidden[is_alive], output)))


def _member(
    cues: np.ndarray, labels: np.ndarray, weights: np.ndarray, dimensions: int, seed: int
) -> tuple[np.ndarray, ...]:
    """Its weights are averaged over the later epochs, to quieten them."""
    model = MLPClassifier(
        (UNITS[dimensions],),
        alpha=DECAY[dimensions],
        batch_size=512,
        random_state=np.random.RandomState(seed),
    )
    late = []
    for epoch in range(EPOCHS):
        model.partial_fit(cues, labels, classes=[False, True], sample_weight=weights)
        if 2 * epoch >= EPOCHS:
            late.append([each.copy() for each in (*model.coefs_, *model.intercepts_)])
    first, second, biases, bias = (np.mean(each, axis=0) for each in zip(*late, strict=True))
    return first.T, second[:, 0], biases, bias


def taught(dimensions: int, drills: int) -> tuple[Network, Examples]:
    """A first helper, which has seen only drills, and more drills with it at work."""
    helper = fit(
        drilled(dimensions, range(drills, drills + min(drills // 4, 600)), None), dimensions
    )
    return helper, drilled(dimensions, range(drills), helper)


def plans_in(log: History) -> list[list[Cell]]:
    places = (dict.fromkeys(row.place for row in episode) for episode in episodes_of(log))
    return [[tuple(map(int, place)) for place in each if place] for each in places]


def helped(log: History, network: Network, fold: slice) -> list[Help]:
    found = []
    for episode in episodes_of(log)[fold]:
        placer = Placer(History(), PlacerSettings(retrain_every=None), background=False)
        placer._wishes = Wishes(network)  # pyright: ignore[reportPrivateUsage]
        found.append(help_given(episode, map_of(log), placer))
    return found


def held_out(log: History, folds: int, drills: int) -> Rows:
    helper, drills_seen = taught(3, drills)
    people = [joined(watched(cells, helper, in_space(map_of(log), 3))) for cells in plans_in(log)]
    helps: list[Help] = []
    for fold in range(folds):
        others = [own for index, own in enumerate(people) if index % folds != fold]
        helps += helped(log, fit(joined([drills_seen, *others]), 3), slice(fold, None, folds))
    yield from summary(helps)


def summary(helps: Sequence[Help]) -> Rows:
    yield "Measure", "Share"
    for name, share in work_saved(helps).items():
        yield name.capitalize(), f"{share:.3f}"
    right, wrong = (np.concatenate(each) for each in list(zip(*helps, strict=True))[1:])
    for low in (0.5, 0.7, 0.9):
        hits, misses = (((each >= low) & (each < low + 0.2)).sum() for each in (right, wrong))
        label = f"Wanted, of the {hits + misses} laid at {low} to {min(low + 0.2, 1):.1f}"
        yield label, f"{hits / max(1, hits + misses):.3f}"


def write(log: History, dimensions: int) -> None:
    helper, drills = taught(dimensions, DRILLS[dimensions])
    plans, box = plans_in(log), in_space(map_of(log), 3)
    if dimensions == 2:  # what each person's work looks like from above
        plans, box = [list(dict.fromkeys(cell[:2] for cell in cells)) for cells in plans], None
    people = (watched(cells, helper, box) for cells in plans if len(cells) > 3)
    save(fit(joined([drills, *chain.from_iterable(people)]), dimensions), dimensions)


def save(network: Network, dimensions: int) -> None:
    weights = {name: each.astype(int).tolist() for name, each in network._asdict().items()}
    text = json.dumps({"about": CREDIT, **weights}, separators=(",", ":"))
    file_for(dimensions).write_text(text.replace("],", "],\n") + "\n", encoding="utf-8")


@table
def blocks(given: Options) -> Rows:
    folder = os.environ.get("PARDNER_LOGS") or sys.exit("set PARDNER_LOGS to the logs' folder")
    log = read_csv(Path(folder, "blocks.csv"))
    yield from held_out(log, given.size(FOLDS, 2), given.size(DRILLS[3], 4))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="a CSV log in which each place is used once")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    log = read_csv(options.log)
    if options.write:
        for dimensions in DRILLS:
            write(log, dimensions)
    else:
        for row in held_out(log, FOLDS, DRILLS[3]):
            print(*row, sep="\t")


if __name__ == "__main__":
    main()
