"""Scores learners on recorded play, by the same code that a game runs.

Each episode starts from an empty history. From its eleventh action on, each action is predicted
before it is seen, and models are fitted again every ten actions.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from .classifiers.fitting import Plugins
from .classifiers.model import Choice, Ranking
from .classifiers.trainer import Trainer
from .data.history import Demonstration, History
from .errors import LearningError
from .ngrams import NGrams
from .settings import ClassifierSettings, NGramSettings

WARM_UP = 10
BANDS = 10
BASELINES = ("bigram", "commonest")

Episode = Sequence[Demonstration]


class Guess(NamedTuple):
    """Where a learner ranked what the player then did, 0 for first and None for nowhere, and how
    sure it was of its first choice.
    """

    position: int | None
    confidence: float

    @classmethod
    def of(cls, choices: Sequence[Choice], action: str) -> "Guess":
        ranked = [each for each, _ in choices]
        return cls(ranked.index(action) if action in ranked else None, choices[0][1])


def episodes_of(log: History) -> list[Episode]:
    episodes: dict[str, list[Demonstration]] = {}
    for row in log:
        episodes.setdefault(row.episode, []).append(row)
    return list(episodes.values())


def guesses(
    episode: Episode, learner: str, seed: int = 0, plugins: Plugins | None = None
) -> list[Guess]:
    """One for each action after the warm-up."""
    if learner in BASELINES:
        rankings = _counted(episode, learner == "bigram")
    else:
        rankings = (
            each.choices for each in answers(episode, ClassifierSettings(learner), seed, plugins)
        )
    pairs = zip(episode[WARM_UP:], rankings, strict=False)
    return [Guess.of(choices, row.action) for row, choices in pairs]


def calibration_error(made: Sequence[Guess]) -> float:
    """The gap between confidence and the share of first guesses that were right, in ten equal bands
    of confidence, averaged over the guesses.
    """
    gaps = [0.0] * BANDS
    for position, confidence in made:
        gaps[min(int(confidence * BANDS), BANDS - 1)] += confidence - (position == 0)
    return fsum(map(abs, gaps)) / len(made)


def feature_gains(log: History) -> dict[str, float]:
    """The information gain in bits of each feature that varies, over the whole log."""
    from .data.table import tabulate

    return tabulate(log.snapshot()).select(0).gains


def answers(
    episode: Episode, settings: ClassifierSettings, seed: int, plugins: Plugins | None
) -> Iterator[Ranking]:
    """A classifier's answer before each action after the warm-up."""
    history = History()
    trainer = Trainer(history, settings, seed=seed, plugins=plugins, background=False)
    for tick, row in enumerate(episode):
        state = row.state.unpack()
        training = trainer.advance(tick)
        if training is not None and training.error is not None:
            raise LearningError(training.error)
        if tick >= WARM_UP:
            yield trainer.model.rank(state, history.previous)
        trainer.saw(history.record(state, row.action), tick)


def _counted(episode: Episode, by_previous: bool) -> Iterator[list[Choice]]:
    """Actions by how often they followed the last one, if asked, then by how common they are."""
    history, bigrams = History(limit=None), NGrams(NGramSettings((2,)))
    for index, row in enumerate(episode):
        if index >= WARM_UP:
            totals = history.counts()
            after = bigrams.predict(history.previous).counts if by_previous else {}
            ranked = sorted(totals, key=lambda action: (-after.get(action, 0), -totals[action]))
            counts = Counter(after or totals)
            yield [(action, counts[action] / counts.total()) for action in ranked]
        bigrams.saw(history.record({}, row.action))
