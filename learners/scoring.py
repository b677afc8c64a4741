"""Scores learners on recorded play, by the same code that a game runs.

Each episode starts from an empty history. From its eleventh action on, each action is predicted
before it is seen, and models are fitted again every ten actions.
"""

from collections.abc import Iterator, Sequence

from .classifiers.fitting import Plugins
from .classifiers.trainer import Trainer
from .data.history import Demonstration, History
from .errors import LearningError
from .ngrams import NGrams
from .settings import ClassifierSettings, NGramSettings

WARM_UP = 10
BASELINES = ("bigram", "commonest")

Episode = Sequence[Demonstration]


def episodes_of(log: History) -> list[Episode]:
    episodes: dict[str, list[Demonstration]] = {}
    for row in log:
        episodes.setdefault(row.episode, []).append(row)
    return list(episodes.values())


def positions(
    episode: Episode, learner: str, seed: int = 0, plugins: Plugins | None = None
) -> list[int | None]:
    """Where the learner ranked each action after the warm-up: 0 for first, None for nowhere."""
    if learner in BASELINES:
        rankings = _counted(episode, learner == "bigram")
    else:
        rankings = _learned(episode, ClassifierSettings(learner), seed, plugins)
    return [
        ranked.index(row.action) if row.action in ranked else None
        for row, ranked in zip(episode[WARM_UP:], rankings, strict=False)
    ]


def feature_gains(log: History) -> dict[str, float]:
    """The information gain in bits of each feature that varies, over the whole log."""
    from .data.table import tabulate

    return tabulate(log.snapshot()).select(0).gains


def _learned(
    episode: Episode, settings: ClassifierSettings, seed: int, plugins: Plugins | None
) -> Iterator[list[str]]:
    history = History()
    trainer = Trainer(history, settings, seed=seed, plugins=plugins, background=False)
    for tick, row in enumerate(episode):
        state = row.state.unpack()
        training = trainer.advance(tick)
        if training is not None and training.error is not None:
            raise LearningError(training.error)
        if tick >= WARM_UP:
            yield [action for action, _ in trainer.model.rank(state, history.previous).choices]
        trainer.saw(history.record(state, row.action), tick)


def _counted(episode: Episode, by_previous: bool) -> Iterator[list[str]]:
    """Actions by how often they followed the last one, if asked, then by how common they are."""
    history, bigrams = History(limit=None), NGrams(NGramSettings((2,)))
    for index, row in enumerate(episode):
        if index >= WARM_UP:
            totals = history.counts()
            after = bigrams.predict(history.previous).counts if by_previous else {}
            yield sorted(totals, key=lambda action: (-after.get(action, 0), -totals[action]))
        bigrams.saw(history.record({}, row.action))
