"""Workers on this machine, from joblib's process pool."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from .jobs import Job
from .playing import Result, play

WORKER_DIED = "the worker died during this match"
# On Windows, Ctrl-C is heard only between waits.
POLL_SECONDS = 0.5
# A worker's first match is given this much more, for its imports.
START_UP_SECONDS = 15
# The matches use every core already.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Pool:
    """A pool fails all of its jobs when one process dies, so each process has a pool of its own."""

    def __init__(self, size: int | None) -> None:
        self._size = size or cpu_count()
        self._idle: list[ProcessPoolExecutor] = []
        # Each job under way, with its worker and the time by which it must end.
        self._busy: dict[Future[Result], tuple[Job, ProcessPoolExecutor, float]] = {}
        # The system closes our end however this process dies, and the workers see that.
        self._lifeline, self._our_end = Pipe(duplex=False)

    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        """Each job as it ends, whether well or not."""
        waiting = deque(jobs)
        while waiting or self._busy:
            while waiting and len(self._busy) < self._size:
                self._start(waiting.popleft())
            wait(self._busy, POLL_SECONDS, FIRST_COMPLETED)
            for future, (job, _, deadline) in list(self._busy.items()):
                if future.done() or time.monotonic() > deadline:
                    yield job, self._finish(future)

    def close(self) -> None:
        for _, worker, _ in self._busy.values():
            worker.shutdown(kill_workers=True)
        for worker in self._idle:
            worker.shutdown()
        self._lifeline.close()
        self._our_end.close()

    def _start(self, job: Job) -> None:
        is_new = not self._idle
        worker = self._new_worker() if is_new else self._idle.pop()
        deadline = time.monotonic() + job.timeout + is_new * START_UP_SECONDS
        try:
            self._busy[worker.submit(play, job, True)] = (job, worker, deadline)
        except BrokenProcessPool:  # it died between matches, so nothing was lost
            self._start(job)

    def _finish(self, future: Future[Result]) -> Result:
        job, worker, _ = self._busy.pop(future)
        if not future.done():
            worker.shutdown(kill_workers=True)
            return {"error": job.overrun}
        if isinstance(future.exception(), BrokenProcessPool):
            worker.shutdown()
            return {"error": WORKER_DIED}
        self._idle.append(worker)
        return future.result()

    def _new_worker(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            1, initializer=_settle_in, initargs=(self._lifeline,), env=_ONE_THREAD
        )


def _settle_in(lifeline: Connection) -> None:
    """Ctrl-C is for the study to handle, and standard output is for its results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(target=_end_with_the_study, args=(lifeline,), daemon=True).start()


def _end_with_the_study(lifeline: Connection) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
