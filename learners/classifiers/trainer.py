"""Keeps one classifier trained, off the caller's thread and repeatably."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Thread
from time import thread_time

from ..data.history import Demonstration, History, Snapshot
from ..data.states import State
from ..errors import require
from ..settings import ClassifierSettings
from .fitting import Plugins, check_classifier, fit_snapshot
from .model import Model, Ranking


@dataclass(frozen=True, slots=True)
class Training:
    """One hand-over. If the fit failed, `error` says why and the old model stays."""

    started: int
    finished: int
    cause: str
    examples: int
    banned: tuple[str, ...]
    error: str | None


@dataclass(slots=True)
class TrainingTimes:
    """CPU seconds spent fitting and answering. For reports only."""

    count: int = 0
    total: float = 0.0
    answers: int = 0
    answering: float = 0.0


@dataclass(slots=True)
class _Job:
    started: int
    cause: str
    banned: tuple[str, ...]
    missed: list[Demonstration]
    result: Future[Model]
    seconds: float = 0.0


class Trainer:
    """Trains one classifier on `history`, one fit at a time. `model` is the one in use.

    A new model takes over exactly `delay` ticks after the history was copied, however long the
    fit takes. Call `advance` on every tick and `saw` after each `History.record`, all from one
    thread. With `background=False` fits run in the caller's thread, with the same results.
    """

    def __init__(
        self,
        history: History,
        settings: ClassifierSettings | None = None,
        *,
        delay: int = 0,
        seed: int = 0,
        plugins: Plugins | None = None,
        background: bool = True,
    ) -> None:
        require(delay >= 0, "delay must be 0 ticks or more")
        self.history = history
        self.settings = settings or ClassifierSettings()
        check_classifier(self.settings.classifier, plugins)
        self.model = Model(self.settings.classifier)
        self.times = TrainingTimes()
        self._delay = delay
        self._seed = seed
        self._plugins = plugins
        self._background = background
        self._banned: tuple[str, ...] = ()
        self._unseen = 0
        self._copied: object = None
        self._job: _Job | None = None
        self._queued: str | None = None

    @property
    def due(self) -> int | None:
        """The tick on which the next model takes over, or None if no fit is under way."""
        return None if self._job is None else self._job.started + self._delay

    def request(
        self, tick: int, banned: Iterable[str] | None = None, cause: str = "requested"
    ) -> None:
        """Train now or, if a fit is under way, as soon as that one has taken over.

        The rows of `banned` actions are left out from now on; None keeps the last set. Nothing
        happens if neither the history nor that set has changed, so asking again is free.
        """
        if banned is not None:
            self._banned = tuple(sorted(set(banned)))
        if self._job is not None:
            self._queued = self._queued or cause
        elif self._copied != (self.history.revision, self._banned):
            self._start(tick, cause)

    def saw(self, demonstration: Demonstration, tick: int) -> None:
        """Take note of a demonstration that the history has just recorded."""
        self.model.saw(demonstration)
        if self._job is not None:
            self._job.missed.append(demonstration)
        self._unseen += 1
        every = self.settings.retrain_every
        if every is not None and self._unseen >= every:
            self.request(tick, cause="new demonstrations")

    def rank(self, state: State, previous: Sequence[str] = ()) -> Ranking:
        """The answer of the model in use, timed."""
        began = thread_time()
        ranking = self.model.rank(state, previous)
        self.times.answering += thread_time() - began
        self.times.answers += 1
        return ranking

    def late(self, tick: int) -> bool:
        """Whether `advance(tick)` would have to wait. This never blocks."""
        job = self._job
        return job is not None and tick >= job.started + self._delay and not job.result.done()

    def advance(self, tick: int) -> Training | None:
        """Hand over to the new model if it is due, waiting for it if it is late."""
        job = self._job
        if job is None or tick < job.started + self._delay:
            return None
        failure = job.result.exception()
        self.times.count += 1
        self.times.total += job.seconds
        if failure is None:
            model = job.result.result()
            model.take_over(self.model, job.missed)
            self.model = model
        queued, self._queued, self._job = self._queued, None, None
        if queued is not None:
            self.request(tick, cause=queued)
        error = None if failure is None else str(failure) or type(failure).__name__
        return Training(job.started, tick, job.cause, self.model.examples, job.banned, error)

    def _start(self, tick: int, cause: str) -> None:
        self._unseen = 0
        self._copied = (self.history.revision, self._banned)
        self._job = _Job(tick, cause, self._banned, [], Future())
        work = (self._job, self.history.snapshot(), self.model.examples > 0)
        if self._background:
            Thread(target=self._fit, args=work, name="pardner-training").start()
        else:
            self._fit(*work)

    def _fit(self, job: _Job, snapshot: Snapshot, has_forerunner: bool) -> None:
        began = thread_time()
        try:
            model = fit_snapshot(
                snapshot, self.settings, self._seed, job.banned, self._plugins, has_forerunner
            )
        except Exception as error:  # a plug-in may raise anything, and the game must go on
            job.seconds = thread_time() - began
            job.result.set_exception(error)
        else:
            job.seconds = thread_time() - began
            job.result.set_result(model)
