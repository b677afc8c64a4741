"""Fits a learner off the caller's thread, and hands the result over on a fixed tick."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from threading import Lock, Thread
from time import thread_time
from typing import Any, Generic, TypeVar

from .data.history import History
from .errors import require

Fitted = TypeVar("Fitted")
TRAINING_THREAD = "pardner-training"
_limits: list[Any] = []
_LIMITS_LOCK = Lock()


def on_one_core(function: Callable[..., Fitted], *arguments: Any) -> Fitted:
    """The matrices are small, so more threads would only spin, and could change a sum's order."""
    with _LIMITS_LOCK:
        _limits.append(_thread_pools().limit(limits=1))
    try:
        return function(*arguments)
    finally:
        with _LIMITS_LOCK:  # fits may end in any order, so the last to do so undoes the first's
            _limits.pop().restore_original_limits()


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    import_module("scipy.linalg")  # it and numpy each have a pool
    return ThreadpoolController()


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
class _Job(Generic[Fitted]):
    started: int
    cause: str
    banned: tuple[str, ...]
    inputs: Any
    result: Future[Fitted]
    seconds: float = 0.0

    def run(self, fit: Callable[[Any], Fitted]) -> None:
        began = thread_time()
        try:
            fitted = fit(self.inputs)
        except Exception as error:  # a plug-in may raise anything, and the game must go on
            self.seconds = thread_time() - began
            self.result.set_exception(error)
        else:
            self.seconds = thread_time() - began
            self.result.set_result(fitted)


class Fitter(ABC, Generic[Fitted]):
    """Runs one fit at a time. Each takes over exactly `delay` ticks after it began."""

    running_state = ("_banned", "_copied", "_queued", "_under_way")

    def __init__(self, history: History, delay: int, background: bool) -> None:
        require(delay >= 0, "delay must be 0 ticks or more")
        self.history = history
        self.times = TrainingTimes()
        self._delay = delay
        self._background = background
        self.call: Callable[..., Any] = on_one_core
        """Given the function that fits and its arguments. It may have the work done elsewhere."""
        self._banned: tuple[str, ...] = ()
        self._copied: object = None
        self._job: _Job[Fitted] | None = None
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
            self._take_over(job.result.result(), job.inputs)
        queued, self._queued, self._job = self._queued, None, None
        if queued is not None:
            self.request(tick, cause=queued)
        error = None if failure is None else str(failure) or type(failure).__name__
        return Training(job.started, tick, job.cause, self._examples(), job.banned, error)

    def _start(self, tick: int, cause: str) -> None:
        self._copied = (self.history.revision, self._banned)
        self._under_way = (tick, cause, self._banned, self._prepare(self._banned))

    @property
    def _under_way(self) -> tuple[int, str, tuple[str, ...], Any] | None:
        """All that it takes to start the fit again, which setting this does."""
        job = self._job
        return job and (job.started, job.cause, job.banned, job.inputs)

    @_under_way.setter
    def _under_way(self, order: tuple[int, str, tuple[str, ...], Any] | None) -> None:
        self._job = job = None if order is None else _Job(*order, Future())
        if job is not None and self._background:
            Thread(target=job.run, args=(self._fit,), name=TRAINING_THREAD).start()
        elif job is not None:
            job.run(self._fit)

    @abstractmethod
    def _prepare(self, banned: tuple[str, ...]) -> Any:
        """Copy what a fit needs."""

    @abstractmethod
    def _fit(self, inputs: Any) -> Fitted:
        """It may run on any thread, and must read nothing else that may change."""

    @abstractmethod
    def _take_over(self, fitted: Fitted, inputs: Any) -> None:
        """Put a finished fit to use."""

    @abstractmethod
    def _examples(self) -> int:
        """How many demonstrations the fit in use has learned from."""
