"""Scores each learner on logs of real players: the CSV files in the folder `$PARDNER_LOGS`."""

import os
import re
import sys
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls
from tables import Options, Rows, table

from pardner.learners import CLASSIFIERS, ClassifierSettings, read_csv
from pardner.learners.classifiers.auto.blend import Auto
from pardner.learners.classifiers.auto.weights import Stack
from pardner.learners.classifiers.confidence import Calibration
from pardner.learners.classifiers.fitted import best_first
from pardner.learners.scoring import (
    BASELINES,
    WARM_UP,
    Episode,
    Guess,
    answers,
    calibration_error,
    episodes_of,
    guesses,
)

LOGS = ("Overcooked", "Hanabi")
FOLDS = 5
CROSS_VALIDATED = "`auto`, cross-validated"


class Step(NamedTuple):
    """What `auto` guessed before one action, and what each model in its blend did."""

    guess: Guess
    shares: np.ndarray
    actions: tuple[str, ...]
    action: str


def steps_of(episode: Episode) -> list[Step]:
    found = zip(episode[WARM_UP:], answers(episode, ClassifierSettings(), 0, None), strict=False)
    return [
        Step(
            Guess.of(each.choices, row.action), each._seen.guesses, each._model.actions, row.action
        )
        for row, each in found
    ]


def best_start(episodes: list[list[Step]]) -> list[float]:
    """The mixture with the least squared error."""
    steps = [step for episode in episodes for step in episode]
    shares = np.hstack([step.shares for step in steps]).T
    did = np.array([each == step.action for step in steps for each in step.actions], dtype=float)
    return (nnls(shares, did)[0] + 0.01).tolist()


def blended(steps: list[Step], start: list[float]) -> list[Guess]:
    stack, calibration, made = Stack(start), Calibration(Auto.EXPECTED), []
    for examples, (_, shares, actions, action) in enumerate(steps, WARM_UP):
        choices = best_first(actions, stack.weights.dot(shares).tolist())
        made.append(Guess.of(calibration.honest(choices, examples), action))
        calibration.learn(choices, action)
        if action in actions:
            stack.learn(shares, actions.index(action))
    return made


def scored(episodes: list[Episode]) -> dict[str, list[list[Guess]]]:
    """The first number in an episode's name tells who played."""
    players = [int(re.findall(r"\d+", episode[0].episode)[0]) for episode in episodes]
    folds = [sorted(set(players)).index(player) % FOLDS for player in players]
    steps = list(map(steps_of, episodes))
    starts = {
        fold: best_start([own for own, at in zip(steps, folds, strict=True) if at != fold])
        for fold in set(folds)
    }
    found = {
        "`auto`": [[step.guess for step in own] for own in steps],
        CROSS_VALIDATED: [blended(own, starts[at]) for own, at in zip(steps, folds, strict=True)],
    }
    for learner in (*CLASSIFIERS[1:], *BASELINES):
        found[f"`{learner}`"] = [guesses(episode, learner) for episode in episodes]
    return found


@table
def first_guesses(given: Options) -> Rows:
    folder = os.environ.get("PARDNER_LOGS") or sys.exit("set PARDNER_LOGS to the logs' folder")
    headings, rows = ["Learner"], {}
    for name in LOGS:
        log = read_csv(Path(folder, f"{name.lower()}.csv"))
        episodes = episodes_of(log)
        size = f"{len(episodes)} episodes, {len(log):,} actions"
        headings += [f"{name}: {size}", "Calibration error"]
        episodes = given.size(episodes, [episode[: WARM_UP + 2] for episode in episodes[:3]])
        for learner, made in scored(episodes).items():
            right = fmean(fmean(guess.position == 0 for guess in own) for own in made)
            error = calibration_error([guess for own in made for guess in own])
            rows.setdefault(learner, [learner]).extend([f"{right:.1%}", f"{error:.3f}"])
    yield headings
    yield from rows.values()
