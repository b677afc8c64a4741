"""Workers on this machine, from joblib's process pool."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Protocol

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from .jobs import Job
from .playing import Result, play

WORKER_DIED = "the worker died during this match"
# A worker whose study was killed outright ends by itself after this long.
_IDLE_SECONDS = 10
# The matches use every core already.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers(Protocol):
    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        """Each job as it ends, whether well or not."""
        ...

    def close(self) -> None: ...


class Pool:
    """A pool fails all of its jobs when one process dies, so each process has a pool of its own."""

    def __init__(self, size: int | None) -> None:
        self._size = size or cpu_count()
        self._idle: list[ProcessPoolExecutor] = []
        self._busy: dict[Future[Result], tuple[Job, ProcessPoolExecutor]] = {}

    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        waiting = deque(jobs)
        while waiting or self._busy:
            while waiting and len(self._busy) < self._size:
                self._start(waiting.popleft())
            for future in wait(self._busy, return_when=FIRST_COMPLETED).done:
                job, worker = self._busy.pop(future)
                if isinstance(future.exception(), BrokenProcessPool):
                    worker.shutdown()
                    yield job, {"error": WORKER_DIED}
                else:
                    self._idle.append(worker)
                    yield job, future.result()

    def close(self) -> None:
        for _, worker in self._busy.values():
            worker.shutdown(kill_workers=True)
        for worker in self._idle:
            worker.shutdown()

    def _start(self, job: Job) -> None:
        worker = self._idle.pop() if self._idle else _new_worker()
        try:
            self._busy[worker.submit(play, job, True)] = (job, worker)
        except BrokenProcessPool:  # it died between matches, so nothing was lost
            self._start(job)


def _new_worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, initializer=_settle_in, env=_ONE_THREAD)


def _settle_in() -> None:
    """Ctrl-C is for the study to handle, and standard output is for its results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
