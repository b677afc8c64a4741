"""Workers on a Dask cluster."""

from __future__ import annotations

import contextlib
import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from ...games.kit.setup import SetupError
from .jobs import Job
from .playing import Result, play
from .pool import POLL_SECONDS, START_UP_SECONDS, WORKER_DIED

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60


class ClusterError(Exception):
    """The cluster can't be used, or no longer."""


class Cluster:
    """Each job is tied to one worker. Left to itself, Dask would hand a match that kills its
    worker to the next, and the next.
    """

    def __init__(self, address: str, size: int | None) -> None:
        try:
            from distributed import Client
        except ImportError:
            hint = 'in Pardner\'s folder, run: pip install ".[cluster]"'
            raise SetupError("--cluster needs Dask", hint) from None
        # It would print tracebacks for a lost scheduler, which is reported below in one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address, self._size = address, size
        # By worker: its job, its future, and the time by which it must end.
        self._busy: dict[str, tuple[Job, Any, float]] = {}
        self._stuck: set[str] = set()
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ClusterError(f"can't reach a Dask scheduler at {address}: {error}") from None

    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        waiting, last_seen = deque(jobs), time.monotonic()
        while waiting or self._busy:
            workers = self._workers()
            yield from self._collect(workers)
            if workers:
                last_seen = time.monotonic()
            elif waiting and time.monotonic() - last_seen > NO_WORKER_SECONDS:
                raise ClusterError(f"{self._address} has had no worker for {NO_WORKER_SECONDS} s")
            for worker in workers:
                has_room = self._size is None or len(self._busy) < self._size
                if waiting and has_room and worker not in {*self._busy, *self._stuck}:
                    job = waiting.popleft()
                    future = self._client.submit(play, job, False, workers=[worker], pure=False)
                    deadline = time.monotonic() + job.timeout + START_UP_SECONDS
                    self._busy[worker] = (job, future, deadline)
            self._pause(is_starved=bool(waiting))

    def close(self) -> None:
        self._client.close()

    def _workers(self) -> list[str]:
        with contextlib.suppress(OSError, CancelledError):
            if self._client.status == "running":
                return [each for each in self._client.nthreads() if each not in self._stuck]
        raise ClusterError(f"the Dask scheduler at {self._address} has gone")

    def _collect(self, workers: list[str]) -> Iterator[tuple[Job, Result]]:
        for worker, (job, future, deadline) in list(self._busy.items()):
            if worker not in workers:
                del self._busy[worker]
                future.cancel()
                yield job, {"error": f"{WORKER_DIED} ({worker})"}
            elif future.done():
                result = self._fetch(future, worker)
                if result is not None:
                    del self._busy[worker]
                    yield job, result
            elif time.monotonic() > deadline:
                del self._busy[worker]
                future.cancel()
                self._give_up_on(worker)
                yield job, {"error": f"{job.overrun} ({worker})"}

    def _give_up_on(self, worker: str) -> None:
        """Dask can't stop a task. A worker that has a nanny comes back at a new address."""
        self._stuck.add(worker)
        with contextlib.suppress(ValueError, OSError):
            self._client.restart_workers([worker], timeout=CONNECT_SECONDS, raise_for_error=False)

    def _fetch(self, future: Any, worker: str) -> Result | None:
        """None if the worker has died with the result in its hands."""
        try:
            return future.result(timeout=CONNECT_SECONDS)
        except TimeoutError:
            return None
        except (Exception, CancelledError) as error:  # such as a worker that lacks Pardner
            return {"error": f"{worker} could not play it: {type(error).__name__}: {error}"}

    def _pause(self, is_starved: bool) -> None:
        from distributed import wait

        if futures := [future for _, future, _ in self._busy.values()]:
            with contextlib.suppress(TimeoutError, CancelledError), self._client.as_current():
                wait(futures, POLL_SECONDS, return_when="FIRST_COMPLETED")
        elif is_starved:
            time.sleep(POLL_SECONDS)
