"""Runs the scoring over a log's episodes, in parallel, and sums it up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any
from unicodedata import normalize

from joblib import Parallel, delayed

from ...learners import History, LearningError
from ...learners.classifiers.fitting import Plugins
from ...learners.errors import require
from ...learners.places.next_place import GUESSERS, Hits, map_of, mean_hits, next_place_hits
from ...learners.places.scoring import PlaceErrors, place_errors
from ...learners.places.work_saved import help_given, work_saved
from ...learners.scoring import (
    WARM_UP,
    Episode,
    Guess,
    calibration_error,
    episodes_of,
    feature_gains,
    guesses,
)
from ..habits.sources import mixed_columns

PARALLEL_FROM = 2_000  # predictions; below this, starting workers costs more than it saves


@dataclass(frozen=True)
class Report:
    """`guesses` has a list for each learner and scored episode. The scores of places are averaged
    by episode: the mean distance of each guess, and how often each guess at the next was right."""

    episodes: int
    actions: int
    guesses: dict[str, list[list[Guess]]]
    gains: dict[str, float]
    location_error: PlaceErrors | None
    next_place: dict[str, Hits]
    work_saved: dict[str, float] | None
    warnings: list[str]

    def top(self, learner: str, count: int) -> float:
        """The share of actions among the learner's first `count` guesses, averaged by episode."""
        return fmean(
            fmean(position is not None and position < count for position, _ in episode)
            for episode in self.guesses[learner]
        )

    def calibration_error(self, learner: str) -> float:
        return calibration_error([guess for episode in self.guesses[learner] for guess in episode])

    def best_first(self) -> list[str]:
        return sorted(self.guesses, key=lambda learner: -self.top(learner, 1))

    def to_json(self) -> dict[str, Any]:
        next_place = {name: hits._asdict() for name, hits in self.next_place.items()}
        return {
            "episodes": self.episodes,
            "actions": self.actions,
            "scores": {
                learner: {
                    "top1": self.top(learner, 1),
                    "top3": self.top(learner, 3),
                    "calibration_error": self.calibration_error(learner),
                }
                for learner in self.guesses
            },
            "features": [{"name": name, "gain": gain} for name, gain in self.gains.items()],
            "location_error": self.location_error and self.location_error._asdict(),
            "next_place": next_place or None,
            "work_saved": self.work_saved,
            "warnings": self.warnings,
        }


def score_log(
    log: History,
    learners: Sequence[str],
    *,
    locate_by: Sequence[str],
    places_once: bool,
    seed: int,
    jobs: int,
    plugins: Plugins,
    progress: Callable[[float], None],
) -> Report:
    """`progress` is told the share done. `jobs` of -1 uses every core, and changes no result."""
    episodes = episodes_of(log)
    scored = [episode for episode in episodes if len(episode) > WARM_UP]
    if not scored:
        raise LearningError(
            f"no episode is long enough to score: the longest has "
            f"{max(map(len, episodes), default=0)} actions",
            f"an episode needs more than {WARM_UP}, as its first {WARM_UP} are only learned from",
        )
    for name in locate_by:
        hint = f"its features are: {', '.join(sorted(log.features))}"
        require(name in log.features, f"the log has no feature called {name!r}", hint)
    used = {name: make for name, make in plugins.items() if name in learners}
    # A worker process could not import a plug-in that was loaded from a file.
    if used or len(scored) == 1 or len(log) * len(learners) < PARALLEL_FROM:
        jobs = 1
    found: dict[str, list[list[Guess]]] = {learner: [] for learner in learners}
    tasks = [(episode, learner) for episode in scored for learner in learners]
    results: Any = Parallel(jobs, return_as="generator")(
        delayed(guesses)(episode, learner, seed, used) for episode, learner in tasks
    )
    for done, (result, (_, learner)) in enumerate(zip(results, tasks, strict=True), 1):
        found[learner].append(result)
        progress(done / (len(tasks) + len(episodes)))
    gains = feature_gains(log)
    locate_by, tiles = locate_by or sorted(gains), map_of(log)
    places = (place_errors(episode, locate_by) for episode in scored)
    means = [list(map(fmean, zip(*episode, strict=True))) for episode in places if episode]
    error = PlaceErrors(*map(fmean, zip(*means, strict=True))) if means else None
    hits = []
    for result in Parallel(jobs if tiles else 1, return_as="generator")(
        delayed(next_place_hits)(episode, tiles, places_once, locate_by) for episode in episodes
    ):
        hits.append(result)
        progress((len(tasks) + len(hits)) / (len(tasks) + len(episodes)))
    hits = [each for each in hits if each]
    next_place = {name: mean_hits([each[name] for each in hits]) for name in GUESSERS if hits}
    saved = None
    if places_once and tiles:
        helps: Any = Parallel(jobs)(delayed(help_given)(each, tiles) for each in episodes)
        saved = work_saved(helps)
    warnings = _warnings(log, episodes)
    return Report(len(episodes), len(log), found, gains, error, next_place, saved, warnings)


def _warnings(log: History, episodes: list[Episode]) -> list[str]:
    """What is allowed in a log, but is more often a slip."""
    found = []
    if short := sum(len(episode) <= WARM_UP for episode in episodes):
        found.append(
            f"{short} of the {len(episodes)} episodes had {WARM_UP} actions or fewer, and no score"
        )
    times = ([row.time for row in episode if row.time is not None] for episode in episodes)
    if any(each != sorted(each) for each in times):
        found.append("time runs backwards within an episode; rows are read in the file's order")
    found += _lookalikes("action", log.counts())
    for column in log.snapshot().columns:
        found += _lookalikes(column.name, column.categories)
    return found + mixed_columns(log)


def _lookalikes(column: str, texts: Iterable[str]) -> list[str]:
    """A warning for the first two values that differ only in case, spacing or a full stop."""
    spellings: dict[str, str] = {}
    for text in texts:
        words = normalize("NFKC", text).casefold().replace("_", " ").rstrip(".").split()
        first = spellings.setdefault(" ".join(words), text)
        if first != text:
            return [f"in {column}, {first!r} and {text!r} look alike but count as different"]
    return []
